// Writes one frame as 16-bit little-endian words, each from its top bit.
//
// Every put stores the whole 64-bit buffer and steps over the words that are full, which avoids a branch on how many.
#pragma once

#include "base/bytes.h"
#include "lzx/words.h"

namespace lupatch::lzx {

struct Codeword {
    uint16_t bits = 0;
    uint16_t length = 0;
};

class BitWriter {
public:
    /// Appends `value`, which fits in `count` bits, at most 48.
    LUPATCH_LZX_INLINE void put(uint64_t value, unsigned count) {
        if (size_ + sizeof buffer_ > bytes_.size()) bytes_.resize(2 * size_ + sizeof buffer_);
        const uint64_t buffer = buffer_ << count | value;
        const unsigned pending = pending_ + count;
        uint8_t* const at = &bytes_[size_];
        buffer_ = buffer;
        size_ += pending / 16 * 2;
        pending_ = pending % 16;
        storeLittle64(at, reverseWords(buffer << 1 << (63 - pending)));
    }

    LUPATCH_LZX_INLINE void put(Codeword codeword) { put(codeword.bits, codeword.length); }

    void padToWord() { put(0, (16 - pending_) % 16); }

    /// Appends whole bytes after padding.
    void putBytes(ByteView bytes) {
        padToWord();
        bytes_.resize(size_);
        append(bytes_, bytes);
        size_ = bytes_.size();
    }

    /// Pads, and hands over everything written. The view lasts until the next put, which starts afresh.
    ByteView finish() {
        padToWord();
        const ByteView written(bytes_.data(), size_);
        size_ = 0;
        return written;
    }

private:
    Bytes bytes_;
    size_t size_ = 0;
    uint64_t buffer_ = 0;  ///< The last bit is the lowest.
    unsigned pending_ = 0;
};

}  // namespace lupatch::lzx
