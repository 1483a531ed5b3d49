// One entry for each parser of untrusted bytes. scripts/fuzz.sh drives them with libFuzzer.
#pragma once

#include <vector>

#include "base/bytes.h"

namespace lupatch::test {

struct FuzzTarget {
    std::string_view name;
    /// Raises an Error for input that is refused, and std::logic_error where a property does not hold.
    void (*run)(ByteView input);
    /// Valid inputs to start from.
    std::vector<Bytes> (*seeds)();
};

const std::vector<FuzzTarget>& fuzzTargets();

}  // namespace lupatch::test
