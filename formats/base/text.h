// String helpers that do not depend on the locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lupatch {

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

constexpr bool isWordStart(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

constexpr bool isWordPart(char c) {
    return isWordStart(c) || isDigit(c);
}

constexpr char lowerCase(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

bool isAllDigits(std::string_view text);
std::string lowerCase(std::string_view text);
std::string upperCase(std::string_view text);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replaceAll(std::string text, std::string_view from, std::string_view to);

/// Lines ended by LF, CRLF or CR, without their ends.
std::vector<std::string_view> splitLines(std::string_view text);

/// With each LF, CRLF or CR replaced by `end`.
std::string withLineEnds(std::string text, std::string_view end);

/// The first few items and how many more there are: "a, b, c and 4 more".
std::string listSome(const std::vector<std::string>& items, size_t most = 6);

/// "1 file", "2 files".
std::string counted(uint64_t count, std::string_view one, std::string_view many = {});

/// Whether `text` matches `pattern` in any letter case, where `*` stands for anything.
bool matchesPattern(std::string_view pattern, std::string_view text);

/// Orders runs of digits by their value, so that step 10 follows step 9.
bool naturalLess(std::string_view a, std::string_view b);

/// The last part of a path with either kind of slash, without its extension.
std::string_view stemOf(std::string_view path);

/// Whether a name from inside a file stays below the folder that it is relative to, on every system.
bool staysInside(std::string_view relativePath);

/// Windows opens a device in place of a file with such a name, whatever its extension.
bool isDeviceName(std::string_view name);

}  // namespace lupatch
