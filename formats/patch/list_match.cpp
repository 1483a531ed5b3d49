// Pairs the elements of two lists, using the strongest evidence first.
//
// 1. Two groups with the same landmarks are the same, and their statements are paired with each other alone. Then an
//    element whose code, form or key occurs once in each list is paired wherever it has moved.
// 2. Where two paired statements use a local, the statements that gave it its value are paired, and then the other
//    statements that use that value. This keeps a group of like statements together.
// 3. The pairs that kept their order cut the lists into gaps, and weaker evidence counts only inside one gap: as many
//    equal elements on both sides, then values that only two elements share, then as many of one form, then a changed
//    key. Each success cuts the gap into smaller ones. Equal elements that are left over have moved.
// 4. If the lists have the same forms in the same order, and it takes fewer edits to say that numbers changed in
//    place, then that is what happened, and equal numbers elsewhere were chance.
//
// Every step is a pass with a hash table, and gaps are cut only to a fixed depth, so the time is about linear.
#include "patch/list_match.h"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <unordered_map>

#include "patch/groups.h"

namespace lupatch::patch {
namespace {

constexpr size_t kUnpaired = SIZE_MAX;
constexpr int kDeepestGap = 24;

using Positions = std::vector<size_t>;
/// A fingerprint of the element at a position, or zero to leave that element out.
using Measure = std::function<Print(const Siblings&, size_t)>;

/// Positions on both sides, in order.
struct Gap {
    Positions before;
    Positions after;
};

Print wholeOf(const Siblings& list, size_t at) {
    return list.prints(at).whole();
}
Print exactOf(const Siblings& list, size_t at) {
    return list.prints(at).exact;
}
Print formOf(const Siblings& list, size_t at) {
    return list.prints(at).form;
}
Print identityOf(const Siblings& list, size_t at) {
    return list.prints(at).identity;
}
Print formInContext(const Siblings& list, size_t at) {
    return list.prints(at).inContext(formOf(list, at));
}
Print identityInContext(const Siblings& list, size_t at) {
    return list.prints(at).inContext(identityOf(list, at));
}
Print shapeInContext(const Siblings& list, size_t at) {
    return list.prints(at).inContext(list.prints(at).shape);
}

Print printWithoutKey(const Script& script, NodeId id, Print key) {
    if (script.prints[id].exact == key) return 0;
    if (script[id].type == NodeType::Block) return script.prints[id].exact;
    std::vector<uint64_t> words = {typeCode(script[id]), script[id].label};
    for (const NodeId child : script[id].children) words.push_back(printWithoutKey(script, child, key));
    return printOfAll(words);
}

Print allButKey(const Siblings& list, size_t at) {
    return printOf({list.prints(at).shape, printWithoutKey(list.script, list.nodes[at], list.prints(at).key)});
}

class ListMatcher {
public:
    ListMatcher(const Siblings& before, const Siblings& after, Pairing pairing, const Shapes& repeated)
        : before_(before),
          after_(after),
          pairing_(pairing),
          oldGroups_(before.script, before.nodes, repeated),
          newGroups_(after.script, after.nodes, repeated),
          toAfter_(before.size(), kUnpaired),
          toBefore_(after.size(), kUnpaired) {}

    std::vector<Link> match() {
        Gap all{Positions(before_.size()), Positions(after_.size())};
        std::iota(all.before.begin(), all.before.end(), 0);
        std::iota(all.after.begin(), all.after.end(), 0);
        pairWithinGroups(all);
        for (const auto measure : {wholeOf, formInContext, identityInContext}) {
            if (paired_ < std::min(before_.size(), after_.size())) pairAll(equalOnes(all, measure, 1));
        }
        if (paired_ < std::min(before_.size(), after_.size())) {
            pairAcrossContexts(all);
            pairDefinitions();
            pairAll(equalOnes(
                all, [this](const Siblings& list, size_t at) { return formInGroup(list, at); }, 1));
            matchBetween(all, longestRisingRun(links()), 0);
            pairDefinitions();
            pairAll(equalOnes(unpairedOf(all), wholeOf));
        }
        if (changedInPlace()) toBefore_ = all.after;
        return links();
    }

private:
    std::vector<Link> links() const {
        std::vector<Link> found;
        for (size_t at = 0; at < after_.size(); ++at) {
            if (toBefore_[at] != kUnpaired) found.push_back({toBefore_[at], at});
        }
        return found;
    }

