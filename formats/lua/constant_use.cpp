#include "lua/constant_use.h"

namespace lupatch::lua {

std::vector<ConstantUse> constantUses(const Function& function) {
    std::vector<ConstantUse> uses;
    for (int pc = 0; pc < function.size(); pc = function.next(pc)) {
        const Instruction instruction = function.code[pc];
        const OpcodeInfo& info = instruction.info();
        if (info.b == Operand::Constant) uses.push_back({pc, Field::Bx, instruction.bx()});
        if (info.b == Operand::RegisterOrConstant && instruction.b() >= kFirstConstant) {
            uses.push_back({pc, Field::B, instruction.b() - kFirstConstant});
        }
        if (info.c == Operand::RegisterOrConstant && instruction.c() >= kFirstConstant) {
            uses.push_back({pc, Field::C, instruction.c() - kFirstConstant});
        }
    }
    return uses;
}

std::vector<ConstantUse> numberUses(const Function& function) {
    std::vector<ConstantUse> uses = constantUses(function);
    std::erase_if(uses, [&](const ConstantUse& use) { return !function.constants[use.constant].isNumber(); });
    return uses;
}

void pointAt(Function& function, const ConstantUse& use, int constant) {
    Instruction& instruction = function.code[use.pc];
    if (use.field == Field::Bx) instruction.setBx(constant);
    if (use.field == Field::B) instruction.setB(kFirstConstant + constant);
    if (use.field == Field::C) instruction.setC(kFirstConstant + constant);
}

std::vector<Number> literalsOf(const Chunk& chunk) {
    std::vector<Number> numbers;
    forEachFunction(chunk.main, [&](const Function& function) {
        for (const ConstantUse& use : numberUses(function)) numbers.push_back(function.constants[use.constant].number);
    });
    return numbers;
}

}  // namespace lupatch::lua
