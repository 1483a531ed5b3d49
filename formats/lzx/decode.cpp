// Decoding checks the frame headers, allocates what they add up to, and reads the frames in order. A stream that fails
// after an odd uncompressed block is read once more, without the pad byte that cabinets put there.
#include "base/error.h"
#include "lzx/block_reader.h"
#include "lzx/call_translation.h"
#include "lzx/framing.h"
#include "lzx/lzx.h"
#include "lzx/match_copy.h"

namespace lupatch::lzx {
namespace {

Bytes decodeFrames(const std::vector<Frame>& frames, BlockReader& reader) {
    if (frames.empty()) return {};
    Bytes plain;
    // Growing into this a frame at a time clears each part just before it is filled, while it is in the cache.
    plain.reserve((frames.size() - 1) * kFrameSize + frames.back().plainSize + kCopySlack);
    for (size_t i = 0; i < frames.size(); ++i) {
        try {
            reader.readFrame(frames[i], plain);
        } catch (const Error& error) {
            fail("LZX frame {} is damaged: {}", i + 1, error.what());
        }
    }
    if (reader.translationSize() != 0) restoreCalls(plain, reader.translationSize());
    return plain;
}

}  // namespace

Bytes decode(ByteView stream, uint32_t window, size_t plainSize, size_t wanted) {
    checkWindow(window);
    const std::vector<Frame> frames = splitFrames(stream, plainSize, wanted);
    BlockReader padded(window, plainSize, OddBlocks::Padded);
    try {
        return decodeFrames(frames, padded);
    } catch (const Error& paddedError) {
        if (!padded.metOddBlock()) throw;
        BlockReader unpadded(window, plainSize, OddBlocks::Unpadded);
        try {
            return decodeFrames(frames, unpadded);
        } catch (const Error& unpaddedError) {
            fail("{} (read without a pad byte after odd blocks, {})", paddedError.what(), unpaddedError.what());
        }
    }
}

}  // namespace lupatch::lzx
