#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace lupatch {

/// The game's Lua tells `2000` from `2000.0`, so every number carries its kind.
enum class Kind : uint8_t { Integer, Decimal };

std::string_view kindName(Kind kind);

class Number {
public:
    Number() = default;
    static Number integer(int64_t value) { return Number(value); }
    static Number decimal(double value) { return Number(value); }

    /// Reads a literal of Lua or JSON with an optional sign. Its spelling decides the kind.
    static std::optional<Number> parse(std::string_view text);

    Kind kind() const { return value_.index() == 0 ? Kind::Integer : Kind::Decimal; }
    double asDouble() const;
    /// None for a fraction, or a decimal beyond 64 bits.
    std::optional<int64_t> asInteger() const;
    /// The same amount in another kind; none where that kind cannot hold it.
    std::optional<Number> as(Kind wanted) const;
    bool isNegative() const;

    /// The shortest literal that reads back as this number, of this kind.
    std::string text() const;

    /// Same kind and same bits.
    bool operator==(const Number& other) const { return kind() == other.kind() && bits() == other.bits(); }
    bool sameAmount(const Number& other) const;
    uint64_t bits() const;
    static Number fromBits(Kind kind, uint64_t bits);

private:
    explicit Number(std::variant<int64_t, double> value) : value_(value) {}

    std::variant<int64_t, double> value_;
};

/// A figure for reading, not for storing: no exponent, and no ".0".
std::string plainFigure(double value);

}  // namespace lupatch
