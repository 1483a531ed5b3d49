#include "base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace lupatch {

bool isAllDigits(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, isDigit);
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = lowerCase(c);
    return lower;
}

std::string upperCase(std::string_view text) {
    std::string upper(text);
    for (char& c : upper) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    return upper;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
    constexpr std::string_view kBlank = " \t\r\n";
    for (size_t before = 0; before != text.size();) {
        before = text.size();
        text.remove_prefix(std::min(text.find_first_not_of(kBlank), text.size()));
        text = text.substr(0, text.find_last_not_of(kBlank) + 1);
        if (text.starts_with(kNoBreakSpace)) text.remove_prefix(kNoBreakSpace.size());
        if (text.ends_with(kNoBreakSpace)) text.remove_suffix(kNoBreakSpace.size());
    }
    return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find(separator, start), text.size());
        parts.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    return fmt::format("{}", fmt::join(parts, separator));
}

std::string replaceAll(std::string text, std::string_view from, std::string_view to) {
    std::string out;
    size_t done = 0;
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
        out.append(text, done, at - done).append(to);
        done = at + from.size();
    }
    if (done == 0) return text;
    out.append(text, done);
    return out;
}

std::vector<std::string_view> splitLines(std::string_view text) {
    std::vector<std::string_view> lines;
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(text.find_first_of("\r\n", start), text.size());
        lines.push_back(text.substr(start, end - start));
        start = end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
    }
    return lines;
}

std::string withLineEnds(std::string text, std::string_view end) {
    return replaceAll(replaceAll(replaceAll(std::move(text), "\r\n", "\n"), "\r", "\n"), "\n", end);
}

std::string listSome(const std::vector<std::string>& items, size_t most) {
    if (items.size() <= most) return join(items, ", ");
    const auto end = items.begin() + static_cast<ptrdiff_t>(most);
    return fmt::format("{} and {} more", fmt::join(items.begin(), end, ", "), items.size() - most);
}

std::string counted(uint64_t count, std::string_view one, std::string_view many) {
    if (count == 1) return fmt::format("1 {}", one);
    return many.empty() ? fmt::format("{} {}s", count, one) : fmt::format("{} {}", count, many);
}

bool matchesPattern(std::string_view pattern, std::string_view text) {
    size_t p = 0;
    size_t star = std::string_view::npos;
    size_t resume = 0;
    for (size_t t = 0; t < text.size();) {
        if (p < pattern.size() && pattern[p] == '*') {
            star = p++;
            resume = t;
        } else if (p < pattern.size() && lowerCase(pattern[p]) == lowerCase(text[t])) {
            ++p;
            ++t;
        } else if (star != std::string_view::npos) {
            p = star + 1;
            t = ++resume;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

bool naturalLess(std::string_view a, std::string_view b) {
    const auto digitsAt = [](std::string_view text) {
        return static_cast<size_t>(std::ranges::find_if_not(text, isDigit) - text.begin());
    };
    while (!a.empty() && !b.empty()) {
        size_t length = 1;
        if (isDigit(a[0]) && isDigit(b[0])) {
            length = digitsAt(a);
            if (length != digitsAt(b)) return length < digitsAt(b);
        }
        if (const int order = a.compare(0, length, b, 0, length)) return order < 0;
        a.remove_prefix(length);
        b.remove_prefix(length);
    }
    return a.size() < b.size();
}

std::string_view stemOf(std::string_view path) {
    const std::string_view name = path.substr(path.find_last_of("/\\") + 1);
    return name.substr(0, name.rfind('.'));
}

bool staysInside(std::string_view relativePath) {
    const std::string path = replaceAll(std::string(relativePath), "\\", "/");
    const bool absolute = path.starts_with('/') || (path.size() > 1 && path[1] == ':');
    if (path.empty() || absolute || path.find('\0') != std::string::npos) return false;
    return std::ranges::none_of(split(path, '/'), [](std::string_view part) { return part == ".."; });
}

bool isDeviceName(std::string_view name) {
    const std::string stem = lowerCase(trim(name.substr(0, name.find('.'))));
    if (stem.starts_with("com") || stem.starts_with("lpt")) {
        const std::string_view number = std::string_view(stem).substr(3);
        return (number.size() == 1 && isDigit(number[0])) || number == "¹" || number == "²" || number == "³";
    }
    return stem == "con" || stem == "prn" || stem == "aux" || stem == "nul" || stem == "conin$" || stem == "conout$";
}

}  // namespace lupatch
