// Blocks and frames divide the same bytes independently, so each step decodes up to whichever ends first. A frame
// must use exactly its stored bytes; with no checksum in the format, that is the strongest test of a reading.
#include "lzx/block_reader.h"

#include "lzx/match_copy.h"
#include "lzx/tree_coding.h"

namespace lupatch::lzx {

void BlockReader::readFrame(const Frame& frame, Bytes& plain) {
    BitReader bits(frame.stored);
    if (plain.empty() && bits.read(1) != 0) translationSize_ = bits.read(32);

    size_t at = plain.size();
    const size_t end = at + frame.plainSize;
    plain.resize(end + kCopySlack);
    while (at < end) {
        if (leftInBlock_ == 0) readBlockHeader(bits);
        const size_t count = std::min(leftInBlock_, end - at);
        if (type_ == BlockType::Uncompressed) {
            std::copy_n(bits.takeBytes(count).data(), count, &plain[at]);
        } else {
            tokens_.decode(bits, recent_, plain.data(), at, at + count);
        }
        at += count;
        leftInBlock_ -= count;
    }
    plain.resize(end);

    // When a block ends with its frame, the pad byte may be on either side of the boundary.
    if (leftInBlock_ == 0 && !bits.rest().empty()) skipPadByte(bits);
    if (!bits.rest().empty()) fail("{} of its {} stored bytes are left over", bits.rest().size(), frame.stored.size());
}

void BlockReader::readBlockHeader(BitReader& bits) {
    skipPadByte(bits);
    const uint32_t type = bits.read(kBlockTypeBits);
    type_ = static_cast<BlockType>(type);
    if (type_ < BlockType::Verbatim || type_ > BlockType::Uncompressed) fail("block type {} is not 1, 2 or 3", type);
    leftInBlock_ = bits.read(kBlockSizeBits);
    if (leftInBlock_ > unclaimed_) fail("a block claims {} bytes, but only {} are left", leftInBlock_, unclaimed_);
    unclaimed_ -= leftInBlock_;

    if (type_ != BlockType::Uncompressed) {
        readTrees(bits);
        return;
    }
    bits.read(1);  // the padding before the bytes is 1 to 16 bits, never none
    readRecentOffsets(bits);
    if (leftInBlock_ % 2 != 0) {
        metOddBlock_ = true;
        padByteDue_ = oddBlocks_ == OddBlocks::Padded;
    }
}

void BlockReader::readTrees(BitReader& bits) {
    std::array<uint8_t, kAlignedSymbols> alignedLengths{};
    const std::span<uint8_t> aligned(alignedLengths.data(), type_ == BlockType::Aligned ? kAlignedSymbols : 0);
    for (uint8_t& length : aligned) length = static_cast<uint8_t>(bits.read(kAlignedLengthBits));

    const std::span<uint8_t> main(mainLengths_.data(), mainSymbolsOf(window_));
    readCodeLengths(bits, main.first(kLiterals));
    readCodeLengths(bits, main.subspan(kLiterals));
    readCodeLengths(bits, lengthLengths_);
    tokens_.setTrees(main, lengthLengths_, aligned);
}

void BlockReader::readRecentOffsets(BitReader& bits) {
    Reader reader(bits.takeBytes(sizeof recent_.offsets), "an uncompressed block");
    for (uint32_t& offset : recent_.offsets) {
        offset = reader.u32le();
        // Slots cannot express an offset outside the window, so this is the only place to check for one.
        if (offset == 0 || offset > window_) fail("offset {} is outside the window of {} bytes", offset, window_);
    }
}

void BlockReader::skipPadByte(BitReader& bits) {
    if (std::exchange(padByteDue_, false)) bits.takeBytes(1);
}

}  // namespace lupatch::lzx
