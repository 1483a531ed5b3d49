#include "lua/words.h"

#include <algorithm>

#include "lua/string_literal.h"

namespace lupatch::lua {

Datum flagOf(bool isSet) {
    return {DatumType::Flag, isSet ? "true" : "false"};
}

bool isTrue(const Datum& flag) {
    return flag == flagOf(true);
}

bool isKeyOperand(const Function& function, const ConstantUse& use) {
    const Op op = function.code[use.pc].op();
    return op == Op::GetTable || op == Op::Self || (op == Op::SetTable && use.field == Field::B);
}

std::vector<ConstantUse> wordUses(const Function& function) {
    std::vector<ConstantUse> uses = constantUses(function);
    std::erase_if(uses, [&](const ConstantUse& use) {
        const Constant& constant = function.constants[use.constant];
        const bool isWord = constant.isString() || constant.type == Constant::Type::Boolean;
        return !isWord || function.code[use.pc].op() == Op::SetGlobal || isKeyOperand(function, use);
    });
    const auto constantCount = std::ssize(uses);
    // The result of a comparison is a LOADBOOL that skips, and the one that it skips.
    bool isSkipped = false;
    for (int pc = 0; pc < function.size(); pc = function.next(pc)) {
        const bool loadsFlag = function.code[pc].op() == Op::LoadBool;
        const bool skips = loadsFlag && function.code[pc].c() != 0;
        if (loadsFlag && !skips && !isSkipped) uses.push_back({pc, Field::Bx, kNoConstant});
        isSkipped = skips;
    }
    std::ranges::inplace_merge(uses, uses.begin() + constantCount, {}, &ConstantUse::pc);
    return uses;
}

Datum wordAt(const Function& function, const ConstantUse& use) {
    const Instruction instruction = function.code[use.pc];
    if (use.constant == kNoConstant) return flagOf(instruction.b() != 0);
    const Constant& constant = function.constants[use.constant];
    if (!constant.isString()) return flagOf(constant.boolean != 0);
    return {instruction.op() == Op::GetGlobal ? DatumType::Symbol : DatumType::String, constant.string};
}

std::vector<Datum> wordsOf(const Chunk& chunk) {
    std::vector<Datum> words;
    forEachFunction(chunk.main, [&](const Function& function) {
        for (const ConstantUse& use : wordUses(function)) words.push_back(wordAt(function, use));
    });
    return words;
}

std::vector<Token> findWords(std::string_view source) {
    const std::vector<Token> code = codeTokens(source);
    std::vector<Token> words;
    for (size_t i = 0; i < code.size(); ++i) {
        const Token& token = code[i];
        const std::string_view before = i > 0 ? code[i - 1].text : std::string_view();
        const bool isSymbol = token.type == Token::Type::Name && before != "." && before != ":" && before != "local" &&
                              before != "function" && (i + 1 == code.size() || code[i + 1].text != "=");
        const bool isFlag = token.type == Token::Type::Keyword && (token.text == "true" || token.text == "false");
        if (isSymbol || isFlag || token.type == Token::Type::String) words.push_back(token);
    }
    return words;
}

Datum wordOf(const Token& token) {
    if (token.type == Token::Type::String) return {DatumType::String, stringValue(token.text)};
    return {token.type == Token::Type::Name ? DatumType::Symbol : DatumType::Flag, std::string(token.text)};
}

}  // namespace lupatch::lua
