// An encoder may make the operand after each E8 byte (the x86 call) absolute, so that calls to one function match.
// Matches copy the translated bytes, so this is undone only after decoding.
#include "lzx/call_translation.h"

#include "base/bytes.h"
#include "lzx/format.h"

namespace lupatch::lzx {
namespace {

constexpr uint8_t kCallOpcode = 0xE8;
constexpr size_t kOperandSize = 4;
// The format leaves alone the last ten bytes of each frame, and everything after the first GiB.
constexpr size_t kUntranslatedTail = 10;
constexpr size_t kTranslatedBytes = size_t{1} << 30;

void restoreOperand(std::span<uint8_t> operand, int64_t position, int64_t translationSize) {
    const int64_t target = static_cast<int32_t>(Reader(operand, "a call").u32le());
    if (target < -position || target >= translationSize) return;
    const auto relative = static_cast<uint32_t>(target >= 0 ? target - position : target + translationSize);
    for (size_t i = 0; i < kOperandSize; ++i) operand[i] = static_cast<uint8_t>(relative >> (8 * i));
}

}  // namespace

void restoreCalls(std::span<uint8_t> plain, uint32_t translationSize) {
    for (size_t start = 0; start < std::min(plain.size(), kTranslatedBytes); start += kFrameSize) {
        const size_t end = std::min(start + kFrameSize, plain.size());
        for (size_t at = start; at + kUntranslatedTail < end; ++at) {
            if (plain[at] != kCallOpcode) continue;
            restoreOperand(plain.subspan(at + 1, kOperandSize), static_cast<int64_t>(at),
                           static_cast<int32_t>(translationSize));
            at += kOperandSize;
        }
    }
}

}  // namespace lupatch::lzx
