#pragma once

#include "lzx/framing.h"
#include "lzx/token_decoder.h"

namespace lupatch::lzx {

/// Whether a spare byte follows an uncompressed block of odd size. Encoders differ, and the stream does not say.
enum class OddBlocks { Padded, Unpadded };

/// Follows the blocks of one stream through its frames.
class BlockReader {
public:
    BlockReader(uint32_t window, size_t plainSize, OddBlocks oddBlocks)
        : window_(window), unclaimed_(plainSize), oddBlocks_(oddBlocks) {}

    /// Appends the next frame's bytes to `plain`, which holds all earlier ones.
    void readFrame(const Frame& frame, Bytes& plain);

    bool metOddBlock() const { return metOddBlock_; }
    /// The file size that calls were translated with, or 0 if they were not.
    uint32_t translationSize() const { return translationSize_; }

private:
    void readBlockHeader(BitReader& bits);
    void readTrees(BitReader& bits);
    void readRecentOffsets(BitReader& bits);
    void skipPadByte(BitReader& bits);

    uint32_t window_;
    size_t unclaimed_;  ///< Plain bytes that no block header has covered yet.
    OddBlocks oddBlocks_;
    bool metOddBlock_ = false;
    bool padByteDue_ = false;
    uint32_t translationSize_ = 0;

    BlockType type_ = BlockType::Verbatim;
    size_t leftInBlock_ = 0;
    RecentOffsets recent_;
    std::array<uint8_t, kMostMainSymbols> mainLengths_{};
    std::array<uint8_t, kLengthSymbols> lengthLengths_{};
    TokenDecoder tokens_;
};

}  // namespace lupatch::lzx
