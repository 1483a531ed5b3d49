#include "change/restyled_text.h"

#include <algorithm>
#include <unordered_map>

#include "lua/hash_calls.h"
#include "patch/align.h"

namespace lupatch {
namespace {

/// A token, with the comment in front of it that says what it is the hash of.
struct DescribedToken {
    lua::Token comment;
    lua::Token token;
};

std::vector<DescribedToken> describedTokensOf(std::string_view text) {
    std::vector<DescribedToken> tokens;
    for (const lua::Token& token : lua::tokenize(text)) {
        if (token.type == lua::Token::Type::Number && !tokens.empty() && lua::describesHash(tokens.back().token)) {
            tokens.back() = {tokens.back().token, token};
        } else {
            tokens.push_back({{}, token});
        }
    }
    return tokens;
}

/// The comment and the code that are shown for an authored token.
std::pair<std::string_view, std::string> spellingOf(const DescribedToken& written, const DescribedToken* plain) {
    if (const std::optional<std::string> call = lua::callMarkedBy(written.comment, written.token)) return {{}, *call};
    if (plain && plain->token.type == lua::Token::Type::Number &&
        (!plain->comment.text.empty() || plain->token.text.starts_with("0x")))
        return {plain->comment.text, std::string(plain->token.text)};
    const bool isMarkOfAnotherNumber = written.comment.text.ends_with(")]]");
    return {isMarkOfAnotherNumber ? "" : written.comment.text, std::string(written.token.text)};
}

}  // namespace

decompiler::Decompiled restyled(const decompiler::Decompiled& plain, std::string_view authored) {
    const std::vector<DescribedToken> plainTokens = describedTokensOf(plain.text);
    std::unordered_map<size_t, const DescribedToken*> partnerAt;
    for (const patch::TokenPair& pair : patch::alignTokens(plain.text, authored)) {
        partnerAt[pair.after] = &*std::ranges::lower_bound(plainTokens, pair.before, {},
                                                           [](const DescribedToken& one) { return one.token.at; });
    }
    decompiler::Decompiled shown{.exact = plain.exact};
    // By where the token ends in the plain text, which is also where the span of its value ends.
    std::unordered_map<size_t, decompiler::Span> spanEndingAt;
    for (const DescribedToken& written : describedTokensOf(authored)) {
        const DescribedToken* partner = written.token.isCode() ? partnerAt[written.token.at] : nullptr;
        const auto [comment, code] = spellingOf(written, partner);
        if (!comment.empty() && shown.text.ends_with('-')) shown.text += ' ';
        shown.text += comment;
        if (partner) spanEndingAt[partner->token.at + partner->token.text.size()] = {shown.text.size(), code.size()};
        shown.text += code;
    }
    for (const decompiler::Span& span : plain.literals) {
        decompiler::Span moved = span.size == 0 ? span : spanEndingAt[span.at + span.size];
        if (moved.size != 0 && plain.text[span.at] == '-') {
            const size_t minus = shown.text.rfind('-', moved.at);
            moved = minus == std::string::npos ? decompiler::Span()
                                               : decompiler::Span{minus, moved.at + moved.size - minus};
        }
        shown.literals.push_back(moved);
    }
    return shown;
}

}  // namespace lupatch
