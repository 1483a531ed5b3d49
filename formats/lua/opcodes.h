// The instructions of Lua 5.1. What each operand means is stated once, in kOpcodes.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace lupatch::lua {

// clang-format off
enum class Op : uint8_t {
    Move, LoadK, LoadBool, LoadNil, GetUpval, GetGlobal, GetTable, SetGlobal, SetUpval, SetTable, NewTable, Self,
    Add, Sub, Mul, Div, Mod, Pow, Unm, Not, Len, Concat, Jmp, Eq, Lt, Le, Test, TestSet, Call, TailCall, Return,
    ForLoop, ForPrep, TForLoop, SetList, Close, Closure, Vararg,
};
// clang-format on

enum class Operand : uint8_t {
    Unused,
    Plain,  ///< a count or a flag
    Register,
    RegisterOrConstant,
    Upvalue,
    // These three fill B and C together.
    Constant,
    Function,
    Jump,
};

struct OpcodeInfo {
    std::string_view name;
    Operand b;
    Operand c;
    bool writesA;
    /// Skips the jump that follows it, or not.
    bool isTest = false;
    /// How Lua source spells an operator.
    std::string_view symbol = {};
};

namespace operand {
constexpr Operand kNone = Operand::Unused;
constexpr Operand kPlain = Operand::Plain;
constexpr Operand kReg = Operand::Register;
constexpr Operand kEither = Operand::RegisterOrConstant;

constexpr std::array<OpcodeInfo, 38> kOpcodes = {{
    {"MOVE", kReg, kNone, true},
    {"LOADK", Operand::Constant, kNone, true},
    {"LOADBOOL", kPlain, kPlain, true},
    {"LOADNIL", kReg, kNone, true},
    {"GETUPVAL", Operand::Upvalue, kNone, true},
    {"GETGLOBAL", Operand::Constant, kNone, true},
    {"GETTABLE", kReg, kEither, true},
    {"SETGLOBAL", Operand::Constant, kNone, false},
    {"SETUPVAL", Operand::Upvalue, kNone, false},
    {"SETTABLE", kEither, kEither, false},
    {"NEWTABLE", kPlain, kPlain, true},
    {"SELF", kReg, kEither, true},
    {"ADD", kEither, kEither, true, false, "+"},
    {"SUB", kEither, kEither, true, false, "-"},
    {"MUL", kEither, kEither, true, false, "*"},
    {"DIV", kEither, kEither, true, false, "/"},
    {"MOD", kEither, kEither, true, false, "%"},
    {"POW", kEither, kEither, true, false, "^"},
    {"UNM", kReg, kNone, true, false, "-"},
    {"NOT", kReg, kNone, true, false, "not "},
    {"LEN", kReg, kNone, true, false, "#"},
    {"CONCAT", kReg, kReg, true, false, ".."},
    {"JMP", Operand::Jump, kNone, false},
    {"EQ", kEither, kEither, false, true, "=="},
    {"LT", kEither, kEither, false, true, "<"},
    {"LE", kEither, kEither, false, true, "<="},
    {"TEST", kNone, kPlain, false, true},
    {"TESTSET", kReg, kPlain, true, true},
    {"CALL", kPlain, kPlain, true},
    {"TAILCALL", kPlain, kPlain, true},
    {"RETURN", kPlain, kNone, false},
    {"FORLOOP", Operand::Jump, kNone, true},
    {"FORPREP", Operand::Jump, kNone, true},
    {"TFORLOOP", kNone, kPlain, false, true},
    {"SETLIST", kPlain, kPlain, false},
    {"CLOSE", kNone, kNone, false},
    {"CLOSURE", Operand::Function, kNone, true},
    {"VARARG", kPlain, kNone, true},
}};
}  // namespace operand
using operand::kOpcodes;

/// A B or C operand from here up is the constant with the index that much lower.
constexpr int kFirstConstant = 256;
constexpr int kMaxRegisters = 250;
constexpr int kLongestJump = 131071;
/// SETLIST stores a constructor's items in batches of this many.
constexpr int kListBatch = 50;

constexpr const OpcodeInfo& infoOf(Op op) {
    return kOpcodes[static_cast<size_t>(op)];
}

struct Instruction {
    uint32_t word = 0;

    constexpr bool isValid() const { return (word & 63) < kOpcodes.size(); }
    constexpr Op op() const { return static_cast<Op>(word & 63); }
    constexpr const OpcodeInfo& info() const { return infoOf(op()); }
    constexpr int a() const { return static_cast<int>(word >> 6 & 255); }
    constexpr int b() const { return static_cast<int>(word >> 23); }
    constexpr int c() const { return static_cast<int>(word >> 14 & 511); }
    constexpr int bx() const { return static_cast<int>(word >> 14); }
    constexpr int sbx() const { return bx() - kLongestJump; }
    constexpr bool jumps() const { return info().b == Operand::Jump; }
    constexpr int target(int pc) const { return pc + 1 + sbx(); }

    constexpr void setA(int value) { word = (word & ~(255U << 6)) | static_cast<uint32_t>(value) << 6; }
    constexpr void setB(int value) { word = (word & ~(511U << 23)) | static_cast<uint32_t>(value) << 23; }
    constexpr void setC(int value) { word = (word & ~(511U << 14)) | static_cast<uint32_t>(value) << 14; }
    constexpr void setBx(int value) { word = (word & 0x3FFF) | static_cast<uint32_t>(value) << 14; }
    constexpr void setSbx(int value) { setBx(value + kLongestJump); }

    bool operator==(const Instruction&) const = default;
};

}  // namespace lupatch::lua
