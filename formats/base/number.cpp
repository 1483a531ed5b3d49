#include "base/number.h"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/text.h"

namespace lupatch {
namespace {

std::string shortestDigits(double value, std::chars_format format) {
    std::array<char, 400> buffer{};  // the longest double in fixed notation has 327 characters
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format).ptr};
}

/// For digits that no double can hold: whether that is because they are too close to zero.
bool isTooSmall(std::string_view text, bool hexadecimal) {
    const size_t letter = std::min(text.find_first_of(hexadecimal ? "pP" : "eE"), text.size());
    const std::string_view digits = text.substr(0, letter);
    const double placesBeforePoint = static_cast<double>(std::min(digits.find('.'), digits.size())) -
                                     static_cast<double>(digits.find_first_not_of("0."));
    const double exponent = letter == text.size() ? 0 : Number::parse(text.substr(letter + 1)).value().asDouble();
    // A hexadecimal digit is four of the powers of two that its exponent counts.
    return placesBeforePoint * (hexadecimal ? 4 : 1) + exponent < 0;
}

}  // namespace

std::string_view kindName(Kind kind) {
    return kind == Kind::Integer ? "integer" : "decimal";
}

std::optional<Number> Number::parse(std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    if (text.empty() || !(isDigit(text[0]) || text[0] == '.')) return std::nullopt;
    if (hexadecimal) text.remove_prefix(2);
    if (text.empty() || text[0] == '-') return std::nullopt;
    const char* end = text.data() + text.size();

    uint64_t magnitude = 0;
    const auto whole = std::from_chars(text.data(), end, magnitude, hexadecimal ? 16 : 10);
    const uint64_t largest = uint64_t{std::numeric_limits<int64_t>::max()} + (negative ? 1 : 0);
    // In the game's Lua, hexadecimal digits give an integer's bits, so 0xFFFFFFFFFFFFFFFF is -1.
    if (whole.ptr == end && whole.ec == std::errc() && (magnitude <= largest || hexadecimal)) {
        return integer(static_cast<int64_t>(negative ? 0 - magnitude : magnitude));
    }

    double value = 0;
    const auto real =
        std::from_chars(text.data(), end, value, hexadecimal ? std::chars_format::hex : std::chars_format::general);
    if (real.ptr != end || real.ec == std::errc::invalid_argument) return std::nullopt;
    if (real.ec == std::errc::result_out_of_range) {
        value = isTooSmall(text, hexadecimal) ? 0 : std::numeric_limits<double>::infinity();
    }
    return decimal(negative ? -value : value);
}

double Number::asDouble() const {
    return std::visit([](auto value) { return static_cast<double>(value); }, value_);
}

std::optional<int64_t> Number::asInteger() const {
    if (kind() == Kind::Integer) return std::get<int64_t>(value_);
    const double value = asDouble();
    if (value != std::floor(value) || value < -0x1p63 || value >= 0x1p63) return std::nullopt;
    return static_cast<int64_t>(value);
}

std::optional<Number> Number::as(Kind wanted) const {
    if (wanted == kind()) return *this;
    if (wanted == Kind::Decimal) return decimal(asDouble());
    const auto whole = asInteger();
    return whole ? std::optional(integer(*whole)) : std::nullopt;
}

bool Number::isNegative() const {
    return std::signbit(asDouble());
}

std::string Number::text() const {
    if (kind() == Kind::Integer) return std::to_string(std::get<int64_t>(value_));
    const double value = asDouble();
    if (std::isnan(value)) return "nan";
    if (std::isinf(value)) return value < 0 ? "-1e999" : "1e999";
    const bool moderate = value == 0 || (std::abs(value) >= 1e-9 && std::abs(value) < 1e16);
    std::string digits = shortestDigits(value, moderate ? std::chars_format::fixed : std::chars_format::scientific);
    if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
    return digits;
}

bool Number::sameAmount(const Number& other) const {
    if (*this == other) return true;
    return asInteger() ? asInteger() == other.asInteger() : asDouble() == other.asDouble();
}

uint64_t Number::bits() const {
    return std::visit([](auto value) { return std::bit_cast<uint64_t>(value); }, value_);
}

Number Number::fromBits(Kind kind, uint64_t bits) {
    return kind == Kind::Integer ? integer(std::bit_cast<int64_t>(bits)) : decimal(std::bit_cast<double>(bits));
}

std::string plainFigure(double value) {
    return shortestDigits(value, std::chars_format::fixed);
}

}  // namespace lupatch
