#pragma once

#include <string>
#include <string_view>

#include "base/stream.h"

namespace lupatch {

/// The game's hash of a name: CRC-32 of its lower-case form.
uint32_t nameHash(std::string_view name);

/// Identifies content: XXH3-128, as 32 hexadecimal digits.
using Digest = std::string;

Digest digestOf(ByteView bytes);
Digest digestOf(const ByteSource& source);
/// XXH3-64, for where many small things are told apart.
uint64_t shortHashOf(ByteView bytes);
bool isDigest(std::string_view text);

}  // namespace lupatch
