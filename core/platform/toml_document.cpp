#include "platform/toml_document.h"

#include <sstream>

#include "base/limits.h"
#include "base/text.h"
#include "platform/toml_parser.h"

namespace lupatch {
namespace {

/// TOML's own escapes for a per cent sign get `%!` behind them, so that the sign is not taken for the start of %XX.
std::string escapeToml(std::string_view text) {
    std::string escaped = escapeToAscii(withLineEnds(std::string(text), "\n"));
    for (const char* sign : {R"(\u0025)", R"(\U00000025)"})
        escaped = replaceAll(escaped, sign, fmt::format("{}%!", sign));
    return escaped;
}

std::string decimalAsWritten(const toml::node& node, const std::vector<std::string_view>& lines) {
    const toml::source_position start = node.source().begin;
    const std::string_view rest = lines.at(start.line - 1).substr(start.column - 1);
    return replaceAll(std::string(rest.substr(0, rest.find_first_of(" \t,]}#"))), "_", "");
}

/// `lines` are those that the parser was given.
Json jsonOfToml(const toml::node& node, const std::vector<std::string_view>& lines) {
    if (const toml::table* table = node.as_table()) {
        limits::require(table->size(), limits::kJsonKeys, "the number of keys in one table");
        Json object = Json::object();
        for (const auto& [key, value] : *table) object[unescapeToml(key.str())] = jsonOfToml(value, lines);
        return object;
    }
    if (const toml::array* array = node.as_array()) {
        Json list = Json::array();
        for (const toml::node& item : *array) list.push_back(jsonOfToml(item, lines));
        return list;
    }
    if (const auto text = node.value_exact<std::string>()) return unescapeToml(*text);
    if (const auto number = node.value_exact<int64_t>()) return *number;
    if (node.is_floating_point()) return decimalAsWritten(node, lines);
    if (const auto flag = node.value_exact<bool>()) return *flag;
    std::ostringstream text;
    node.visit([&](const auto& value) { text << value; });
    return text.str();
}

}  // namespace

toml::table parseEscapedToml(std::string_view text) {
    // toml++ limits the nesting of brackets, but not that of a key such as a.b.c, which it follows by recursion.
    for (const std::string_view line : splitLines(text))
        limits::require(std::ranges::count(line, '.'), limits::kNesting, "the number of dots in one line");
    try {
        return toml::parse(escapeToml(text));
    } catch (const toml::parse_error& error) {
        const std::vector<std::string_view> lines = splitLines(text);
        const size_t number = error.source().begin.line;
        const bool hasHardSpace =
            number - 1 < lines.size() && lines[number - 1].find("\u00A0") != std::string_view::npos;
        fail("line {}: {}{}", number, error.description(),
             hasHardSpace ? ". The line has a no-break space, which TOML does not take for a space" : "");
    }
}

std::string unescapeToml(std::string_view parsed) {
    return unescapeName(replaceAll(replaceAll(std::string(parsed), "%%!", "%25"), "%!", ""));
}

Json parseToml(std::string_view text) {
    limits::require(text.size(), limits::kCatalogBytes, "its size");
    const std::string escaped = escapeToml(text);
    return jsonOfToml(parseEscapedToml(text), splitLines(escaped));
}

std::string tomlString(std::string_view text) {
    // TOML's basic strings have JSON's escapes.
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace lupatch
