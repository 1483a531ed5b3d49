// Lua 5.1 bytecode, with the game's integer constants. Reading and then writing gives the same bytes.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "base/number.h"
#include "lua/opcodes.h"

namespace lupatch::lua {

struct Constant {
    enum class Type : uint8_t { Nil, Boolean, Number, String };

    Type type = Type::Nil;
    uint8_t boolean = 0;
    Number number;
    std::string string;

    static Constant of(Number value) { return {Type::Number, 0, value, {}}; }
    bool isNumber() const { return type == Type::Number; }
    bool isString() const { return type == Type::String; }
    bool operator==(const Constant&) const = default;
};

/// Debug names keep their stored form: empty for none, else with the final NUL.
struct DebugName {
    std::string stored;

    std::string_view text() const { return stored.c_str(); }
    bool operator==(const DebugName&) const = default;
};

struct LocalVariable {
    DebugName name;
    uint32_t startPc = 0;
    uint32_t endPc = 0;

    bool operator==(const LocalVariable&) const = default;
};

struct Function {
    DebugName source;
    uint32_t firstLine = 0;
    uint32_t lastLine = 0;
    uint8_t upvalueCount = 0;
    uint8_t parameterCount = 0;
    uint8_t varargFlags = 0;
    uint8_t stackSize = 0;
    std::vector<Instruction> code;
    std::vector<Constant> constants;
    std::vector<Function> children;
    std::vector<uint32_t> lines;
    std::vector<LocalVariable> locals;
    std::vector<DebugName> upvalueNames;

    int size() const { return static_cast<int>(code.size()); }
    /// The instruction after the one at `pc`. CLOSURE and a long SETLIST are followed by words that are not run.
    int next(int pc) const;
    bool operator==(const Function&) const = default;
};

using Header = std::array<uint8_t, 12>;
constexpr Header kGameHeader = {0x1B, 'L', 'u', 'a', 0x51, 0, 1, 4, 4, 4, 8, 8};

struct Chunk {
    Header header = kGameHeader;
    Function main;
    Bytes trailing;

    /// False for stock Lua, where every number is a decimal.
    bool hasIntegers() const { return header[11] != 0; }
};

bool isBytecode(ByteView payload);

/// Every operand of the result is in range, so code that walks it needs no checks of its own.
Chunk readChunk(ByteView bytes);
Bytes writeChunk(const Chunk& chunk);

/// Visits a function and then, in order, everything nested in it. That order numbers a chunk's functions.
template <class F, class Visit>
void forEachFunction(F& function, Visit&& visit) {
    visit(function);
    for (auto& child : function.children) forEachFunction(child, visit);
}

void stripDebugData(Function& function);

}  // namespace lupatch::lua
