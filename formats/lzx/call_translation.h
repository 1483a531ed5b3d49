#pragma once

#include <cstdint>
#include <span>

namespace lupatch::lzx {

/// Undoes E8 translation in the decoded frames of a stream, from its first.
void restoreCalls(std::span<uint8_t> plain, uint32_t translationSize);

}  // namespace lupatch::lzx
