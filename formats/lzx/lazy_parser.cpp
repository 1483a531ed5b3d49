// At each position the recent offsets and the match finder's candidates compete on the bytes that they cover, less
// their price. The winner is put off by a literal if a recent offset does better at the next position; a second
// search there was not worth its time. The match then grows backwards over the literals before it.
#include "lzx/lazy_parser.h"

#include <climits>

namespace lupatch::lzx {
namespace {

/// What covering one more byte is worth: about what a byte costs in data that compresses by half.
constexpr uint32_t kWorthOfByte = 4 * kBitPrice;
/// Longer matches are taken to be cheaper than their literals without adding those up.
constexpr uint32_t kLongestDoubtfulMatch = 4;
// Only the ends of a long match enter the buckets: what lies between is already there, from its source.
constexpr size_t kInsertedHead = 4;
constexpr size_t kInsertedTail = 16;
// Searches that keep failing are spaced out, so incompressible data passes quickly. A match that is found late gets
// its start back by growing backwards. Steps stay short enough for every position to enter the buckets.
constexpr size_t kMissesPerStep = 32;
constexpr size_t kLongestStep = kInsertedTail;

}  // namespace

struct LazyParser::Choice {
    uint32_t length = 0;
    uint32_t offsetCode = 0;
    uint32_t price = 0;
    int gain = INT_MIN;

    LUPATCH_LZX_INLINE void consider(uint32_t otherLength, uint32_t otherCode, const Prices& prices) {
        const uint32_t otherPrice = prices.match(otherLength, otherCode);
        const int otherGain = static_cast<int>(otherLength * kWorthOfByte) - static_cast<int>(otherPrice);
        if (otherGain > gain) *this = {otherLength, otherCode, otherPrice, otherGain};
    }
};

LUPATCH_LZX_INLINE LazyParser::Choice LazyParser::bestRecentMatch(size_t position, size_t end,
                                                                  const Prices& prices) const {
    const uint8_t* const here = &plain_[position];
    Choice best;
    for (uint32_t code = 0; code < kRecentOffsets && position > 0; ++code) {
        const uint32_t length = commonLength(here, here - recent_.offsets[code], lengthLimit(position, end));
        if (length >= kShortestMatch) best.consider(length, code, prices);
    }
    return best;
}

LUPATCH_LZX_INLINE LazyParser::Choice LazyParser::bestMatch(size_t position, size_t end, const Prices& prices) {
    insertUpTo(position);
    Choice best = bestRecentMatch(position, end, prices);
    buckets_.search(position, std::max(best.length, HashBuckets::kHashedBytes - 1), lengthLimit(position, end),
                    [&](uint32_t length, uint32_t offset) { best.consider(length, offset + kOffsetBias, prices); });
    return best;
}

LUPATCH_LZX_INLINE bool LazyParser::beatsLiterals(const Choice& choice, size_t position, const Prices& prices) const {
    if (choice.length > kLongestDoubtfulMatch) return true;
    uint32_t literals = 0;
    for (const uint8_t byte : plain_.subspan(position, choice.length)) literals += prices.literal(byte);
    return choice.price < literals;
}

LUPATCH_LZX_INLINE void LazyParser::insertUpTo(size_t position) {
    size_t at = std::exchange(inserted_, position);
    if (position - at > kInsertedHead + kInsertedTail) {
        for (size_t i = 0; i < kInsertedHead; ++i) buckets_.insert(at + i);
        at = position - kInsertedTail;
    }
    for (; at < position; ++at) buckets_.insert(at);
}

void LazyParser::parse(size_t from, size_t to, const Prices& prices, Tokens& tokens) {
    tokens.clear();
    size_t misses = 0;
    for (size_t at = from; at < to;) {
        Choice choice = bestMatch(at, to, prices);
        if (!beatsLiterals(choice, at, prices)) {
            const size_t step = std::min({1 + misses++ / kMissesPerStep, kLongestStep, to - at});
            for (size_t i = 0; i < step; ++i) tokens.push_back(Token::literal(plain_[at++]));
            continue;
        }
        misses = 0;
        const Choice next = bestRecentMatch(at + 1, to, prices);
        const uint32_t literalLoss = std::max(prices.literal(plain_[at]), kWorthOfByte) - kWorthOfByte;
        if (next.gain > choice.gain + static_cast<int>(literalLoss)) {
            tokens.push_back(Token::literal(plain_[at++]));
            choice = next;
        }
        recent_.use(choice.offsetCode);
        const size_t offset = recent_.offsets[0];
        while (at > std::max(from, offset) && plain_[at - 1] == plain_[at - 1 - offset] && tokens.back().isLiteral() &&
               choice.length < kLongestMatch) {
            tokens.pop_back();
            --at;
            ++choice.length;
        }
        tokens.push_back(Token::match(choice.length, choice.offsetCode));
        at += choice.length;
    }
}

}  // namespace lupatch::lzx
