// Tells a slip of the keyboard from another name.
#pragma once

#include <cstdint>
#include <string_view>

namespace lupatch::checks {

/// From the least telling to the most.
enum class Nearness : uint8_t {
    Far,
    /// One letter apart, in a way that real names often are: Get and Set, a digit, an axis, a plural, or a short name.
    Sibling,
    /// One letter is added, left out, replaced, or swapped with the next.
    Slip,
    OtherCase,
};

Nearness nearnessOf(std::string_view typed, std::string_view known);

/// Whether the known name is the typed one with more in front or behind, as COPCURLY is for CURLY.
Nearness nearnessAsPart(std::string_view typed, std::string_view known);

}  // namespace lupatch::checks
