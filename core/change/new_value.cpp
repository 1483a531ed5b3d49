#include "change/new_value.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"
#include "lu/text_record.h"
#include "lua/string_literal.h"
#include "lua/words.h"

namespace lupatch {
namespace {

void requireKnownEscapes(std::string_view text) {
    constexpr int kLargestByte = 255;
    for (size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\', at + 2)) {
        const std::string digits(text.substr(at + 1, 3));
        const bool isByte = digits.size() == 3 && isAllDigits(digits) && std::stoi(digits) <= kLargestByte;
        if (isByte || std::string_view("nrt\"\\").find(text[at + 1]) != std::string_view::npos) continue;
        fail(R"(in {}, a backslash must come before n, r, t or a quote. Write \\ for the backslash itself)",
             printable(text));
    }
}

}  // namespace

std::string shownText(const Datum& value) {
    return ensureUtf8(value.text());
}

size_t quotedLength(std::string_view text) {
    if (!text.starts_with('"')) return 0;
    for (size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
        if (text[at] == '"') return at + 1;
    }
    return 0;
}

std::optional<std::string> unquote(std::string_view text) {
    if (text.empty() || quotedLength(text) != text.size()) return std::nullopt;
    requireKnownEscapes(text);
    return lua::stringValue(text);
}

NewValue::NewValue(std::string_view typed) : text_(trim(typed)), quoted_(unquote(text_)) {
    try {
        expression_.emplace(text_);
    } catch (const Error&) {
        // That is only a mistake if a number gets it, and `evaluate` says so then.
    }
}

NewValue NewValue::of(const Datum& value) {
    if (value.isNumber()) return Expression(value.number());
    return NewValue(value.type() == DatumType::Flag ? value.text() : lua::oneLineString(shownText(value)));
}

bool NewValue::suits(DatumType type) const {
    if (usesOriginal(type)) return true;
    if (type == DatumType::Number) return expression_.has_value();
    if (type == DatumType::Flag) return lowerCase(words()) == "true" || lowerCase(words()) == "false";
    return type != DatumType::Symbol || lua::isIdentifier(words());
}

bool NewValue::usesOriginal(DatumType type) const {
    if (type == DatumType::Number) return expression_ && expression_->usesOriginal();
    // "Original" is a word that a game may well show.
    const bool isWords = type == DatumType::String || type == DatumType::Text;
    return (isWords ? text_ : lowerCase(text_)) == "original";
}

Datum NewValue::evaluate(const Datum& old, const std::optional<Datum>& original, bool retype) const {
    const DatumType type = old.type();
    if (type == DatumType::Number) {
        const std::optional<Number> first = original ? std::optional(original->number()) : std::nullopt;
        return (expression_ ? *expression_ : Expression(text_)).evaluate(old.number(), first, retype);
    }
    if (usesOriginal(type)) {
        if (!original) fail("it has no original value");
        return *original;
    }
    if (!suits(type)) {
        fail("'{}' is no value for a {}. Write {}", printable(text_), typeName(type),
             type == DatumType::Flag ? "true or false" : "the name of a global, such as " + printable(old.text()));
    }
    if (!isUtf8(words())) fail("'{}' is not valid Unicode", printable(words()));
    if (type == DatumType::Text) lu::requireStorable(words());
    return {type, type == DatumType::Flag ? lowerCase(words()) : words()};
}

}  // namespace lupatch
