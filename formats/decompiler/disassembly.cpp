#include "decompiler/disassembly.h"

#include "base/error.h"
#include "base/text.h"
#include "decompiler/tree.h"

namespace lupatch::decompiler {
namespace {

constexpr size_t kLongestListedString = 200;

std::string constantText(const lua::Constant& constant) {
    if (constant.isString())
        return stringLiteral(constant.string.substr(0, kLongestListedString)) +
               (constant.string.size() > kLongestListedString ? "..." : "");
    if (constant.isNumber()) return constant.number.text();
    if (constant.type == lua::Constant::Type::Nil) return "nil";
    return constant.boolean ? "true" : "false";
}

std::string operandText(const lua::Function& function, int pc, lua::Operand mode, int value) {
    const lua::Instruction instruction = function.code[pc];
    switch (mode) {
        case lua::Operand::Unused: return {};
        case lua::Operand::Plain: return fmt::format(" {}", value);
        case lua::Operand::Upvalue: return fmt::format(" U{}", value);
        case lua::Operand::Constant: return " " + constantText(function.constants[instruction.bx()]);
        case lua::Operand::Function: return fmt::format(" function {}", instruction.bx() + 1);
        case lua::Operand::Jump: return fmt::format(" to {}", instruction.target(pc) + 1);
        default:
            return value >= lua::kFirstConstant ? " " + constantText(function.constants[value - lua::kFirstConstant])
                                                : fmt::format(" R{}", value);
    }
}

void listFunctions(const lua::Function& function, const std::string& path, std::string& out) {
    out += fmt::format("{}{}: {}{}, {}, {}\n{}", out.empty() ? "" : "\n", path,
                       counted(function.parameterCount, "parameter"), function.varargFlags != 0 ? " and ..." : "",
                       counted(function.upvalueCount, "upvalue"), counted(function.constants.size(), "constant"),
                       disassembleFunction(function));
    for (size_t i = 0; i < function.children.size(); ++i)
        listFunctions(function.children[i], fmt::format("{}.{}", path, i + 1), out);
}

}  // namespace

std::string disassembleFunction(const lua::Function& function) {
    std::string out;
    for (int pc = 0; pc < function.size(); pc = function.next(pc)) {
        const lua::Instruction now = function.code[pc];
        const bool isComparison = now.op() >= lua::Op::Eq && now.op() <= lua::Op::Le;
        out += fmt::format("{:5}  {:<9}{}{}{}", pc + 1, now.info().name,
                           now.op() == lua::Op::Jmp ? "" : fmt::format(" {}{}", isComparison ? "" : "R", now.a()),
                           operandText(function, pc, now.info().b, now.b()),
                           operandText(function, pc, now.info().c, now.c()));
        for (int at = pc + 1; now.op() == lua::Op::Closure && at < function.next(pc); ++at) {
            out += fmt::format("{} {}{}", at == pc + 1 ? " with" : "",
                               function.code[at].op() == lua::Op::Move ? 'R' : 'U', function.code[at].b());
        }
        out += '\n';
    }
    return out;
}

std::string disassemble(const lua::Chunk& chunk) {
    std::string out;
    listFunctions(chunk.main, "main", out);
    return out;
}

}  // namespace lupatch::decompiler
