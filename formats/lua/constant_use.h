// The operands that refer to constants. A literal of the source is one such use, whoever else shares its constant.
#pragma once

#include <map>

#include "lua/chunk.h"

namespace lupatch::lua {

enum class Field : uint8_t { Bx, B, C };

struct ConstantUse {
    int pc = 0;
    Field field = Field::Bx;
    int constant = 0;
};

/// In the order of the code, B before C.
std::vector<ConstantUse> constantUses(const Function& function);
std::vector<ConstantUse> numberUses(const Function& function);

/// A B or C field can take only an index below kFirstConstant.
void pointAt(Function& function, const ConstantUse& use, int constant);

/// New numbers for a script's literals, by their position in it.
using NumberEdits = std::map<uint32_t, Number>;

/// The number of each use, function by function. These positions survive every edit.
std::vector<Number> literalsOf(const Chunk& chunk);

}  // namespace lupatch::lua
