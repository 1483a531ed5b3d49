#pragma once

#include <numeric>
#include <string>
#include <vector>

#include "platform/paths.h"

namespace lupatch::test {

/// LUPATCH_SEQUENCES seeds from LUPATCH_FIRST_SEQUENCE on; by default, the few that keep a test quick.
inline std::vector<int> sequenceSeeds(int quickCount) {
    const int count = std::stoi(environmentVariable("LUPATCH_SEQUENCES").value_or(std::to_string(quickCount)));
    std::vector<int> seeds(count);
    std::iota(seeds.begin(), seeds.end(), std::stoi(environmentVariable("LUPATCH_FIRST_SEQUENCE").value_or("0")));
    return seeds;
}

}  // namespace lupatch::test
