#include "lua/compare.h"

#include <algorithm>
#include "lua/constant_use.h"
#include "lua/lexer.h"

namespace lupatch::lua {
namespace {

bool sameTree(const Function& a, const Function& b) {
    return sameInstructions(a, b, false) && std::ranges::equal(a.children, b.children, sameTree);
}

std::vector<std::string_view> tokensButNumbers(std::string_view source) {
    const std::vector<SourceLiteral> literals = findLiterals(source);
    auto literal = literals.begin();
    std::vector<std::string_view> texts;
    for (const Token& token : tokenize(source)) {
        if (!token.isCode() || (literal != literals.end() && token.at == literal->minusAt)) continue;
        texts.push_back(token.type == Token::Type::Number ? "0" : token.text);
        if (token.type == Token::Type::Number) ++literal;
    }
    return texts;
}

}  // namespace

bool sameInstructions(const Function& a, const Function& b, bool numbersCount) {
    constexpr uint8_t kTakesVarargs = 2;
    if (a.size() != b.size() || a.parameterCount != b.parameterCount || a.upvalueCount != b.upvalueCount ||
        a.children.size() != b.children.size() || (a.varargFlags & kTakesVarargs) != (b.varargFlags & kTakesVarargs)) {
        return false;
    }
    const std::vector<ConstantUse> ours = constantUses(a);
    const std::vector<ConstantUse> theirs = constantUses(b);
    if (ours.size() != theirs.size()) return false;
    Function repointed{.code = a.code};
    for (size_t i = 0; i < ours.size(); ++i) {
        const Constant& left = a.constants[ours[i].constant];
        const Constant& right = b.constants[theirs[i].constant];
        if (ours[i].pc != theirs[i].pc || ours[i].field != theirs[i].field) return false;
        if (left != right && (numbersCount || !left.isNumber() || !right.isNumber())) return false;
        pointAt(repointed, ours[i], theirs[i].constant);
    }
    return repointed.code == b.code;
}

bool sameButForSpaces(std::string_view a, std::string_view b) {
    const auto tokensWithLines = [](std::string_view source) {
        std::vector<std::pair<uint32_t, std::string_view>> tokens;
        for (const Token& token : tokenize(source)) {
            if (token.type != Token::Type::Space) tokens.emplace_back(token.line, token.text);
        }
        return tokens;
    };
    return tokensWithLines(a) == tokensWithLines(b);
}

bool sameButForNumbers(ByteView a, ByteView b) {
    if (isBytecode(a) != isBytecode(b)) return false;
    return isBytecode(a) ? sameTree(readChunk(a).main, readChunk(b).main)
                         : tokensButNumbers(asText(a)) == tokensButNumbers(asText(b));
}

}  // namespace lupatch::lua
