// dtl finds the longest common subsequence in time that grows with the length times the number of differences. To
// bound that, it only gets pieces of a limited size. Equal ends are taken off first. What is still too long is cut at
// the items that occur once on each side, and failing that, into equal parts.
#include "patch/sequence.h"

#include <algorithm>
#include <dtl/dtl.hpp>
#include <unordered_map>

namespace lupatch::patch {
namespace {

/// For both sides together. At worst dtl takes a quarter of the square of this in steps.
constexpr size_t kLargestPiece = 1000;

class CommonItems {
public:
    CommonItems(std::span<const uint64_t> before, std::span<const uint64_t> after) : before_(before), after_(after) {}

    void compare(Link from, Link to, bool mayCutAtUnique) {
        while (from.before < to.before && from.after < to.after && before_[from.before] == after_[from.after]) {
            links.push_back({from.before++, from.after++});
        }
        const size_t end = to.before;
        while (from.before < to.before && from.after < to.after && before_[to.before - 1] == after_[to.after - 1]) {
            to = {to.before - 1, to.after - 1};
        }
        if (from.before < to.before && from.after < to.after) compareMiddle(from, to, mayCutAtUnique);
        while (to.before < end) links.push_back({to.before++, to.after++});
    }

    std::vector<Link> links;

private:
    void compareMiddle(Link from, Link to, bool mayCutAtUnique) {
        if (to.before - from.before + to.after - from.after <= kLargestPiece) {
            comparePiece(from, to);
        } else if (mayCutAtUnique) {
            for (const Link cut : longestRisingRun(uniqueItems(from, to))) {
                compare(from, cut, false);
                links.push_back(cut);
                from = {cut.before + 1, cut.after + 1};
            }
            compare(from, to, false);
        } else {
            const Link middle = {(from.before + to.before) / 2, (from.after + to.after) / 2};
            compare(from, middle, false);
            compare(middle, to, false);
        }
    }

    std::vector<Link> uniqueItems(Link from, Link to) const {
        struct Seen {
            size_t before = 0;
            size_t after = 0;
            size_t position = 0;
        };
        std::unordered_map<uint64_t, Seen> seen;
        for (size_t i = from.before; i < to.before; ++i) ++seen[before_[i]].before;
        for (size_t i = from.after; i < to.after; ++i) {
            ++seen[after_[i]].after;
            seen[after_[i]].position = i;
        }
        std::vector<Link> unique;
        for (size_t i = from.before; i < to.before; ++i) {
            const Seen& item = seen[before_[i]];
            if (item.before == 1 && item.after == 1) unique.push_back({i, item.position});
        }
        return unique;
    }

    void comparePiece(Link from, Link to) {
        dtl::Diff<uint64_t> diff(std::vector(before_.data() + from.before, before_.data() + to.before),
                                 std::vector(after_.data() + from.after, after_.data() + to.after));
        diff.compose();
        for (const auto& [item, edit] : diff.getSes().getSequence()) {
            if (edit.type == dtl::SES_COMMON) links.push_back(from);
            if (edit.type != dtl::SES_ADD) ++from.before;
            if (edit.type != dtl::SES_DELETE) ++from.after;
        }
    }

    std::span<const uint64_t> before_;
    std::span<const uint64_t> after_;
};

}  // namespace

std::vector<Link> longestRisingRun(const std::vector<Link>& links) {
    // ends[n] is the link that ends the lowest run of n + 1 links so far.
    std::vector<size_t> ends;
    std::vector<size_t> previous(links.size());
    for (size_t i = 0; i < links.size(); ++i) {
        const auto place = std::ranges::partition_point(
            ends, [&](size_t end) { return links[end].before < links[i].before && links[end].after < links[i].after; });
        if (place != ends.begin()) previous[i] = *(place - 1);
        if (place == ends.end()) {
            ends.push_back(i);
        } else {
            *place = i;
        }
    }
    std::vector<Link> run(ends.size());
    size_t link = ends.empty() ? 0 : ends.back();
    for (size_t i = run.size(); i-- > 0; link = previous[link]) run[i] = links[link];
    return run;
}

std::vector<Link> commonItems(std::span<const uint64_t> before, std::span<const uint64_t> after) {
    CommonItems common(before, after);
    common.compare({0, 0}, {before.size(), after.size()}, true);
    return std::move(common.links);
}

}  // namespace lupatch::patch
