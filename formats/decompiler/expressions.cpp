// Reads the instructions that are neither stores nor tests. expressions.h gives the method.
#include "decompiler/expressions.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/error.h"
#include "lua/lexer.h"

namespace lupatch::decompiler {
namespace {

/// Decodes a size in NEWTABLE, which is rounded up and stored as a small floating-point number.
int tableRoom(int code) {
    return code < 8 ? code : (8 + code % 8) << std::min(code / 8 - 1, 20);
}

}  // namespace

using lua::Field;
using lua::Op;

Expressions::Expressions(FunctionTree& tree, const Jumps& jumps, const std::vector<int>& registersNeeded,
                         Approach approach, Facts& facts)
    : registers(tree, facts),
      tree_(tree),
      code_(tree.code),
      jumps_(jumps),
      registersNeeded_(registersNeeded),
      approach_(approach) {
    for (const lua::ConstantUse& use : lua::numberUses(code_))
        literalAt_.emplace(std::pair(use.pc, use.field), static_cast<int>(literalAt_.size()));
    tree.arena.spendSteps(code_.code.size() / 4);
}

Node* Expressions::constantNode(int index, int pc, Field field) {
    const lua::Constant& k = code_.constants[index];
    if (k.isString()) return make(Form::String, k.string);
    if (k.type == lua::Constant::Type::Nil) return make(Form::Keyword, "nil");
    if (!k.isNumber()) return make(Form::Keyword, k.boolean ? "true" : "false");
    if (std::isnan(k.number.asDouble())) fail("it has a constant that is not a number");
    Node* node = make(Form::Number);
    node->number = k.number;
    node->index = literalAt_[{pc, field}];
    return node;
}

Node* Expressions::readOperand(int pc, Field field, Use use) {
    const int value = field == Field::B ? code_.code[pc].b() : code_.code[pc].c();
    if (value < lua::kFirstConstant) return registers.read(value, use);
    Node* node = constantNode(value - lua::kFirstConstant, pc, field);
    const lua::Instruction now = code_.code[pc];
    const bool isKeyOfLocal = (now.op() == Op::Self || now.op() == Op::GetTable) && !registers.pendingAt(now.b());
    return isKeyOfLocal ? node : registers.withIdleTests(node);
}

std::pair<Node*, Node*> Expressions::readOperands(int pc, Use useOfB) {
    // Operands are worked out from left to right, but for a constant and for `>`. So one that lies below the first is a
    // local.
    const lua::Instruction now = code_.code[pc];
    const Node* first = registers.pendingAt(now.b());
    if (first && now.b() > now.c() && !first->isConstant() && now.op() != Op::Lt && now.op() != Op::Le)
        registers.declareThrough(now.c());
    // Temporaries come off the stack from the top, so the higher one is read first.
    Node* b = now.b() > now.c() ? readOperand(pc, Field::B, useOfB) : nullptr;
    Node* c = readOperand(pc, Field::C, Use::OperandOrConstant);
    return {b ? b : readOperand(pc, Field::B, useOfB), c};
}

Node* Expressions::listOf(std::vector<Node*> values) {
    std::erase_if(values, [](const Node* value) { return value->form == Form::Rest; });
    return make(Form::List, {}, std::move(values));
}

void Expressions::pushResults(int pc, Node* value, int count) {
    value->isOpen = count != 1;
    for (int i = 0; i < std::max(count, 1); ++i) registers.push(i == 0 ? value : make(Form::Rest), originAt(pc));
}

void Expressions::readCall(int pc) {
    const lua::Instruction instruction = code_.code[pc];
    Node* made =
        make(Form::Call, {},
             listOf(registers.takeTemporaries(instruction.a(), instruction.b() == 0 ? -1 : instruction.b()))->kids);
    if (made->kids.empty()) fail("instruction {} calls nothing", pc + 1);
    const int resultCount = instruction.op() == Op::Call ? instruction.c() - 1 : -1;
    if (resultCount == 0) {
        registers.emit(made);
    } else {
        pushResults(pc, made, resultCount);
    }
}

int Expressions::readMethod(int pc, Node* key) {
    const lua::Instruction self = code_.code[pc];
    Node* object = registers.read(self.b(), Use::Operand);
    if (!registers.prepareWrite(self.a())) registers.requireFree(self.a());
    if (!key->isFieldName()) rejectInstruction(pc);
    pushResults(pc, make(Form::Method, {}, {object, key}), 2);
    return pc + 1;
}

int Expressions::readClosure(int pc, int limit) {
    Node* function = make(Form::Function);
    function->index = code_.code[pc].bx();
    const int reg = code_.code[pc].a();
    const auto captures = std::span(code_.code).subspan(pc + 1, code_.next(pc) - pc - 1);
    if (reg > registers.firstFree()) registers.prepareWrite(reg);
    // `local function f` is the one case where a function captures the register that it goes into.
    const bool isRecursive = reg == registers.firstFree() && std::ranges::any_of(captures, [&](lua::Instruction one) {
                                 return one.op() == Op::Move && one.b() == reg;
                             });
    if (isRecursive) {
        registers.push(function, originAt(pc));
        for (const lua::LocalVariable& local : code_.locals) {
            if (static_cast<int>(local.startPc) == code_.next(pc))
                registers.local(reg)->variable->name = local.name.text();
        }
    }
    for (const lua::Instruction capture : captures) {
        function->kids.push_back(capture.op() == Op::Move ? registers.capture(capture.b())
                                                          : tree_.arena.use(tree_.upvalues[capture.b()]));
    }
    return isRecursive ? code_.next(pc) : writeResult(pc, limit, function);
}

bool Expressions::addField(int pc) {
    const lua::Instruction instruction = code_.code[pc];
    Node* table = registers.pendingAt(instruction.a());
    if (!table || table->form != Form::Table || instruction.b() == instruction.a() ||
        instruction.c() == instruction.a())
        return false;
    const lua::Instruction made = code_.code[table->index];
    const auto isTemporary = [&](int reg) { return reg > instruction.a() && reg < registers.firstFree() ? 1 : 0; };
    const bool hasItemsWaiting =
        registers.firstFree() - isTemporary(instruction.b()) - isTemporary(instruction.c()) > instruction.a() + 1;
    const int fields = table->fieldCount;
    if (fields >= tableRoom(made.c()) || (hasItemsWaiting && made.b() == 0) ||
        (registers.isTrial() && registers.predatesTrial(instruction.a())))
        return false;
    for (int reg = instruction.a() + 1; reg < registers.firstFree(); ++reg) {
        if (registers.isKnownLocal(reg)) return false;
    }

    const auto [key, value] = readOperands(pc, Use::OperandOrConstant);
    if (registers.pendingAt(instruction.a()) != table) {
        // Reading an operand has made the table a local after all.
        registers.emit(
            make(Form::Assign, {},
                 {listOf({make(Form::Index, {}, {registers.local(instruction.a()), key})}), listOf({value})}));
        return true;
    }
    table->kids.push_back(make(Form::Field, {}, {key, value}));
    table->kids.back()->index = originAt(pc);
    table->depth = std::max(table->depth, table->kids.back()->depth + 1);
    ++table->fieldCount;
    return true;
}

void Expressions::addItems(int pc) {
    const lua::Instruction instruction = code_.code[pc];
    registers.requireFree(instruction.a());
    Node* table = registers.pendingAt(instruction.a());
    if (!table || table->form != Form::Table) fail("instruction {} fills no table", pc + 1);
    for (int reg = instruction.a() + 1; reg < registers.firstFree(); ++reg) {
        // Items wait in registers while later fields are stored, so each goes back to its place in the text.
        Node* item = make(Form::Field, {}, {registers.pendingAt(reg)});
        item->index = registers.originOf(reg);
        table->kids.insert(std::ranges::upper_bound(table->kids, item->index, {}, &Node::index), item);
        table->depth = std::max(table->depth, item->depth + 1);
    }
    registers.takeTemporaries(instruction.a() + 1, instruction.b() == 0 ? -1 : instruction.b());
}

int Expressions::readInstruction(int pc, int limit) {
    const lua::Instruction now = code_.code[pc];
    const auto give = [&](Node* value) { return writeResult(pc, limit, value); };
    switch (const Op op = now.op()) {
        case Op::Move: return give(now.a() < now.b() ? nullptr : registers.local(now.b()));
        case Op::LoadK: {
            Node* value = constantNode(now.bx(), pc, Field::Bx);
            // A method's name past the first 256 constants is loaded above the two registers that SELF is about to
            // fill.
            const lua::Instruction next = code_.code[pc + 1];
            const bool namesMethod = next.op() == Op::Self && next.c() == now.a() && now.a() == next.a() + 2;
            return namesMethod ? readMethod(pc + 1, value) : give(value);
        }
        case Op::LoadBool:
            return now.c() == 0 ? give(make(Form::Keyword, now.b() != 0 ? "true" : "false")) : rejectInstruction(pc);
        case Op::LoadNil:
            if (now.a() == now.b()) return give(make(Form::Keyword, "nil"));
            for (int reg = now.a(); reg <= now.b(); ++reg)
                writeTo(reg, originAt(pc), registers.withIdleTests(make(Form::Keyword, "nil")));
            break;
        case Op::GetUpval: return give(tree_.arena.use(tree_.upvalues[now.b()]));
        case Op::GetGlobal: return give(globalNode(pc));
        case Op::GetTable: {
            const auto [table, key] = readOperands(pc, Use::Operand);
            return give(make(Form::Index, {}, {table, key}));
        }
        case Op::SetTable: return addField(pc) ? pc + 1 : readAssignment(pc, limit, nullptr);
        case Op::SetGlobal:
        case Op::SetUpval: return readAssignment(pc, limit, nullptr);
        case Op::NewTable:
            if (!registers.prepareWrite(now.a())) registers.requireFree(now.a());
            registers.push(registers.withIdleTests(make(Form::Table)), originAt(pc));
            registers.pendingAt(now.a())->index = pc;
            break;
        case Op::Self: return readMethod(pc, readOperand(pc, Field::C, Use::OperandOrConstant));
        case Op::Unm:
        case Op::Not:
        case Op::Len:
            return give(make(Form::Unary, op == Op::Not ? "not" : now.info().symbol,
                             {registers.read(now.b(), op == Op::Not ? Use::Negated : Use::Operand)}));
        case Op::Concat: {
            std::vector<Node*> parts = registers.takeTemporaries(now.b(), std::max(now.c() - now.b() + 1, 1));
            for (; parts.size() > 1; parts.pop_back())
                parts[parts.size() - 2] = make(Form::Binary, "..", {parts[parts.size() - 2], parts.back()});
            return give(parts[0]);
        }
        case Op::Call:
        case Op::TailCall: readCall(pc); break;
        case Op::SetList: addItems(pc); break;
        case Op::Closure: return readClosure(pc, limit);
        case Op::Vararg:
            if (now.b() == 2) return give(make(Form::Vararg));
            if (!registers.prepareWrite(now.a())) registers.requireFree(now.a());
            pushResults(pc, make(Form::Vararg), now.b() - 1);
            break;
        default: {
            if (op < Op::Add || op > Op::Pow) return rejectInstruction(pc);
            const auto [left, right] = readOperands(pc, Use::OperandOrConstant);
            return give(make(Form::Binary, now.info().symbol, {left, right}));
        }
    }
    return code_.next(pc);
}

Node* Expressions::globalNode(int pc) {
    const std::string& name = code_.constants[code_.code[pc].bx()].string;
    if (!lua::isIdentifier(name)) fail("instruction {} names a global that Lua cannot spell", pc + 1);
    return make(Form::Global, name);
}

int Expressions::rejectInstruction(int pc) const {
    if (registers.isTrial()) throw NotAnExpression();
    fail("no Lua statement gives instruction {}", pc + 1);
}

std::optional<int> Expressions::readNext(int pc, int limit) {
    if (!jumps_.isTest(pc)) return readInstruction(pc, limit);
    int next = 0;
    return tryValue(pc, next, limit) ? std::optional(next) : std::nullopt;
}

}  // namespace lupatch::decompiler
