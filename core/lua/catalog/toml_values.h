// Reads single values of a catalog's TOML, with errors that say what is expected.
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "lua/catalog/catalog.h"
#include "platform/document.h"
#include "platform/toml_parser.h"

namespace lupatch {

/// Runs `work`, and puts the node's line in front of any error.
template <class Work>
auto atLineOf(const toml::node& node, Work&& work) {
    return within(fmt::format("line {}", node.source().begin.line), work);
}

inline std::string tomlText(const toml::node& node, std::string_view key) {
    const auto text = node.value_exact<std::string>();
    if (!text || text->empty()) fail("'{}' should be some text in quotes", key);
    return unescapeToml(*text);
}

inline Range parseRange(const toml::node& node) {
    const toml::array* pair = node.as_array();
    const auto bound = [&](size_t i) { return pair && pair->size() == 2 ? (*pair)[i].value<double>() : std::nullopt; };
    if (!bound(0) || !bound(1) || !(*bound(0) <= *bound(1))) fail("'range' should be two numbers, as in [0, 500]");
    return {*bound(0), *bound(1)};
}

/// One text, or a list of them.
inline std::vector<std::string> tomlTexts(const toml::node& node, std::string_view key) {
    if (!node.is_array()) return {tomlText(node, key)};
    std::vector<std::string> texts;
    for (const toml::node& item : *node.as_array()) texts.push_back(tomlText(item, key));
    if (texts.empty()) fail("'{}' should not be an empty list", key);
    return texts;
}

}  // namespace lupatch