    void pairAll(const std::vector<Link>& found) {
        for (const Link link : found) {
            if (toAfter_[link.before] != kUnpaired || toBefore_[link.after] != kUnpaired || crossesGroups(link))
                continue;
            toAfter_[link.before] = link.after;
            toBefore_[link.after] = link.before;
            ++paired_;
        }
    }

    Gap unpairedOf(Gap gap) const {
        std::erase_if(gap.before, [&](size_t at) { return toAfter_[at] != kUnpaired; });
        std::erase_if(gap.after, [&](size_t at) { return toBefore_[at] != kUnpaired; });
        return gap;
    }

    /// Takes two groups for the same if they share a landmark, and neither shares one with a third.
    void matchGroups() {
        const auto note = [](size_t& partner, size_t group) { partner = partner == group ? group : kUnpaired; };
        std::unordered_map<Print, size_t> oldLandmarks;
        for (size_t group = 0; group < before_.size(); ++group) {
            if (oldGroups_.groupOf(group) != group) continue;
            for (const size_t at : oldGroups_.landmarksOf(group)) {
                for (const auto measure : {formOf, identityOf})
                    note(oldLandmarks.try_emplace(measure(before_, at), group).first->second, group);
            }
        }
        std::unordered_map<Print, size_t> identities;
        for (size_t at = 0; at < after_.size(); ++at) ++identities[identityOf(after_, at)];
        std::unordered_map<size_t, size_t> toAfter;
        std::unordered_map<size_t, size_t> toBefore;
        for (size_t group = 0; group < after_.size(); ++group) {
            if (newGroups_.groupOf(group) != group) continue;
            for (const size_t at : newGroups_.landmarksOf(group)) {
                auto old = oldLandmarks.find(formOf(after_, at));
                if (old == oldLandmarks.end() && identities[identityOf(after_, at)] == 1)
                    old = oldLandmarks.find(identityOf(after_, at));
                if (old == oldLandmarks.end() || old->second == kUnpaired) continue;
                note(toAfter.try_emplace(old->second, group).first->second, group);
                note(toBefore.try_emplace(group, old->second).first->second, old->second);
            }
        }
        for (const auto& [old, now] : toAfter) {
            if (now == kUnpaired || toBefore[now] != old) continue;
            groupToAfter_[old] = now;
            groupToBefore_[now] = old;
        }
    }

    void pairWithinGroups(const Gap& all) {
        matchGroups();
        std::map<size_t, Gap> groups;
        for (const size_t at : all.before) {
            if (groupToAfter_.contains(oldGroups_.groupOf(at))) groups[oldGroups_.groupOf(at)].before.push_back(at);
        }
        for (const size_t at : all.after) {
            const auto old = groupToBefore_.find(newGroups_.groupOf(at));
            if (old != groupToBefore_.end()) groups[old->second].after.push_back(at);
        }
        for (const auto& [first, group] : groups) {
            for (const auto measure : {exactOf, formOf, identityOf}) pairAll(equalOnes(group, measure, 1));
        }
    }

    /// True if one of the two is in a group that was found again, and the other is in another group with a landmark.
    bool crossesGroups(Link link) const {
        const auto partner = groupToAfter_.find(oldGroups_.groupOf(link.before));
        if (partner != groupToAfter_.end())
            return partner->second != newGroups_.groupOf(link.after) && !newGroups_.landmarksOf(link.after).empty();
        return groupToBefore_.contains(newGroups_.groupOf(link.after)) && !oldGroups_.landmarksOf(link.before).empty();
    }

