#include "lua/catalog/name_template.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/text.h"

namespace lupatch {
namespace {

NameTemplate::Placeholder parsePlaceholder(std::string_view text) {
    using Type = NameTemplate::Placeholder::Type;
    static const std::map<std::string_view, Type> kTypes = {
        {"script", Type::Script}, {"function", Type::Function}, {"call", Type::Call},         {"field", Type::Field},
        {"object", Type::Object}, {"n", Type::Count},           {"position", Type::Position}, {"key", Type::FirstName}};
    const std::string_view word = text.substr(0, text.find(':'));
    NameTemplate::Placeholder placeholder;
    if (word.size() < text.size()) {
        placeholder.pattern = text.substr(word.size() + 1);
        if (std::ranges::count(placeholder.pattern, '*') != 1) fail("the pattern in {{{}}} needs exactly one *", text);
    }
    if (const auto type = kTypes.find(word); type != kTypes.end()) {
        placeholder.type = type->second;
    } else if (word.starts_with("arg") && isAllDigits(word.substr(3)) && word.size() < 7 && word[3] != '0') {
        placeholder.type = Type::Argument;
        placeholder.argument = std::stoi(std::string(word.substr(3)));
    } else {
        fail(
            "{{{}}} is no placeholder; expected script, function, call, field, object, n, position, key or arg1, "
            "arg2...",
            word);
    }
    return placeholder;
}

}  // namespace

NameTemplate::NameTemplate(std::string_view text) {
    for (size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
        const size_t close = text.find('}', open);
        if (close == std::string_view::npos) fail("a {{ has no }}");
        texts_.emplace_back(text.substr(0, open));
        placeholders_.push_back(parsePlaceholder(text.substr(open + 1, close - open - 1)));
        text.remove_prefix(close + 1);
    }
    texts_.emplace_back(text);
}

std::string NameTemplate::Placeholder::shorten(std::string_view identifier) const {
    if (identifier.size() < pattern.size() || pattern.empty() || !matchesPattern(pattern, identifier)) {
        return std::string(identifier);
    }
    return std::string(identifier.substr(pattern.find('*'), identifier.size() - (pattern.size() - 1)));
}

std::string NameTemplate::fill(const std::function<std::string(const Placeholder&)>& textFor) const {
    std::string text;
    for (size_t i = 0; i < texts_.size(); ++i) {
        text += texts_[i];
        if (i < placeholders_.size()) text += textFor(placeholders_[i]);
    }
    return text;
}

}  // namespace lupatch
