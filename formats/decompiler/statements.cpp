#include <algorithm>

#include "base/limits.h"
#include "decompiler/body_reader.h"

namespace lupatch::decompiler {

using lua::Op;

Node* BodyReader::block(int start, int end, Loop* loop, const std::function<void()>& addVariables) {
    if (!scopes_.empty()) registers().declareAll();
    const Registers before = registers();
    const size_t outerScopes = scopes_.size();
    Choices& choices = facts_.choices;
    const size_t outerChoices = choices.openCount();
    for (int wrongGuessesLeft = 40 + (end - start) / 4;;) {
        try {
            Node* made = readBlockOnce(start, end, loop, addVariables);
            if (loop) choices.settleAllButFirst(outerChoices);
            return made;
        } catch (const ReadAgain& again) {
            if (again.from < start) throw;
        } catch (const Error&) {
            if (!loop || choices.openCount() == outerChoices || --wrongGuessesLeft == 0 || arena_.isExhausted()) throw;
            choices.tryNextOption();
        }
        expressions_.rewindTo(before);
        scopes_.resize(outerScopes);
        choices.settleAllButFirst(outerChoices);
        if (loop) loop->condition = nullptr;
    }
}

Node* BodyReader::readBlockOnce(int start, int end, Loop* loop, const std::function<void()>& addVariables) {
    if (scopes_.size() > limits::kDecompiledNesting / 4) fail("it is nested too deeply");
    Node* made = arena_.make(Form::Block);
    Registers::Outer outer = registers().enter(made);
    if (addVariables) addVariables();
    scopes_.push_back({made, start, end, registers().active(), loop});
    int pc = start;
    while (pc < end) pc = statement(pc);
    if (pc != end) fail("a statement runs past the end of its block at instruction {}", end + 1);
    registers().arrive(end, true);
    scopes_.pop_back();
    registers().leave(std::move(outer));
    return made;
}

bool BodyReader::reassignsLocal(int pc, int reg) {
    for (int at = pc; at < scopes_.back().end && (at == pc || registersNeeded_[at] > reg); at = code_.next(at)) {
        arena_.spend();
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
    if (kept >= registers().top()) return;
    const lua::Instruction now = code_.code[pc];
    const bool writesFreedRegister = now.info().writesA && now.a() >= kept;
    if (!writesFreedRegister && !jumps_.isTest(pc) && !jumps_.lastJumpBack(pc, scopes_.back().end)) return;
    if (approach_.doBlocks == Approach::DoBlocks::WhereRegistersAreReused && !jumps_.isTarget(pc) &&
        reassignsLocal(pc, kept))
        ++kept;
    registers().endUncapturedScope(kept);
    registers().arrive(pc);
}

int BodyReader::statement(int pc) {
    const int end = scopes_.back().end;
    registers().arrive(pc);
    endUnmarkedDoBlock(pc);
    scopes_.back().statementStart = registers().statementStart();
    if (const auto next = loopAt(pc, end)) return *next;

    const lua::Instruction now = code_.code[pc];
    switch (now.op()) {
        case Op::Jmp: return jump(pc);
        case Op::ForPrep: return forLoop(pc, Form::NumericFor, 1);
        case Op::Close: return close(pc);
        case Op::Return:
            registers().emit(arena_.make(Form::Return, {},
                                         now.b() == 2
                                             ? std::vector{registers().read(now.a(), Registers::Use::Operand)}
                                             : expressions_.listOf(registers().take(now.a(), now.b() - 1))->kids));
            return pc + 1;
        default: break;
    }
    const auto next = expressions_.step(pc, end);
    return next ? *next : branch(pc);
}

int BodyReader::close(int pc) {
    const Scope& scope = scopes_.back();
    const int reg = code_.code[pc].a();
    int after = pc + 1;
    while (after < scope.end && code_.code[after].op() == Op::Close && code_.code[after].a() < scope.firstRegister)
        ++after;
    if (reg >= registers().top()) fail("instruction {} closes no local", pc + 1);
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
