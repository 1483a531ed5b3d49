#include "lua/lexer.h"

#include <algorithm>
#include <array>

#include <utility>
#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

namespace lupatch::lua {
namespace {

bool isWhiteSpace(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

class Scanner {
public:
    explicit Scanner(std::string_view source) : source_(source) {}

    /// The type and the end of the token that starts at `at`.
    std::pair<Token::Type, size_t> scan(size_t at) const {
        const char c = source_[at];
        if (isWhiteSpace(c)) {
            while (isWhiteSpace(peek(at))) ++at;
            return {Token::Type::Space, at};
        }
        if (c == '-' && peek(at + 1) == '-') {
            const size_t end = longBracketEnd(at + 2);
            return {Token::Type::Comment, end != 0 ? end : bounded(source_.find_first_of("\r\n", at))};
        }
        if (isDigit(c) || (c == '.' && isDigit(peek(at + 1)))) return {Token::Type::Number, numberEnd(at)};
        if (isWordStart(c)) {
            const size_t end = wordEnd(at);
            return {isKeyword(source_.substr(at, end - at)) ? Token::Type::Keyword : Token::Type::Name, end};
        }
        if (c == '"' || c == '\'') return {Token::Type::String, quoteEnd(at)};
        if (const size_t end = longBracketEnd(at)) return {Token::Type::String, end};
        if (c == '.' && peek(at + 1) == '.') return {Token::Type::Symbol, at + (peek(at + 2) == '.' ? 3 : 2)};
        const bool isComparison = peek(at + 1) == '=' && (c == '=' || c == '~' || c == '<' || c == '>');
        return {Token::Type::Symbol, at + (isComparison ? 2 : 1)};
    }

private:
    char peek(size_t at) const { return at < source_.size() ? source_[at] : '\0'; }
    size_t bounded(size_t at) const { return std::min(at, source_.size()); }

    size_t wordEnd(size_t at) const {
        while (isWordPart(peek(at))) ++at;
        return at;
    }

    size_t numberEnd(size_t at) const {
        while (isDigit(peek(at)) || peek(at) == '.') ++at;
        if (lowerCase(peek(at)) == 'e') at += peek(at + 1) == '+' || peek(at + 1) == '-' ? 2 : 1;
        return wordEnd(at);
    }

    size_t quoteEnd(size_t at) const {
        const char quote = source_[at++];
        while (at < source_.size() && source_[at] != quote) at += source_[at] == '\\' ? 2 : 1;
        return bounded(at + 1);
    }

    /// Zero where no long bracket opens at `at`.
    size_t longBracketEnd(size_t at) const {
        if (peek(at) != '[') return 0;
        const size_t second = bounded(source_.find_first_not_of('=', at + 1));
        if (peek(second) != '[') return 0;
        const std::string closing = "]" + std::string(second - at - 1, '=') + "]";
        return bounded(bounded(source_.find(closing, second)) + closing.size());
    }

    std::string_view source_;
};

/// Lua counts CRLF and LFCR as one line end each.
uint32_t countLineEnds(std::string_view text) {
    uint32_t count = 0;
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\n' && text[i] != '\r') continue;
        ++count;
        if (i + 1 < text.size() && text[i + 1] == (text[i] == '\n' ? '\r' : '\n')) ++i;
    }
    return count;
}

template <class Take>
void forEachToken(std::string_view source, const Take& take) {
    size_t at = preambleSize(source);
    if (at != 0) take({Token::Type::Comment, source.substr(0, at), 0, 1});
    const Scanner scanner(source);
    for (uint32_t line = 1; at < source.size();) {
        const auto [type, end] = scanner.scan(at);
        const Token token{type, source.substr(at, end - at), at, line};
        take(token);
        if (!token.isCode() || type == Token::Type::String) line += countLineEnds(token.text);
        at = end;
    }
}

std::string hashNameIn(std::string_view comment) {
    constexpr std::string_view kOpening = "--[[HASH:\"";
    if (!comment.starts_with(kOpening)) return {};
    comment.remove_prefix(kOpening.size());
    return std::string(comment.substr(0, comment.find('"')));
}

}  // namespace

bool endsAnOperand(const Token& token) {
    constexpr std::array<std::string_view, 8> kEndings = {")", "]", "}", "...", "nil", "true", "false", "end"};
    if (token.type != Token::Type::Symbol && token.type != Token::Type::Keyword) return true;
    return std::ranges::find(kEndings, token.text) != kEndings.end();
}

bool isKeyword(std::string_view word) {
    constexpr std::array<std::string_view, 21> kKeywords = {
        "and",   "break", "do",  "else", "elseif", "end",    "false", "for",  "function", "if",   "in",
        "local", "nil",   "not", "or",   "repeat", "return", "then",  "true", "until",    "while"};
    const auto isIt = [&](std::string_view keyword) {
        return keyword.size() == word.size() && keyword[0] == word[0] && keyword == word;
    };
    return std::ranges::any_of(kKeywords, isIt);
}

bool isIdentifier(std::string_view word) {
    return !word.empty() && isWordStart(word[0]) && std::ranges::all_of(word, isWordPart) && !isKeyword(word);
}

size_t preambleSize(std::string_view source) {
    const size_t mark = source.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    return source.substr(mark).starts_with('#') ? std::min(source.find_first_of("\r\n"), source.size()) : mark;
}

std::vector<Token> tokenize(std::string_view source) {
    std::vector<Token> tokens;
    // A list that grows is copied again and again, which for a long script costs more than cutting it up.
    tokens.reserve(std::min<size_t>(source.size() / 2, 2 * limits::kScriptTokens));
    forEachToken(source, [&](const Token& token) { tokens.push_back(token); });
    return tokens;
}

void requireScriptSize(std::string_view source) {
    limits::require(source.size(), limits::kSourceBytes, "the script's size");
    if (source.size() <= std::min(limits::kScriptTokens, limits::kScriptLines)) return;
    limits::require(countLineEnds(source), limits::kScriptLines, "the number of the script's lines");
    const Scanner scanner(source);
    uint64_t tokens = 0;
    for (size_t at = preambleSize(source); at < source.size();) {
        const auto [type, end] = scanner.scan(at);
        tokens += type == Token::Type::Space ? 0 : 1;
        at = end;
    }
    limits::require(tokens, limits::kScriptTokens, "the number of the script's words, symbols and comments");
}

std::vector<Token> codeTokens(std::string_view source) {
    std::vector<Token> tokens;
    tokens.reserve(std::min<size_t>(source.size() / 3, limits::kScriptTokens));
    forEachToken(source, [&](const Token& token) {
        if (token.isCode()) tokens.push_back(token);
    });
    return tokens;
}

std::string SourceLiteral::spelling(std::string_view source) const {
    return (hasMinus() ? "-" : "") + std::string(source.substr(digitsAt, end - digitsAt));
}

std::vector<SourceLiteral> findLiterals(std::string_view source) {
    std::vector<SourceLiteral> literals;
    // The last two tokens of code, and the last of any kind but a space.
    Token last;
    Token beforeLast;
    Token nearest;
    forEachToken(source, [&](const Token& token) {
        if (token.type == Token::Type::Number) {
            SourceLiteral literal{.digitsAt = token.at, .end = token.at + token.text.size(), .line = token.line};
            if (last.text == "-" && (!beforeLast.isCode() || !endsAnOperand(beforeLast))) literal.minusAt = last.at;
            if (nearest.type == Token::Type::Comment) literal.hashName = hashNameIn(nearest.text);
            literals.push_back(std::move(literal));
        } else if (last.type == Token::Type::Number && token.text == "^") {
            literals.back().isBaseOfPower = true;
            literals.back().minusAt = SourceLiteral::kNoMinus;
        }
        if (token.type != Token::Type::Space) nearest = token;
        if (token.isCode()) beforeLast = std::exchange(last, token);
    });
    for (SourceLiteral& literal : literals) {
        const auto value = Number::parse(literal.spelling(source));
        if (!value)
            fail("line {}: '{}' is not a number", literal.line,
                 source.substr(literal.digitsAt, literal.end - literal.digitsAt));
        literal.value = *value;
    }
    return literals;
}

}  // namespace lupatch::lua
