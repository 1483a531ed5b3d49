// Writes each block's header, trees and tokens, and closes a frame whenever the tokens reach its end.
#include "lzx/block_writer.h"

#include "lzx/framing.h"
#include "lzx/huffman_code.h"

namespace lupatch::lzx {
namespace {

class TokenCoder {
public:
    explicit TokenCoder(const BlockPlan& plan)
        : main_(assignCodewords(plan.lengths.main)), length_(assignCodewords(plan.lengths.length)) {
        if (plan.type == BlockType::Aligned) aligned_ = assignCodewords(plan.lengths.aligned);
    }

    void put(BitWriter& bits, Token token) const {
        if (token.isLiteral()) {
            bits.put(main_[token.byte()]);
            return;
        }
        const uint32_t slot = slotOf(token.offsetCode());
        bits.put(main_[matchSymbolOf(slot, token.length())]);
        if (token.length() >= kShortestLongMatch) bits.put(length_[token.length() - kShortestLongMatch]);

        const unsigned extraBits = extraBitsOf(slot);
        const uint32_t extra = token.offsetCode() % (1U << extraBits);
        if (!aligned_.empty() && extraBits >= kAlignedBits) {
            const Codeword low = aligned_[extra % kAlignedSymbols];
            bits.put(extra >> kAlignedBits << low.length | low.bits, extraBits - kAlignedBits + low.length);
        } else {
            bits.put(extra, extraBits);
        }
    }

private:
    std::vector<Codeword> main_;
    std::vector<Codeword> length_;
    std::vector<Codeword> aligned_;
};

}  // namespace

BlockWriter::BlockWriter(ByteView plain, uint32_t window) : plain_(plain), window_(window) {
    bits_.put(0, 1);  // no E8 translation: the games hold no x86 code
}

void BlockWriter::write(TokenView tokens, const BlockPlan& plan, const RecentOffsets& recent) {
    bits_.put(static_cast<uint32_t>(plan.type), kBlockTypeBits);
    bits_.put(plan.plainSize, kBlockSizeBits);
    if (plan.type == BlockType::Uncompressed) {
        writeUncompressed(plan.plainSize, recent);
    } else {
        writeCompressed(tokens, plan);
    }
}

Bytes BlockWriter::finish() {
    appendTerminator(stream_);
    return std::move(stream_);
}

void BlockWriter::writeCompressed(TokenView tokens, const BlockPlan& plan) {
    if (plan.type == BlockType::Aligned) {
        for (const uint8_t length : plan.lengths.aligned) bits_.put(length, kAlignedLengthBits);
    }
    for (const CodeLengthChange& change : treeChanges(lengths_, plan.lengths, window_)) change.write(bits_);
    lengths_ = plan.lengths;

    const TokenCoder coder(plan);
    for (const Token token : tokens) {
        coder.put(bits_, token);
        position_ += token.length();
        if (position_ == frameEnd()) closeFrame();
    }
}

void BlockWriter::writeUncompressed(size_t size, const RecentOffsets& recent) {
    bits_.put(0, 1);  // the padding before the bytes is 1 to 16 bits, never none
    // Later tokens count on the offsets that the dropped ones would have left.
    Bytes offsets;
    for (const uint32_t offset : recent.offsets) appendU32le(offsets, offset);
    bits_.putBytes(offsets);

    for (const size_t end = position_ + size; position_ < end;) {
        const size_t count = std::min(end, frameEnd()) - position_;
        bits_.putBytes(plain_.subspan(position_, count));
        position_ += count;
        if (position_ == frameEnd()) closeFrame();
    }
}

void BlockWriter::closeFrame() {
    appendFrame(stream_, {bits_.finish(), position_ - frameStart_}, position_ == plain_.size());
    frameStart_ = position_;
}

}  // namespace lupatch::lzx
