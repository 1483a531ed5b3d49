#include "platform/toml_document.h"

#include <sstream>

#include "base/limits.h"
#include "base/text.h"
#include "platform/toml_parser.h"

namespace lupatch {
namespace {

Json jsonOfToml(const toml::node& node) {
    if (const toml::table* table = node.as_table()) {
        limits::require(table->size(), limits::kJsonKeys, "the number of keys in one table");
        Json object = Json::object();
        for (const auto& [key, value] : *table) object[unescapeName(key.str())] = jsonOfToml(value);
        return object;
    }
    if (const toml::array* array = node.as_array()) {
        Json list = Json::array();
        for (const toml::node& item : *array) list.push_back(jsonOfToml(item));
        return list;
    }
    if (const auto text = node.value_exact<std::string>()) return unescapeName(*text);
    if (const auto number = node.value_exact<int64_t>()) return *number;
    if (const auto number = node.value_exact<double>()) return *number;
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
        return toml::parse(escapeToAscii(withLineEnds(std::string(text), "\n")));
    } catch (const toml::parse_error& error) {
        fail("line {}: {}", error.source().begin.line, error.description());
    }
}

Json parseToml(std::string_view text) {
    limits::require(text.size(), limits::kCatalogBytes, "its size");
    return jsonOfToml(parseEscapedToml(text));
}

std::string tomlString(std::string_view text) {
    // TOML's basic strings have JSON's escapes.
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace lupatch