    /// Links the elements that are the same, and at the same position in a gap that has kept its length.
    std::vector<Link> unmovedOnes(const Gap& gap) const {
        std::vector<Link> found;
        for (size_t i = 0; i < gap.after.size() && gap.before.size() == gap.after.size(); ++i) {
            if (wholeOf(before_, gap.before[i]) == wholeOf(after_, gap.after[i]))
                found.push_back({gap.before[i], gap.after[i]});
        }
        return found;
    }

    /// Links, in order, the elements whose measure occurs equally often on both sides and at most `most` times.
    std::vector<Link> equalOnes(const Gap& gap, const Measure& measure, size_t most = SIZE_MAX) const {
        std::unordered_map<Print, Gap> groups;
        for (const size_t at : gap.before) groups[measure(before_, at)].before.push_back(at);
        for (const size_t at : gap.after) groups[measure(after_, at)].after.push_back(at);
        std::vector<Link> found;
        for (const auto& [print, group] : groups) {
            if (print == 0 || group.before.size() != group.after.size() || group.after.size() > most) continue;
            for (size_t i = 0; i < group.after.size(); ++i) found.push_back({group.before[i], group.after[i]});
        }
        std::ranges::sort(found, {}, &Link::after);
        return found;
    }

    /// Pairs the only elements of one form or key although their locals hold something else now. Had one of them moved
    /// as well, it could be a like statement of another group.
    void pairAcrossContexts(const Gap& all) {
        const std::vector<Link> cuts = longestRisingRun(links());
        const auto hasMoved = [&](Link link) {
            return std::ranges::lower_bound(cuts, link.before, {}, &Link::before) !=
                   std::ranges::lower_bound(cuts, link.after, {}, &Link::after);
        };
        for (const auto measure : {formOf, identityOf}) {
            std::vector<Link> found = equalOnes(all, measure, 1);
            if (pairing_ == Pairing::Certain) std::erase_if(found, hasMoved);
            pairAll(found);
        }
    }

    /// For each local that an element uses, the position of the sibling that gave it its value, or kUnpaired.
    /// For an element that uses no local, the same for its globals and fields.
    Positions definers(const Siblings& list, size_t at) {
        std::unordered_map<NodeId, size_t>& positions = &list == &before_ ? beforePositions_ : afterPositions_;
        for (size_t i = positions.size(); i < list.size(); ++i) positions[list.nodes[i]] = i;
        Positions found;
        for (const NodeId id : list.script.head(list.nodes[at])) {
            const Node& name = list.script[id];
            if (name.type != NodeType::LocalUse || name.definition == id) continue;
            const auto definer = positions.find(list.script[name.definition].element);
            found.push_back(definer == positions.end() ? kUnpaired : definer->second);
        }
        return found.empty() ? (&list == &before_ ? oldGroups_ : newGroups_).settersOf(at) : found;
    }

    void pairDefinitions() {
        Votes votes;
        for (const Link link : links()) {
            const Positions old = definers(before_, link.before);
            const Positions now = definers(after_, link.after);
            for (size_t i = 0; i < old.size() && old.size() == now.size(); ++i) {
                if (old[i] == kUnpaired || now[i] == kUnpaired) continue;
                if (identityOf(before_, old[i]) == identityOf(after_, now[i])) ++votes[{old[i], now[i]}];
            }
        }
        pairAll(clearWinners(votes));
    }

    /// The form of an element together with the pairs of the statements that define its locals.
    Print formInGroup(const Siblings& list, size_t at) {
        std::vector<uint64_t> words = {formInContext(list, at)};
        for (const size_t definer : definers(list, at)) {
            if (definer == kUnpaired) continue;
            const size_t partner = &list == &before_ ? toAfter_[definer] : toBefore_[definer];
            if (partner == kUnpaired) return 0;
            words.push_back(&list == &before_ ? definer : partner);
        }
        return printOfAll(words);
    }

