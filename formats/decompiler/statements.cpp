// Reads blocks, and finds where `do` blocks end.
//
// A `do` block has no jump. If a closure captured one of its locals, it ends in a CLOSE instruction. Otherwise its only
// trace is that later code uses the registers of its locals again, which stack_use.h finds. Either way its start is
// found afterwards, at the declaration of the first local that ends.
#include <algorithm>

#include "base/limits.h"
#include "decompiler/body_reader.h"

namespace lupatch::decompiler {

using lua::Op;

Node* BodyReader::readBlock(int start, int end, Loop* loop, const std::function<void()>& addVariables) {
    if (!scopes_.empty()) registers().declareAll();
    const Registers before = registers();
    const size_t outerScopes = scopes_.size();
    Choices& choices = facts_.choices;
    const size_t outerChoices = choices.openCount();
    // The guesses in one loop can multiply. Giving up early leaves work for the other approaches.
    int wrongGuessesLeft = 40 + (end - start) / 4;
    while (true) {
        scopes_.resize(outerScopes);
        try {
            Node* made = readBlockOnce(start, end, loop, addVariables);
            if (loop) choices.settleAllButFirst(outerChoices);
            return made;
        } catch (const ReadAgain& again) {
            if (again.from < start) throw;
        } catch (const Error&) {
            --wrongGuessesLeft;
            const bool hasChoiceToBlame = loop && choices.openCount() > outerChoices;
            if (!hasChoiceToBlame || wrongGuessesLeft <= 0 || arena_.isExhausted()) throw;
            choices.tryNextOption();
        }
        expressions_.rewindTo(before);
        choices.settleAllButFirst(outerChoices);
        if (loop) loop->condition = nullptr;
    }
}

Node* BodyReader::readBlockOnce(int start, int end, Loop* loop, const std::function<void()>& addVariables) {
    if (scopes_.size() > limits::kDecompiledNesting / 4) fail("it is nested too deeply");
    Node* made = arena_.make(Form::Block);
    Registers::Outer outer = registers().enter(made);
    if (addVariables) addVariables();
    scopes_.push_back({made, start, end, registers().localCount(), loop});
    const int pc = readStatements(start, end);
    if (pc != end) fail("a statement runs past the end of its block at instruction {}", end + 1);
    registers().moveTo(end, true);
    scopes_.pop_back();
    registers().leave(std::move(outer));
    return made;
}

int BodyReader::readStatements(int start, int end) {
    // Going back costs little more than this many instructions, and a short block is simply read again as a whole.
    constexpr int kLeastDistance = 64;
    const size_t depth = scopes_.size();
    std::vector<Checkpoint> checkpoints;
    int pc = start;
    while (pc < end) {
        try {
            registers().moveTo(pc);
            endUnmarkedDoBlock(pc);
            const int latest = checkpoints.empty() ? start : checkpoints.back().pc;
            if (pc >= latest + kLeastDistance && registers().isBetweenStatements())
                checkpoints.push_back(checkpointAt(pc));
            pc = readStatement(pc);
        } catch (const ReadAgain& again) {
            scopes_.resize(depth);
            while (!checkpoints.empty() && (checkpoints.back().pc > again.from || !isIntact(checkpoints.back())))
                checkpoints.pop_back();
            if (checkpoints.empty()) throw;
            goBackTo(checkpoints.back());
            pc = checkpoints.back().pc;
        }
    }
    return pc;
}

BodyReader::Checkpoint BodyReader::checkpointAt(int pc) {
    const Scope& scope = scopes_.back();
    return {.pc = pc,
            .registers = registers(),
            .statementCount = scope.block->kids.size(),
            .lastStatement = scope.block->kids.back(),
            .blockDepth = scope.block->depth,
            .openChoices = facts_.choices.openCount(),
            .loopCondition = scope.loop ? scope.loop->condition : nullptr};
}

bool BodyReader::isIntact(const Checkpoint& checkpoint) const {
    const std::vector<Node*>& statements = scopes_.back().block->kids;
    return statements.size() >= checkpoint.statementCount &&
           statements[checkpoint.statementCount - 1] == checkpoint.lastStatement;
}

void BodyReader::goBackTo(const Checkpoint& checkpoint) {
    const Scope& scope = scopes_.back();
    scope.block->kids.resize(checkpoint.statementCount);
    scope.block->depth = checkpoint.blockDepth;
    if (scope.loop) scope.loop->condition = checkpoint.loopCondition;
    expressions_.rewindTo(checkpoint.registers);
    facts_.choices.settleAllButFirst(checkpoint.openChoices);
}

bool BodyReader::reassignsLocal(int pc, int reg) {
    for (int at = pc; at < scopes_.back().end && (at == pc || registersNeeded_[at] > reg); at = code_.next(at)) {
        arena_.spendSteps();
        const lua::Instruction now = code_.code[at];
        const Op op = now.op();
        if (op == Op::Move && now.b() == reg && now.a() > reg) return true;
        const bool needsTemporary = op == Op::Call || op == Op::NewTable || op == Op::Self || op == Op::Vararg;
        if (now.jumps() || (needsTemporary && now.a() == reg)) return false;
    }
    return false;
}

void BodyReader::endUnmarkedDoBlock(int pc) {
    if (approach_.doBlocks == Approach::DoBlocks::OnlyWhereClosed) return;
    int kept = std::max(registersNeeded_[pc], scopes_.back().firstRegister);
    if (kept >= registers().firstFree()) return;
    const lua::Instruction now = code_.code[pc];
    const bool writesFreedRegister = now.info().writesA && now.a() >= kept;
    if (!writesFreedRegister && !jumps_.isTest(pc) && !jumps_.lastJumpBack(pc, scopes_.back().end)) return;
    if (approach_.doBlocks == Approach::DoBlocks::WhereRegistersAreReused && !jumps_.isTarget(pc) &&
        reassignsLocal(pc, kept))
        ++kept;
    registers().endUncapturedScope(kept);
    registers().moveTo(pc);
}

int BodyReader::readStatement(int pc) {
    const int end = scopes_.back().end;
    scopes_.back().statementStart = registers().statementStart();
    if (const auto next = readLoopAt(pc, end)) return *next;

    const lua::Instruction now = code_.code[pc];
    switch (now.op()) {
        case Op::Jmp: return readJump(pc);
        case Op::ForPrep: return readForLoop(pc, Form::NumericFor, 1);
        case Op::Close: return readClose(pc);
        case Op::Return: return readReturn(pc);
        default: break;
    }
    const auto next = expressions_.readNext(pc, end);
    return next ? *next : readBranch(pc);
}

int BodyReader::readReturn(int pc) {
    const lua::Instruction now = code_.code[pc];
    // A single value is returned from the register where it lies. Several must be temporaries in a row.
    const int count = now.b() - 1;
    std::vector<Node*> values = count == 1 ? std::vector{registers().read(now.a(), Registers::Use::Operand)}
                                           : expressions_.listOf(registers().takeTemporaries(now.a(), count))->kids;
    registers().emit(arena_.make(Form::Return, {}, std::move(values)));
    return pc + 1;
}

int BodyReader::readClose(int pc) {
    const Scope& scope = scopes_.back();
    const int reg = code_.code[pc].a();
    // The body of a `for` loop closes its own locals first, and then the loop variables.
    int after = pc + 1;
    while (after < scope.end && code_.code[after].op() == Op::Close && code_.code[after].a() < scope.firstRegister)
        ++after;
    if (reg >= registers().firstFree()) fail("instruction {} closes no local", pc + 1);
    const bool endsBlock = after == scope.end && reg == scope.firstRegister && scopes_.size() > 1;
    const bool precedesBreak = pc + 1 < scope.end && isBreak(pc + 1);
    if (reg < scope.firstRegister) {
        const bool closesLoopVariables = scope.loop && pc + 1 == scope.end;
        if (!precedesBreak && !closesLoopVariables) fail("instruction {} closes a local of another block", pc + 1);
        return pc + 1;
    }
    // The locals that are closed for a `break` are closed once more where their block ends.
    const bool isForBreak = precedesBreak && reg == scope.firstRegister && registersNeeded_[pc + 2] > reg;
    if (!endsBlock && !isForBreak) registers().endScope(reg);
    return pc + 1;
}

}  // namespace lupatch::decompiler
