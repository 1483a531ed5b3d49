// The targets for disc images and packages.
#pragma once

#include "fuzz/targets.h"

namespace lupatch::test {

/// The input starts at sector 32, since all before it is unused.
void fuzzDisc(ByteView input);
std::vector<Bytes> discSeeds();

/// The input's hashes are put right first, or no change to a block would get past them.
void fuzzPackage(ByteView input);
std::vector<Bytes> packageSeeds();

}  // namespace lupatch::test
