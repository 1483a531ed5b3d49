#include "lua/string_literal.h"

#include <fmt/format.h>

#include "base/text.h"

namespace lupatch::lua {
namespace {

/// Lua reads LF, CR, CRLF and LFCR in a string as one LF each.
std::string withLuaLineEnds(std::string_view text) {
    std::string result;
    for (size_t at = 0; at < text.size(); ++at) {
        const bool isLineEnd = text[at] == '\n' || text[at] == '\r';
        result += isLineEnd ? '\n' : text[at];
        if (isLineEnd && at + 1 < text.size() && text[at + 1] == (text[at] == '\n' ? '\r' : '\n')) ++at;
    }
    return result;
}

}  // namespace

std::string stringValue(std::string_view token) {
    const bool isLong = token.starts_with('[');
    const size_t quoteSize = isLong ? token.find('[', 1) + 1 : 1;
    if (token.size() < 2 * quoteSize) return {};
    const std::string text = withLuaLineEnds(token.substr(quoteSize, token.size() - 2 * quoteSize));
    if (isLong) return text.substr(text.starts_with('\n') ? 1 : 0);

    constexpr std::string_view kLetters = "abfnrtv";
    constexpr std::string_view kControls = "\a\b\f\n\r\t\v";
    std::string value;
    for (size_t at = 0; at < text.size();) {
        const char c = text[at++];
        if (c != '\\' || at == text.size()) {
            value += c;
        } else if (isDigit(text[at])) {
            int code = 0;
            for (const size_t end = at + 3; at < end && isDigit(text[at]); ++at) code = code * 10 + (text[at] - '0');
            value += static_cast<char>(code);
        } else {
            const size_t letter = kLetters.find(text[at]);
            value += letter == std::string_view::npos ? text[at] : kControls[letter];
            ++at;
        }
    }
    return value;
}

std::string oneLineString(std::string_view value, char quote) {
    std::string token(1, quote);
    for (const char c : value) {
        if (c == '\n') {
            token += "\\n";
        } else if (static_cast<unsigned char>(c) < ' ') {
            token += fmt::format("\\{:03}", static_cast<int>(c));
        } else {
            if (c == quote || c == '\\') token += '\\';
            token += c;
        }
    }
    return token + quote;
}

}  // namespace lupatch::lua
