#include "mesh/half_float.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace lupatch::mesh {
namespace {

constexpr int kHalfSignBit = 0x8000;
constexpr int kHalfFractionBits = 10;
constexpr int kLeastHalfExponent = -14;

}  // namespace

uint16_t halfOf(double value) {
    const double size = std::abs(value);
    const int exponent = size == 0 ? kLeastHalfExponent : std::max(std::ilogb(size), kLeastHalfExponent);
    const auto significand = static_cast<int>(std::nearbyint(std::ldexp(size, kHalfFractionBits - exponent)));
    // The significand's leading one is added into the exponent's field. That also covers the smallest numbers,
    // which have none, and rounding up to the next power of two.
    const int bits = ((exponent - kLeastHalfExponent) << kHalfFractionBits) + significand;
    return static_cast<uint16_t>(std::signbit(value) ? bits | kHalfSignBit : bits);
}

double valueOfHalf(uint16_t half) {
    constexpr int kLeadingOne = 1 << kHalfFractionBits;
    const int field = half >> kHalfFractionBits & 31;
    const int fraction = half % kLeadingOne;
    if (field == 31) return std::numeric_limits<double>::quiet_NaN();
    const double size = std::ldexp(field == 0 ? fraction : kLeadingOne + fraction,
                                   std::max(field - 1, 0) + kLeastHalfExponent - kHalfFractionBits);
    return (half & kHalfSignBit) != 0 ? -size : size;
}

}  // namespace lupatch::mesh