    using Votes = std::map<std::pair<size_t, size_t>, size_t>;

    /// The pairs that have more votes than any other pair with either of their elements.
    static std::vector<Link> clearWinners(const Votes& votes) {
        struct Best {
            size_t votes = 0;
            bool isTied = false;

            void offer(size_t count) {
                if (count >= votes) *this = {count, count == votes};
            }
            bool isOnly(size_t count) const { return count == votes && !isTied; }
        };
        std::unordered_map<size_t, Best> ofBefore;
        std::unordered_map<size_t, Best> ofAfter;
        for (const auto& [pair, count] : votes) {
            ofBefore[pair.first].offer(count);
            ofAfter[pair.second].offer(count);
        }
        std::vector<Link> winners;
        for (const auto& [pair, count] : votes) {
            if (ofBefore[pair.first].isOnly(count) && ofAfter[pair.second].isOnly(count)) {
                winners.push_back({pair.first, pair.second});
            }
        }
        return winners;
    }

    /// The values in an element's head and the elements of its lists. Those of different records never agree.
    std::vector<Print> traits(const Siblings& list, size_t at) const {
        const Script& script = list.script;
        const bool anyKey = pairing_ == Pairing::Generous || list.node(at).type == NodeType::If;
        const Print owner = anyKey ? list.prints(at).shape : identityInContext(list, at);
        std::vector<Print> found;
        size_t literals = 0;
        for (const NodeId id : script.head(list.nodes[at])) {
            const Node& node = script[id];
            if (node.label != 0) found.push_back(printOf({owner, ++literals, node.label}));
            if (!node.isList()) continue;
            for (const NodeId child : node.children) {
                const Prints& inner = script.prints[child];
                const size_t position = script[child].type == NodeType::Item ? script[child].position : 0;
                found.push_back(printOf({owner, inner.exact, position}));
                if (inner.key != 0) found.push_back(printOf({owner, inner.identity}));
            }
        }
        return found;
    }

    /// Links the elements that share the most traits which no other element of the gap has.
    std::vector<Link> similarOnes(const Gap& gap) const {
        std::unordered_map<Print, Gap> holders;
        const auto hold = [](Positions& positions, size_t at) {
            if (positions.empty() || positions.back() != at) positions.push_back(at);
        };
        for (const size_t at : gap.before) {
            for (const Print trait : traits(before_, at)) hold(holders[trait].before, at);
        }
        for (const size_t at : gap.after) {
            for (const Print trait : traits(after_, at)) hold(holders[trait].after, at);
        }
        Votes votes;
        for (const auto& [trait, holder] : holders) {
            if (holder.before.size() == 1 && holder.after.size() == 1) ++votes[{holder.before[0], holder.after[0]}];
        }
        return clearWinners(votes);
    }

    std::vector<Link> commonOnes(const Gap& gap, const Measure& measure) const {
        std::vector<uint64_t> old;
        std::vector<uint64_t> now;
        for (const size_t at : gap.before) old.push_back(measure(before_, at));
        for (const size_t at : gap.after) now.push_back(measure(after_, at));
        std::vector<Link> found = commonItems(old, now);
        for (Link& link : found) link = {gap.before[link.before], gap.after[link.after]};
        return found;
    }

    std::vector<Link> bestEvidence(const Gap& gap) const {
        const bool isGenerous = pairing_ == Pairing::Generous;
        std::vector<Link> found = isGenerous ? commonOnes(gap, wholeOf) : equalOnes(gap, wholeOf);
        if (found.empty() && isGenerous) found = commonOnes(gap, exactOf);
        if (found.empty()) found = similarOnes(gap);
        for (const auto measure : {formInContext, identityInContext, exactOf, allButKey}) {
            if (found.empty()) found = equalOnes(gap, measure);
        }
        if (found.empty()) {
            // An amount that grows very large looks like a hash, and so like a key.
            found = equalOnes(gap, shapeInContext);
            std::erase_if(found, [&](Link link) {
                return before_.node(link.before).type == NodeType::If ||
                       (before_.prints(link.before).key != 0 && after_.prints(link.after).key != 0);
            });
        }
        if (found.empty()) found = unmovedOnes(gap);
        if (found.empty() && isGenerous) found = equalOnes(gap, formOf);
        return longestRisingRun(found);
    }

