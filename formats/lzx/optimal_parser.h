#pragma once

#include "lzx/match_trees.h"
#include "lzx/prices.h"

namespace lupatch::lzx {

/// The thorough parser, which looks for the cheapest way through a whole range.
class OptimalParser {
public:
    OptimalParser(ByteView plain, const MatchTrees& matches) : plain_(plain), matches_(matches) {}

    /// Appends tokens for `[from, to)`, which `matches` has searched, and moves `recent` past them. `arrivals` is how
    /// many ways to reach each position are followed: more is smaller and slower.
    void parse(size_t from, size_t to, const Prices& prices, size_t arrivals, RecentOffsets& recent, Tokens& tokens);

private:
    struct Arrival {
        uint32_t price = UINT32_MAX;
        RecentOffsets recent;
        Token token;            ///< The last step.
        uint32_t previous = 0;  ///< Which arrival that step started from.
    };

    void findPaths(size_t from, size_t to, const Prices& prices, const RecentOffsets& recent);
    // These two give the length of the longest match that they offered.
    uint32_t offerRecentMatches(size_t index, const uint8_t* here, uint32_t limit, uint32_t rank, const Prices& prices);
    uint32_t offerNewMatches(size_t index, TokenView matches, uint32_t limit, const Prices& prices);
    void offer(size_t index, uint32_t price, const RecentOffsets& recent, Token token, uint32_t previous);
    Arrival* arrivalsAt(size_t index) { return &arrivals_[index * width_]; }

    ByteView plain_;
    const MatchTrees& matches_;
    size_t width_ = 1;
    std::vector<Arrival> arrivals_;  ///< `width_` for each position, cheapest first.
    std::vector<uint32_t> toBeat_;   ///< The price from which each position refuses offers, packed for the inner loops.
};

}  // namespace lupatch::lzx
