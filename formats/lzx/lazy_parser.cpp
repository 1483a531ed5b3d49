// At each position the recent offsets and a few hash chain entries compete on the bits that they would save. The
// winner is put off by a literal if the next position offers more.
#include "lzx/lazy_parser.h"

namespace lupatch::lzx {
namespace {

constexpr unsigned kChainDepth = 8;
// Typical prices in bits.
constexpr int kTypicalLiteralBits = 6;
constexpr int kTypicalMatchSymbolBits = 7;

int gainOf(uint32_t length, uint32_t offsetCode) {
    return static_cast<int>(length) * kTypicalLiteralBits - kTypicalMatchSymbolBits -
           static_cast<int>(std::bit_width(offsetCode));
}

}  // namespace

LazyParser::Choice LazyParser::bestAt(size_t position, size_t end) {
    const uint8_t* const here = &plain_[position];
    const uint32_t limit = lengthLimit(position, end);
    Choice best;
    const auto consider = [&](uint32_t length, uint32_t offsetCode) {
        const int gain = gainOf(length, offsetCode);
        if (gain > best.gain) best = {length, offsetCode, gain};
    };
    for (uint32_t code = 0; code < kRecentOffsets && position > 0; ++code) {
        consider(commonLength(here, here - recent_.offsets[code], limit), code);
    }
    chains_.search(position, std::max(best.length, HashChains::kHashedBytes - 1), limit, kChainDepth,
                   [&](uint32_t length, uint32_t offset) { consider(length, offset + kOffsetBias); });
    return best;
}

void LazyParser::parse(size_t from, size_t to, Tokens& tokens) {
    for (size_t at = from; at < to;) {
        Choice choice = bestAt(at, to);
        if (choice.length == 1) {
            tokens.push_back(Token::literal(plain_[at++]));
            continue;
        }
        for (Choice next; (next = bestAt(at + 1, to)).gain > choice.gain; choice = next) {
            tokens.push_back(Token::literal(plain_[at++]));
        }
        tokens.push_back(Token::match(choice.length, choice.offsetCode));
        recent_.use(choice.offsetCode);
        for (size_t inside = at + 2; inside < at + choice.length; ++inside) chains_.insert(inside);
        at += choice.length;
    }
}

}  // namespace lupatch::lzx
