#include "decompiler/stack_use.h"

#include <algorithm>

namespace lupatch::decompiler {
namespace {

using lua::Op;

/// A `for` loop keeps its state in three registers below its variables.
constexpr int kLoopStateRegisters = 3;

/// Returns -1 for an instruction that reads no register. Calls and loops are left to the caller.
int highestRegisterRead(const lua::Function& code, int pc) {
    const lua::Instruction now = code.code[pc];
    const auto registerIn = [](lua::Operand kind, int value) {
        const bool isRegister =
            kind == lua::Operand::Register || (kind == lua::Operand::RegisterOrConstant && value < lua::kFirstConstant);
        return isRegister ? value : -1;
    };
    int highest = std::max(registerIn(now.info().b, now.b()), registerIn(now.info().c, now.c()));
    switch (now.op()) {
        case Op::LoadNil: return -1;
        case Op::SetGlobal:
        case Op::SetUpval:
        case Op::SetTable:
        case Op::Test:
        case Op::Close: return std::max(highest, now.a());
        case Op::Return: return now.b() == 1 ? -1 : now.a() + now.b() - 2;
        case Op::Closure:
            for (int at = pc + 1; at < code.next(pc); ++at) {
                const lua::Instruction capture = code.code[at];
                if (capture.op() == Op::Move && capture.b() != now.a()) highest = std::max(highest, capture.b());
            }
            return highest;
        default: return highest;
    }
}

int neededBeforeInstruction(const lua::Function& code, int pc, int neededAfter) {
    const lua::Instruction now = code.code[pc];
    const Op op = now.op();
    const bool takesList = op == Op::Call || op == Op::TailCall || op == Op::Return || op == Op::SetList;
    // A list of open length ends with the results of the instruction before.
    if (takesList && now.b() == 0 && pc > 0) return code.code[pc - 1].a() + 1;

    int lastWritten = now.a();
    switch (op) {
        case Op::Call:
        case Op::TailCall: return now.a() + now.b();
        case Op::SetList: return now.a() + now.b() + 1;
        case Op::ForPrep:
        case Op::ForLoop:
        case Op::TForLoop: return now.a() + kLoopStateRegisters;
        case Op::LoadNil: lastWritten = now.b(); break;
        case Op::Self: lastWritten = now.a() + 1; break;
        case Op::Vararg: lastWritten = now.a() + std::max(now.b() - 2, 0); break;
        default: break;
    }
    const bool mayPush = now.info().writesA && neededAfter <= lastWritten + 1;
    return std::max(mayPush ? now.a() : neededAfter, highestRegisterRead(code, pc) + 1);
}

}  // namespace

std::vector<int> registersNeeded(const lua::Function& code, const Jumps& jumps) {
    std::vector<int> instructions;
    for (int pc = 0; pc < code.size(); pc = code.next(pc)) instructions.push_back(pc);

    std::vector<int> needed(code.code.size() + 1);
    // For each target, the nearest plain jump to it. A test with the same target may have been meant for that jump.
    std::map<int, int> nextPlainJumpTo;
    for (auto place = instructions.rbegin(); place != instructions.rend(); ++place) {
        const int pc = *place;
        int need = neededBeforeInstruction(code, pc, needed[code.next(pc)]);
        if (code.code[pc].op() == Op::Jmp) {
            // A value that is pushed inside a loop or a branch does not outlive it. So what is needed after a loop is
            // needed at its head, and what is needed after an `else` block is needed at its start.
            const int target = jumps.target(pc);
            const auto meant = nextPlainJumpTo.find(target);
            if (jumps.startsGenericFor(pc)) {
                need = needed[target];
            } else if (target > pc) {
                need = std::max(need, needed[target]);
            } else if (jumps.lastJumpBack(target, code.size()) == pc) {
                needed[target] = std::max(needed[target], need);
            }
            if (!jumps.isPlain(pc) && meant != nextPlainJumpTo.end()) need = std::max(need, needed[meant->second]);
            if (jumps.isPlain(pc) && !jumps.loadsBooleans(pc + 1)) {
                needed[pc + 1] = std::max(needed[pc + 1], need);
                nextPlainJumpTo[target] = pc;
            }
        }
        // A test before a `for` loop is not meant for a `break` inside it.
        if (code.code[pc].op() == Op::ForPrep) nextPlainJumpTo.erase(jumps.landing(jumps.target(pc) + 1));
        if (jumps.startsGenericFor(pc)) nextPlainJumpTo.erase(jumps.landing(jumps.target(pc) + 2));
        needed[pc] = std::max(needed[pc], need);
    }
    return needed;
}

}  // namespace lupatch::decompiler
