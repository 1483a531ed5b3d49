// What two sequences have in common, in bounded time.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace lupatch::patch {

/// A position in each of two sequences.
struct Link {
    size_t before;
    size_t after;
};

/// The longest run of these links that rises on both sides. They must be sorted by one side, with no position twice.
std::vector<Link> longestRisingRun(const std::vector<Link>& links);

/// Links equal items, in order. It finds the most links unless the sequences are long and differ nearly everywhere.
std::vector<Link> commonItems(std::span<const uint64_t> before, std::span<const uint64_t> after);

}  // namespace lupatch::patch
