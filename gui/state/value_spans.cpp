#include "state/value_spans.h"

#include "base/encoding.h"
#include "lua/lexer.h"
#include "patch/sequence.h"

namespace lupatch::gui {
namespace {

/// Two spellings of one number count as the same token, and so do the two kinds of quotes.
std::vector<uint64_t> tokenMeanings(const std::vector<lua::Token>& tokens) {
    const std::hash<std::string_view> hash;
    std::vector<uint64_t> meanings;
    for (const lua::Token& token : tokens) {
        const auto number = token.type == lua::Token::Type::Number ? Number::parse(token.text) : std::nullopt;
        if (number) {
            meanings.push_back(hash(number->text()));
        } else if (token.type == lua::Token::Type::String && token.text.size() >= 2) {
            meanings.push_back(~hash(token.text.substr(1, token.text.size() - 2)));
        } else {
            meanings.push_back(hash(token.text));
        }
    }
    return meanings;
}

std::string_view spellingOf(const Decompiled& made, size_t literal) {
    const Span span = made.literals[literal];
    return span.size == 0 ? std::string_view() : std::string_view(made.text).substr(span.at, span.size);
}

}  // namespace

Decompiled inUtf8(Decompiled made) {
    const size_t mark = made.text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    const bool isValid = isUtf8(made.text);
    if (mark == 0 && isValid) return made;
    std::string text;
    std::vector<size_t> newOffsets(made.text.size() + 1);
    for (size_t i = mark; i < made.text.size(); ++i) {
        const std::string_view byte(&made.text[i], 1);
        text += isValid ? std::string(byte) : toUtf8(asBytes(byte), Encoding::Windows1252);
        newOffsets[i + 1] = text.size();
    }
    for (Span& span : made.literals) {
        if (span.size != 0) span = {newOffsets[span.at], newOffsets[span.at + span.size] - newOffsets[span.at]};
    }
    made.text = std::move(text);
    return made;
}

std::vector<Span> spansIn(std::string_view typed, const Decompiled& made) {
    if (typed == made.text) return made.literals;
    const std::vector<lua::Token> madeTokens = lua::codeTokens(made.text);
    const std::vector<lua::Token> typedTokens = lua::codeTokens(typed);
    std::vector<const lua::Token*> twins(madeTokens.size());
    for (const patch::Link link : patch::commonItems(tokenMeanings(madeTokens), tokenMeanings(typedTokens)))
        twins[link.before] = &typedTokens[link.after];

    const auto tokenFrom = [&](size_t offset) {
        return std::ranges::lower_bound(madeTokens, offset, {}, &lua::Token::at) - madeTokens.begin();
    };
    std::vector<Span> spans;
    for (const Span span : made.literals) {
        Span& found = spans.emplace_back();
        // A literal can have several tokens, as `-1` has.
        const auto first = tokenFrom(span.at);
        const auto last = tokenFrom(span.at + span.size) - 1;
        if (last < first || !twins[first] || !twins[last] || twins[last] - twins[first] != last - first) continue;
        found = {twins[first]->at, twins[last]->at + twins[last]->text.size() - twins[first]->at};
    }
    return spans;
}

std::string codeWithoutValues(const Decompiled& made, const Script& script) {
    std::vector<bool> isValue(made.text.size());
    for (const Span span : made.literals) {
        for (size_t at = span.at; at < span.at + span.size; ++at) isValue[at] = true;
    }
    std::string code;
    for (const lua::Token& token : lua::tokenize(made.text)) {
        if (script.language == Language::Bytecode && !token.isCode()) continue;
        std::string kept(token.text);
        // A script of fixed size gives up blanks to make room for a longer value.
        if (script.fixedSize && token.type == lua::Token::Type::Space)
            std::erase_if(kept, [](char c) { return c == ' ' || c == '\t'; });
        if (!isValue[token.at] && !kept.empty()) code.append(kept) += '\0';
        if (isValue[token.at] && !code.ends_with('\1')) code += '\1';
    }
    return code;
}

std::optional<std::string> withChangedValues(std::string_view typed, const Decompiled& before,
                                             const Decompiled& after) {
    if (before.literals.size() != after.literals.size()) return std::nullopt;
    const std::vector<Span> spans = spansIn(typed, before);
    std::map<size_t, size_t> literalAt;
    for (size_t literal = 0; literal < spans.size(); ++literal) {
        if (spellingOf(before, literal) == spellingOf(after, literal)) continue;
        if (spans[literal].size == 0) return std::nullopt;
        literalAt[spans[literal].at] = literal;
    }
    std::string text;
    size_t done = 0;
    for (const auto& [at, literal] : literalAt) {
        text += typed.substr(done, at - done);
        // Two minus signs in a row would start a comment.
        if (text.ends_with('-') && spellingOf(after, literal).starts_with('-')) text += ' ';
        text += spellingOf(after, literal);
        done = at + spans[literal].size;
    }
    return text.append(typed.substr(done));
}

}  // namespace lupatch::gui
