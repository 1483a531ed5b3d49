#pragma once

#include <array>
#include <string>
#include <utility>

#include "base/number.h"

namespace lupatch {

enum class DatumType : uint8_t {
    Number,
    /// `true` or `false`.
    Flag,
    /// A string of a script, as the bytes that the script gets when it runs.
    String,
    /// The name of a global that a script reads, such as `HIGH`.
    Symbol,
    /// Words that the game shows, in UTF-8.
    Text,
};

/// In the order of DatumType.
constexpr std::array<std::string_view, 5> kDatumTypeNames = {"number", "flag", "string", "symbol", "text"};

constexpr std::string_view typeName(DatumType type) {
    return kDatumTypeNames.at(static_cast<size_t>(type));
}

/// Anything that a value of a game can hold. A change never gives a value another type.
class Datum {
public:
    Datum() = default;
    /// Most values are numbers, so a Number stands wherever a Datum is wanted.
    Datum(Number number) : number_(number) {}
    Datum(DatumType type, std::string words) : type_(type), words_(std::move(words)) {}

    DatumType type() const { return type_; }
    bool isNumber() const { return type_ == DatumType::Number; }
    /// Zero for the other types.
    Number number() const { return number_; }
    /// As people type it: a number's literal, and all else bare.
    std::string text() const { return isNumber() ? number_.text() : words_; }

    bool operator==(const Datum&) const = default;
    /// The same, except that `2` and `2.0` count as equal.
    bool means(const Datum& other) const {
        return isNumber() && other.isNumber() ? number_.sameAmount(other.number_) : *this == other;
    }

private:
    DatumType type_ = DatumType::Number;
    Number number_;
    std::string words_;
};

}  // namespace lupatch
