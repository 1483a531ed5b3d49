// A shortest path search in which positions are nodes, and literals and matches are edges with a price. The price of
// a match depends on the recent offsets, and so on the path before it. Each position therefore keeps its few cheapest
// arrivals with different recent offsets: one that costs a little more now may hold the offset that pays later.
#include "lzx/optimal_parser.h"

namespace lupatch::lzx {
namespace {

/// After a match this long, the positions inside it are not explored, which would take quadratic time for little.
constexpr uint32_t kDecisiveLength = 128;
/// The end of such a match is explored all the same, because the next one may best start a little earlier.
constexpr uint32_t kExploredTail = 8;
/// A farther match also tries this many lengths that a nearer one covers: its offset may be cheaper or useful later.
constexpr uint32_t kRetriedLengths = 4;
/// An arrival this far behind the cheapest could have spelled its offset out instead, and is dropped.
constexpr uint32_t kHopelessLag = 14 * kBitPrice;

}  // namespace

LUPATCH_LZX_INLINE void OptimalParser::offer(size_t index, uint32_t price, const RecentOffsets& recent, Token token,
                                             uint32_t previous) {
    if (price >= toBeat_[index]) return;
    Arrival* const arrivals = arrivalsAt(index);
    // It replaces the arrival with the same offsets, or else the first free place, or else the dearest.
    size_t replaced = 0;
    while (replaced + 1 < width_ && arrivals[replaced].price != UINT32_MAX && arrivals[replaced].recent != recent)
        ++replaced;
    if (arrivals[replaced].price <= price) return;
    for (; replaced > 0 && arrivals[replaced - 1].price > price; --replaced)
        arrivals[replaced] = arrivals[replaced - 1];
    arrivals[replaced] = {price, recent, token, previous};
    toBeat_[index] = std::min(arrivals[width_ - 1].price, arrivals[0].price + kHopelessLag);
}

uint32_t OptimalParser::offerRecentMatches(size_t index, const uint8_t* here, uint32_t limit, uint32_t rank,
                                           const Prices& prices) {
    const Arrival start = arrivalsAt(index)[rank];
    uint32_t longest = 0;
    for (uint32_t code = 0; code < kRecentOffsets; ++code) {
        const uint32_t reach = commonLength(here, here - start.recent.offsets[code], limit);
        if (reach < kShortestMatch) continue;
        longest = std::max(longest, reach);
        RecentOffsets recent = start.recent;
        recent.use(code);
        for (uint32_t length = kShortestMatch; length <= reach; ++length) {
            offer(index + length, start.price + prices.length(code, length), recent, Token::match(length, code), rank);
        }
    }
    return longest;
}

uint32_t OptimalParser::offerNewMatches(size_t index, TokenView matches, uint32_t limit, const Prices& prices) {
    const Arrival start = arrivalsAt(index)[0];
    uint32_t covered = kShortestMatch - 1;
    for (const Token match : matches) {
        const uint32_t code = match.offsetCode();
        const uint32_t slot = slotOf(code);
        const uint32_t price = start.price + prices.offset(slot, code);
        RecentOffsets recent = start.recent;
        recent.use(code);
        const uint32_t reach = std::min(match.length(), limit);
        const uint32_t shortest = std::max(covered + 1, kShortestMatch + kRetriedLengths) - kRetriedLengths;
        for (uint32_t length = shortest; length <= reach; ++length) {
            offer(index + length, price + prices.length(slot, length), recent, Token::match(length, code), 0);
        }
        covered = reach;
    }
    return covered;
}

void OptimalParser::findPaths(size_t from, size_t to, const Prices& prices, const RecentOffsets& recent) {
    arrivals_.assign((to - from + 1) * width_, {});
    toBeat_.assign(to - from + 1, UINT32_MAX);
    arrivals_[0] = {.price = 0, .recent = recent};
    for (size_t position = from; position < to;) {
        const size_t index = position - from;
        const uint8_t* const here = &plain_[position];
        const uint32_t limit = lengthLimit(position, to);
        uint32_t longest = 0;
        for (uint32_t rank = 0; rank < width_; ++rank) {
            const Arrival& start = arrivalsAt(index)[rank];
            if (start.price > arrivalsAt(index)[0].price + kHopelessLag) break;
            offer(index + 1, start.price + prices.literal(*here), start.recent, Token::literal(*here), rank);
            if (position > 0) longest = std::max(longest, offerRecentMatches(index, here, limit, rank, prices));
        }
        longest = std::max(longest, offerNewMatches(index, matches_.at(position), limit, prices));
        position += longest >= kDecisiveLength ? longest - kExploredTail : 1;
    }
}

void OptimalParser::parse(size_t from, size_t to, const Prices& prices, size_t arrivals, RecentOffsets& recent,
                          Tokens& tokens) {
    width_ = arrivals;
    while (from < to) {
        const size_t end = std::min<size_t>(to, alignUp(from + 1, kFrameSize));
        findPaths(from, end, prices, recent);
        recent = arrivalsAt(end - from)->recent;

        const auto first = static_cast<ptrdiff_t>(tokens.size());
        for (size_t index = end - from, rank = 0; index > 0;) {
            const Arrival& arrival = arrivalsAt(index)[rank];
            tokens.push_back(arrival.token);
            index -= arrival.token.length();
            rank = arrival.previous;
        }
        std::reverse(tokens.begin() + first, tokens.end());
        from = end;
    }
}

}  // namespace lupatch::lzx
