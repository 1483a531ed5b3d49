// The 16-bit floating-point numbers of IEEE 754, in which meshes keep some of their values.
#pragma once

#include <cstdint>

namespace lupatch::mesh {

constexpr double kLargestHalf = 65504;

/// The nearest half, and the even one of two that are equally near. The value is within ±kLargestHalf.
uint16_t halfOf(double value);
double valueOfHalf(uint16_t half);

}  // namespace lupatch::mesh
