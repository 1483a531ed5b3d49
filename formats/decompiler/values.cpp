// Reads tests, and the values that are made with them.
//
// `x = a and b` and `if a then x = b end` start with the same instructions, and the difference shows only in reading
// on. So where the jumps allow a value, the code is read on trial, and the trial is thrown away if it meets a
// statement. Each test becomes a term that either jumps to a later operand or leaves the value as true or as false. The
// terms are merged as conditions.h describes. Those that are left must all leave, and they are put in front of the last
// operand from right to left: with `or` if they leave as true, and with `and` if they leave as false.
#include <utility>

#include "base/limits.h"
#include "decompiler/expressions.h"

namespace lupatch::decompiler {
namespace {

/// These are the targets of terms that leave a value. They are negative so that they differ from every instruction.
constexpr int kTrueExit = -1;
constexpr int kFalseExit = -2;

/// Whether the instruction has an operand or a result that idle tests can be put in front of.
bool startsValue(lua::Instruction instruction) {
    const lua::Op op = instruction.op();
    if (op == lua::Op::Return) return instruction.b() == 2;
    return op != lua::Op::Jmp && op != lua::Op::Close && op != lua::Op::ForLoop && op != lua::Op::TForLoop;
}

}  // namespace

Node* Expressions::truthCondition(int pc, bool mustGiveBoolean) {
    const lua::Instruction test = code_.code[pc];
    const int reg = test.op() == lua::Op::Test ? test.a() : test.b();
    const bool jumpsIfTrue = test.c() != 0;
    const Node* held = registers.pendingAt(reg);
    // The compiler tests a constant only where the jump is sure to be taken.
    const bool isFalsy = held && held->form == Form::Keyword && held->text != "true";
    const bool showsLocal =
        held && held->isConstant() &&
        (isFalsy == jumpsIfTrue || (held->isPlainNil() && !approach_.allowsOddTests && !registers.isTrial()));
    const bool mayBeDoubleNot =
        approach_.allowsOddTests && test.op() == lua::Op::Test && registersNeeded_[pc + 2] <= reg;
    Node* value =
        showsLocal ? registers.local(reg) : registers.read(reg, mayBeDoubleNot ? Use::TestedLast : Use::Tested);

    // The compiler drops the last `not` before a test and turns the test round. So a NOT that is left had two.
    const bool hadNot = value->is(Form::Unary, "not") || mustGiveBoolean;
    if (hadNot) value = make(Form::Unary, "not", {value});
    const bool jumpsIfValue = jumpsIfTrue != hadNot;
    if (hadNot || value->isConstant()) value->endingUnderNot = jumpsIfValue ? " or false" : " and true";
    return jumpsIfValue ? value : make(Form::Unary, "not", {value});
}

Node* Expressions::jumpCondition(int pc) {
    const lua::Instruction test = code_.code[pc];
    if (test.op() == lua::Op::Test || test.op() == lua::Op::TestSet) return truthCondition(pc, false);
    const bool bothTemporary = registers.pendingAt(test.b()) && registers.pendingAt(test.c());
    auto [left, right] = readOperands(pc, Use::OperandOrConstant);
    std::string_view symbol = test.info().symbol;
    // `a > b` is compiled as `b < a`, but a is still worked out first.
    if (test.op() != lua::Op::Eq &&
        (bothTemporary ? test.b() > test.c() : left->isConstant() && !right->isConstant())) {
        std::swap(left, right);
        symbol = test.op() == lua::Op::Lt ? ">" : ">=";
    }
    Node* comparison = make(Form::Binary, symbol, {left, right});
    return test.a() != 0 ? comparison : negate(tree_.arena, comparison);
}

Node* Expressions::readIdleTests(const ValueRegion& region, int pc) {
    std::vector<Term> terms = {{jumpCondition(pc), pc, jumps_.target(pc + 1)}};
    const int base = registers.firstFree();
    // With no expression around them, the tests read better as an empty `if`.
    if (base == registers.localCount() && registers.trialStartsAt(pc)) throw NotAnExpression();
    registers.keepBelow(base);
    for (int at = pc + 2, start = at; at < region.end;) {
        registers.moveTo(at);
        if (const auto next = readNext(at, region.end)) {
            at = *next;
            continue;
        }
        terms.push_back({jumpCondition(at), start, jumps_.target(at + 1)});
        if (registers.firstFree() != base) throw NotAnExpression();
        start = at += 2;
    }
    terms = mergeTerms(tree_.arena, std::move(terms), region.end);
    if (terms.size() != 1 || terms[0].target != region.end) throw NotAnExpression();
    return terms[0].jumpsIf;
}

Term Expressions::termOfValue(const ValueRegion& region, int start, int pc) {
    const lua::Instruction test = code_.code[pc];
    const int target = jumps_.target(pc + 1);
    const int ownExit = test.c() != 0 ? kTrueExit : kFalseExit;
    if (target == region.end && carriesValue(test, region.reg)) {
        // A `not` before such a test would have been dropped, and the jump would load a boolean.
        const Node* tested = registers.pendingAt(region.reg);
        if (tested && tested->is(Form::Unary, "not")) throw NotAnExpression();
        return {jumpCondition(pc), start, ownExit};
    }
    int label = target;
    if (region.booleans >= 0 && target == region.booleans) label = kFalseExit;
    if (region.booleans >= 0 && target == region.booleans + 1) label = kTrueExit;
    // `a or b` gives `a` itself. Where a true `a` gives `true` instead, the test stood under a `not`.
    const bool mustGiveBoolean = test.op() == lua::Op::Test && label == ownExit;
    return {mustGiveBoolean ? truthCondition(pc, true) : jumpCondition(pc), start, label};
}

Node* Expressions::readValue(const ValueRegion& region, int pc) {
    std::vector<Term> terms;
    terms.push_back(termOfValue(region, pc, pc));
    const bool isTemporary = registers.prepareWrite(region.reg);
    const int base = registers.firstFree();
    registers.keepBelow(base);
    // The last operand ends before the booleans, and before the jump over them.
    int operandEnd = region.end;
    if (region.booleans >= 0) operandEnd = region.booleans - (jumps_.isPlain(region.booleans - 1) ? 1 : 0);
    result_ = {isTemporary ? -1 : region.reg, operandEnd};

    int start = pc + 2;
    int at = start;
    while (at < operandEnd) {
        registers.moveTo(at);
        if (const auto next = readNext(at, region.end)) {
            at = *next;
            continue;
        }
        terms.push_back(termOfValue(region, start, at));
        if (registers.firstFree() != base) throw NotAnExpression();
        start = at += 2;
    }

    const bool endsInTest = start == region.booleans;
    Node* value = result_.value;
    if (isTemporary && registers.firstFree() == base + 1 && !endsInTest) value = registers.takeTemporaries(base, 1)[0];
    if (!isTemporary && !endsInTest && start == operandEnd) value = registers.local(region.reg);
    terms = mergeTerms(tree_.arena, std::move(terms), endsInTest ? kFalseExit : start);
    if (endsInTest && terms.back().target == kTrueExit) {
        value = terms.back().jumpsIf;
        terms.pop_back();
    }
    if (!value || value->isOpen || registers.firstFree() != base || at > region.end) throw NotAnExpression();
    for (auto term = terms.rbegin(); term != terms.rend(); ++term) {
        if (term->target >= 0) throw NotAnExpression();
        value = term->target == kTrueExit ? make(Form::Binary, "or", {term->jumpsIf, value})
                                          : make(Form::Binary, "and", {negate(tree_.arena, term->jumpsIf), value});
    }
    return value;
}

Node* Expressions::readOnTrial(const ValueRegion& region, int pc) {
    Registers before = std::exchange(registers, registers.copyForTrial(pc));
    const Result outer = result_;
    Node* value = nullptr;
    ++nesting_;
    try {
        value = region.isIdle ? readIdleTests(region, pc) : readValue(region, pc);
        before.resumeFrom(registers);
    } catch (const NotAnExpression&) {
        // Then the registers stay as they were.
    }
    --nesting_;
    result_ = outer;
    registers = std::move(before);
    return value;
}

bool Expressions::tryValue(int pc, int& next, int limit) {
    const bool isInner = registers.isTrial();
    if (nesting_ >= static_cast<int>(limits::kNesting / 4) || (isInner && startsNoInnerValue_.contains(pc)))
        return false;
    const auto region = jumps_.valueRegion(pc, limit);
    if (!region) return false;
    // The last operand of such a value belongs to the outermost region, since any of its tests may jump there.
    if (region->endsInOwnValue && region->reg == result_.reg && region->end == result_.end) return false;
    if (region->isIdle && (!approach_.allowsOddTests || region->end == limit || !startsValue(code_.code[region->end])))
        return false;

    // The value may be a field of the table that the newest local starts with, so that local waits if it can.
    const bool leftATable = !isInner && registers.declareKnownLocals(true);
    Node* value = readOnTrial(*region, pc);
    if (!value && leftATable) {
        registers.declareKnownLocals(false);
        value = readOnTrial(*region, pc);
    }
    if (!value) {
        startsNoInnerValue_.insert(pc);
        return false;
    }
    next = region->end;
    if (region->isIdle) {
        registers.holdIdleTests(value);
        return true;
    }
    const bool endsOuterOperand = region->reg == result_.reg && next >= result_.end;
    if (endsOuterOperand && deliversResult(region->reg, result_.end, value)) return true;
    // A value that ends with the one around it needs an origin of its own.
    writeTo(region->reg, originAfter(nesting_ > 0 && next == limit ? pc : next - 1), value);
    return true;
}

std::vector<Expressions::Test> Expressions::testsFrom(int pc, int limit) {
    Node* first = jumpCondition(pc);
    registers.declareAll();
    std::vector<Test> tests = {{first, pc, pc, registers}};
    registers = registers.copyForTrial(pc);
    try {
        for (int at = pc + 2, start = at; at < limit && !jumps_.lastJumpBack(at, limit);) {
            registers.moveTo(at);
            if (const auto next = readNext(at, limit)) {
                at = *next;
                continue;
            }
            Node* jumpsIf = jumpCondition(at);
            if (registers.firstFree() != registers.localCount() || code_.code[at].op() == lua::Op::TestSet) break;
            tests.push_back({jumpsIf, start, at, registers});
            start = at += 2;
        }
    } catch (const NotAnExpression&) {
        // The condition ends before that statement.
    }
    registers = tests[0].after;
    return tests;
}

}  // namespace lupatch::decompiler
