// Code lengths are sent with a small code of their own, the pretree. Its symbols 0 to 16 say how far a length has
// fallen since the previous block, modulo 17. The other three start runs: two of zeros, one of the length that follows.
#include "lzx/tree_coding.h"

#include "lzx/huffman_code.h"
#include "lzx/huffman_decoder.h"

namespace lupatch::lzx {
namespace {

constexpr unsigned kPretreeLengthBits = 4;
constexpr unsigned kPretreeTableBits = 7;  // 20 symbols seldom need more
constexpr uint32_t kLengthModulus = kLongestCode + 1;

struct RunKind {
    uint8_t symbol;
    uint8_t extraBits;
    size_t shortest;

    constexpr size_t longest() const { return shortest + (size_t{1} << extraBits) - 1; }
};
constexpr RunKind kFewZeros{17, 4, 4};
constexpr RunKind kManyZeros{18, 5, 20};
constexpr RunKind kEqualLengths{19, 1, 4};

/// Gives the new length from the symbol, and equally the symbol from the new length.
uint8_t fallFrom(uint32_t previous, uint32_t value) {
    return static_cast<uint8_t>((previous + kLengthModulus - value) % kLengthModulus);
}

}  // namespace

void readCodeLengths(BitReader& bits, std::span<uint8_t> lengths) {
    std::array<uint8_t, CodeLengthChange::kPretreeSymbols> pretreeLengths{};
    for (uint8_t& length : pretreeLengths) length = static_cast<uint8_t>(bits.read(kPretreeLengthBits));
    HuffmanDecoder<CodeLengthChange::kPretreeSymbols, kPretreeTableBits> pretree;
    pretree.build(pretreeLengths, "pretree");

    for (size_t at = 0; at < lengths.size();) {
        bits.refill();
        const uint32_t symbol = pretree.decode(bits);
        if (symbol < kLengthModulus) {
            lengths[at] = fallFrom(lengths[at], symbol);
            ++at;
            continue;
        }
        const RunKind& kind = symbol == kFewZeros.symbol    ? kFewZeros
                              : symbol == kManyZeros.symbol ? kManyZeros
                                                            : kEqualLengths;
        const size_t run = kind.shortest + bits.take(kind.extraBits);
        const uint32_t fall = symbol == kEqualLengths.symbol ? pretree.decode(bits) : lengths[at];
        bits.checkNotOverrun();
        if (fall >= kLengthModulus) fail("a run of code lengths holds another run");
        if (run > lengths.size() - at) fail("a run of code lengths passes the end of its tree");
        std::fill_n(&lengths[at], run, fallFrom(lengths[at], fall));
        at += run;
    }
    bits.checkNotOverrun();
}

CodeLengthChange::CodeLengthChange(ByteView previous, ByteView next) {
    steps_.reserve(next.size());
    for (size_t at = 0; at < next.size();) {
        const size_t longest = std::min(next.size() - at, (next[at] == 0 ? kManyZeros : kEqualLengths).longest());
        size_t run = 1;
        while (run < longest && next[at + run] == next[at]) ++run;

        const RunKind& kind = next[at] != 0 ? kEqualLengths : run >= kManyZeros.shortest ? kManyZeros : kFewZeros;
        if (run >= kind.shortest) {
            steps_.push_back({kind.symbol, kind.extraBits, static_cast<uint8_t>(run - kind.shortest)});
        } else {
            run = 1;
        }
        if (run == 1 || next[at] != 0) steps_.push_back({fallFrom(previous[at], next[at])});
        at += run;
    }
    std::array<uint32_t, kPretreeSymbols> counts{};
    for (const Step& step : steps_) ++counts[step.symbol];
    chooseCodeLengths(counts, (1U << kPretreeLengthBits) - 1, pretree_);
}

size_t CodeLengthChange::bitCount() const {
    size_t total = kPretreeSymbols * kPretreeLengthBits;
    for (const Step& step : steps_) total += pretree_[step.symbol] + step.extraBits;
    return total;
}

void CodeLengthChange::write(BitWriter& bits) const {
    for (const uint8_t length : pretree_) bits.put(length, kPretreeLengthBits);
    const std::vector<Codeword> codewords = assignCodewords(pretree_);
    for (const Step& step : steps_) {
        bits.put(codewords[step.symbol]);
        bits.put(step.extra, step.extraBits);
    }
}

}  // namespace lupatch::lzx