    /// Matches each part of `gap` that lies between two of the cuts.
    void matchBetween(const Gap& gap, std::vector<Link> cuts, int depth) {
        cuts.push_back({kUnpaired, kUnpaired});
        auto old = gap.before.begin();
        auto now = gap.after.begin();
        for (const Link cut : cuts) {
            Gap part;
            for (; old != gap.before.end() && *old < cut.before; ++old) {
                if (toAfter_[*old] == kUnpaired) part.before.push_back(*old);
            }
            for (; now != gap.after.end() && *now < cut.after; ++now) {
                if (toBefore_[*now] == kUnpaired) part.after.push_back(*now);
            }
            if (part.before.empty() || part.after.empty() || depth == kDeepestGap) continue;
            const std::vector<Link> found = bestEvidence(part);
            pairAll(found);
            if (!found.empty()) matchBetween(part, found, depth + 1);
        }
    }

    bool changedInPlace() const {
        if (before_.size() != after_.size()) return false;
        size_t editsInPlace = 0;
        for (size_t at = 0; at < after_.size(); ++at) {
            if (formInContext(before_, at) != formInContext(after_, at)) return false;
            editsInPlace += changedValues({at, at});
        }
        const std::vector<Link> found = links();
        size_t edits = found.size() - longestRisingRun(found).size();
        for (const Link link : found) edits += changedValues(link);
        // As many elements were removed as added. Each such pair costs two edits, and one more for each new value.
        for (size_t at = 0; at < after_.size(); ++at) {
            if (toBefore_[at] == kUnpaired) edits += 2 + countValues(after_.nodes[at]);
        }
        // Equal values are evidence too, so they win where the two accounts are close.
        return editsInPlace + 1 < edits;
    }

    size_t countValues(NodeId id) const {
        const Node& node = after_.script[id];
        size_t count = node.isAmount() || node.type == NodeType::Boolean ? 1 : 0;
        for (const NodeId child : node.children) count += countValues(child);
        return count;
    }

    size_t changedValues(Link link) const { return differences(before_.nodes[link.before], after_.nodes[link.after]); }

    size_t differences(NodeId old, NodeId now) const {
        if (before_.script.prints[old].exact == after_.script.prints[now].exact) return 0;
        const std::vector<NodeId>& children = after_.script[now].children;
        if (children.empty() || children.size() != before_.script[old].children.size()) {
            return std::max<size_t>(1, countValues(now));
        }
        size_t count = 0;
        for (size_t i = 0; i < children.size(); ++i) count += differences(before_.script.child(old, i), children[i]);
        return count;
    }

    const Siblings& before_;
    const Siblings& after_;
    Pairing pairing_;
    Groups oldGroups_;
    Groups newGroups_;
    /// The groups that are the same, from each side.
    std::unordered_map<size_t, size_t> groupToAfter_;
    std::unordered_map<size_t, size_t> groupToBefore_;
    Positions toAfter_;
    Positions toBefore_;
    size_t paired_ = 0;
    std::unordered_map<NodeId, size_t> beforePositions_;
    std::unordered_map<NodeId, size_t> afterPositions_;
};

}  // namespace

std::vector<Link> matchLists(const Siblings& before, const Siblings& after, Pairing pairing) {
    // A block that was the only one of its kind is a group too, once a copy of it has been pasted.
    Shapes repeated = repeatedSetterShapes(before.script, before.nodes);
    repeated.merge(repeatedSetterShapes(after.script, after.nodes));
    return ListMatcher(before, after, pairing, repeated).match();
}

}  // namespace lupatch::patch
