// A symbol is priced at its information content. The logarithm is taken in integers, so that every platform writes
// the same stream.
#include "lzx/prices.h"

#include <numeric>

namespace lupatch::lzx {
namespace {

// A first guess that favours matches: a parse without them would never learn that they pay.
constexpr uint32_t kGuessedLiteralBits = 8;
constexpr uint32_t kGuessedMatchSymbolBits = 8;
constexpr uint32_t kGuessedLengthSymbolBits = 5;
/// Somewhat under the longest code, so that a rare symbol can still be tried and become common.
constexpr uint32_t kHighestSymbolPrice = 14 * kBitPrice;

/// log2 as a price. Squaring the mantissa doubles its logarithm, which brings out one more binary digit.
uint32_t priceOfLog2(uint32_t value) {
    constexpr unsigned kPoint = 31;
    auto price = static_cast<uint32_t>(std::bit_width(value)) - 1;
    uint64_t mantissa = uint64_t{value} << (kPoint - price);
    for (uint32_t scale = 1; scale < kBitPrice; scale *= 2) {
        mantissa = mantissa * mantissa >> kPoint;
        const auto digit = static_cast<uint32_t>(mantissa >> (kPoint + 1));
        price = 2 * price + digit;
        mantissa >>= digit;
    }
    return price;
}

void priceSymbols(std::span<const uint32_t> counts, std::span<uint32_t> prices) {
    // An unseen symbol counts as half a use. The total starts above zero so that an empty tree does not look free.
    const auto headStart = static_cast<uint32_t>(counts.size() / 8);
    const uint32_t total = priceOfLog2(std::accumulate(counts.begin(), counts.end(), headStart));
    for (size_t symbol = 0; symbol < counts.size(); ++symbol) {
        const uint32_t price = counts[symbol] == 0 ? total + kBitPrice : total - priceOfLog2(counts[symbol]);
        prices[symbol] = std::clamp(price, kBitPrice, kHighestSymbolPrice);  // no code is shorter than a bit
    }
}

}  // namespace

Prices::Prices() {
    std::fill_n(main_.begin(), kLiterals, kGuessedLiteralBits * kBitPrice);
    std::fill(main_.begin() + kLiterals, main_.end(), kGuessedMatchSymbolBits * kBitPrice);
    std::fill(length_.begin() + kShortestLongMatch, length_.end(), kGuessedLengthSymbolBits * kBitPrice);
    aligned_.fill(kAlignedBits * kBitPrice);
}

Prices::Prices(const SymbolCounts& counts, BlockChoice choice) {
    priceSymbols(counts.main, main_);
    priceSymbols(counts.length, std::span(length_).subspan(kShortestLongMatch));
    aligned_.fill(kAlignedBits * kBitPrice);
    if (choice != BlockChoice::VerbatimOnly) priceSymbols(counts.aligned, aligned_);
}

}  // namespace lupatch::lzx
