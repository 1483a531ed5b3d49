// Cuts Lua 5.1 source into tokens. It accepts any bytes: judging the syntax is the Lua library's job.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/number.h"

namespace lupatch::lua {

struct Token {
    enum class Type : uint8_t { Space, Comment, Name, Keyword, Number, String, Symbol };

    Type type = Type::Space;
    std::string_view text;
    size_t at = 0;
    uint32_t line = 1;

    bool isCode() const { return type != Type::Space && type != Type::Comment; }
};

/// Every byte is in exactly one token. A byte order mark and a first line with `#` count as comments.
std::vector<Token> tokenize(std::string_view source);

/// Raises an Error if the source has too many bytes, tokens or lines for a script. It allocates nothing.
void requireScriptSize(std::string_view source);

/// Without spaces and comments.
std::vector<Token> codeTokens(std::string_view source);

/// The length of the byte order mark and the first line with `#`, which the Lua library must not see.
size_t preambleSize(std::string_view source);

/// A minus after such a token is binary.
bool endsAnOperand(const Token& token);

bool isKeyword(std::string_view word);
bool isIdentifier(std::string_view word);

/// A number in source text, with its unary minus.
struct SourceLiteral {
    static constexpr size_t kNoMinus = SIZE_MAX;

    size_t minusAt = kNoMinus;
    size_t digitsAt = 0;
    size_t end = 0;
    uint32_t line = 1;
    Number value;
    /// `^` binds tighter than a minus, so a negative base needs brackets.
    bool isBaseOfPower = false;
    /// From a comment of the form --[[HASH:"Machete":0xac32dc3b]] just before the number.
    std::string hashName;

    bool hasMinus() const { return minusAt != kNoMinus; }
    std::string spelling(std::string_view source) const;
};

std::vector<SourceLiteral> findLiterals(std::string_view source);

}  // namespace lupatch::lua
