// The hashes that other tools' formats name. lupatch's own digests are in hash.h.
#pragma once

#include <array>
#include <string>

#include "base/bytes.h"

namespace lupatch {

using Sha1 = std::array<uint8_t, 20>;
using Sha256 = std::array<uint8_t, 32>;

Sha1 sha1Of(ByteView bytes);
Sha256 sha256Of(ByteView bytes);

/// In lower case.
std::string hexOf(ByteView bytes);

}  // namespace lupatch
