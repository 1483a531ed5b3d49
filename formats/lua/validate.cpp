#include "lua/validate.h"

#include "base/error.h"

namespace lupatch::lua {
namespace {

bool operandExists(const Function& function, Operand mode, int value, Instruction instruction) {
    const auto constants = static_cast<int>(function.constants.size());
    switch (mode) {
        case Operand::Register: return value < kFirstConstant;
        case Operand::RegisterOrConstant: return value - kFirstConstant < constants;
        case Operand::Upvalue: return value < function.upvalueCount;
        case Operand::Function: return instruction.bx() < static_cast<int>(function.children.size());
        case Operand::Constant:
            return instruction.bx() < constants &&
                   (instruction.op() == Op::LoadK || function.constants[instruction.bx()].isString());
        default: return true;
    }
}

bool isSound(const Function& function, Instruction instruction) {
    return instruction.isValid() && operandExists(function, instruction.info().b, instruction.b(), instruction) &&
           operandExists(function, instruction.info().c, instruction.c(), instruction);
}

[[noreturn]] void rejectInstruction(int pc, std::string_view why) {
    fail("the Lua bytecode is damaged: instruction {} of a function {}", pc + 1, why);
}

}  // namespace

void validate(const Function& function) {
    const int size = function.size();
    if (size == 0 || function.code.back().op() != Op::Return) rejectInstruction(size - 1, "should be its RETURN");

    std::vector<bool> isRun(function.code.size());
    for (int pc = 0; pc < size; pc = function.next(pc)) {
        const Instruction instruction = function.code[pc];
        if (!isSound(function, instruction)) rejectInstruction(pc, "has an opcode or operand that does not exist");
        if (pc != size - 1 && function.next(pc) >= size) rejectInstruction(pc, "runs past the end");
        if (instruction.info().isTest && function.code[pc + 1].op() != Op::Jmp) {
            rejectInstruction(pc, "is a test without a jump");
        }
        for (int at = pc + 1; instruction.op() == Op::Closure && at < function.next(pc); ++at) {
            const Instruction capture = function.code[at];
            if ((capture.op() != Op::Move && capture.op() != Op::GetUpval) || !isSound(function, capture)) {
                rejectInstruction(at, "should name an upvalue");
            }
        }
        isRun[pc] = true;
    }
    for (int pc = 0; pc < size; pc = function.next(pc)) {
        const Instruction instruction = function.code[pc];
        const bool skips = instruction.op() == Op::LoadBool && instruction.c() != 0;
        if (!skips && !instruction.jumps()) continue;
        const int target = skips ? pc + 2 : instruction.target(pc);
        if (target < 0 || target >= size || !isRun[target]) rejectInstruction(pc, "jumps to no instruction");
    }
}

}  // namespace lupatch::lua
