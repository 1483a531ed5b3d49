// Matches two trees from the root down, so that nothing is paired outside of the pair of records that holds it.
//
// The elements of two lists are paired by matchLists, and the parts of two elements by their positions. A statement
// such as `if` that finds no partner may have been put around old statements, or taken from around them. So its
// statements are lifted into the list, and the list is matched again.
#include "patch/tree_match.h"

#include <algorithm>
#include <unordered_map>

namespace lupatch::patch {
namespace {

/// How many statements may be put around the same code in one edit.
constexpr int kMostWrappers = 4;

bool isWrapper(const Node& node) {
    return node.type >= NodeType::If && node.type <= NodeType::GenericFor;
}

void liftStatements(const Tree& tree, NodeId id, std::vector<NodeId>& lifted) {
    for (const NodeId child : tree[id].children) {
        const Node& node = tree[child];
        if (node.type == NodeType::Block) {
            lifted.insert(lifted.end(), node.children.begin(), node.children.end());
        } else if (node.type == NodeType::Branches || node.isElement()) {
            liftStatements(tree, child, lifted);
        }
    }
}

/// Replaces each wrapper that has no link by its statements, and says whether there was any.
bool openWrappers(const Tree& tree, std::vector<NodeId>& list, const std::vector<Link>& links, size_t Link::*side) {
    std::vector<bool> isLinked(list.size());
    for (const Link& link : links) isLinked[link.*side] = true;
    std::vector<NodeId> opened;
    for (size_t at = 0; at < list.size(); ++at) {
        if (!isLinked[at] && isWrapper(tree[list[at]])) {
            liftStatements(tree, list[at], opened);
        } else {
            opened.push_back(list[at]);
        }
    }
    const bool changed = opened != list;
    list = std::move(opened);
    return changed;
}

class TreeMatcher {
public:
    TreeMatcher(const Script& before, const Script& after, Pairing pairing)
        : before_(before),
          after_(after),
          pairing_(pairing),
          match_{std::vector(before.nodes.size(), kNoNode), std::vector(after.nodes.size(), kNoNode)} {}

    TreeMatch match() {
        pair(before_.root, after_.root);
        if (pairing_ == Pairing::Generous) pairFarMoves();
        return std::move(match_);
    }

private:
    bool sameCode(NodeId old, NodeId now) const { return before_.prints[old].exact == after_.prints[now].exact; }

    void pair(NodeId old, NodeId now) {
        if (match_.toAfter[old] != kNoNode || match_.toBefore[now] != kNoNode) return;
        const Node& a = before_[old];
        const Node& b = after_[now];
        if (a.type != b.type && (a.type < NodeType::Global || b.type < NodeType::Global)) {
            pairOperand(old, now);
            return;
        }
        match_.toAfter[old] = now;
        match_.toBefore[now] = old;
        if (a.type == NodeType::Block && !sameCode(old, now)) {
            pairStatements(old, now);
        } else if (pairsByPosition(old, now)) {
            for (size_t i = 0; i < std::min(a.children.size(), b.children.size()); ++i)
                pair(a.children[i], b.children[i]);
        } else {
            for (const Link link : matchLists({before_, a.children}, {after_, b.children}, pairing_)) {
                pair(a.children[link.before], b.children[link.after]);
            }
        }
    }

    bool pairsByPosition(NodeId old, NodeId now) const {
        const std::vector<NodeId>& a = before_[old].children;
        const std::vector<NodeId>& b = after_[now].children;
        if (sameCode(old, now)) return true;
        if (before_[old].isList()) return a.size() == b.size() && before_.isTuple(old) && after_.isTuple(now);
        if (a.size() == b.size()) return true;
        // Arguments are most often added or dropped at the end.
        for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
            if (!sameCode(a[i], b[i])) return false;
        }
        return true;
    }

    /// Follows a value into or out of a larger expression, as from `5` to `5 * bonus`.
    void pairOperand(NodeId old, NodeId now) {
        const bool grew = after_[now].type == NodeType::Chain;
        if (!grew && before_[old].type != NodeType::Chain) return;
        std::vector<NodeId> same = grew ? after_[now].children : before_[old].children;
        std::erase_if(same, [&](NodeId operand) { return grew ? !sameCode(old, operand) : !sameCode(operand, now); });
        if (same.size() == 1) pair(grew ? old : same[0], grew ? same[0] : now);
    }

    void pairStatements(NodeId oldBlock, NodeId newBlock) {
        std::vector<NodeId> old = before_[oldBlock].children;
        std::vector<NodeId> now = after_[newBlock].children;
        std::vector<Link> links = matchLists({before_, old}, {after_, now}, pairing_);
        for (int round = 0; round < kMostWrappers; ++round) {
            const bool openedOld = openWrappers(before_, old, links, &Link::before);
            const bool openedNew = openWrappers(after_, now, links, &Link::after);
            if (!openedOld && !openedNew) break;
            links = matchLists({before_, old}, {after_, now}, pairing_);
        }
        for (const Link link : links) {
            // Statements from inside two different wrappers belong to different records, however alike they are.
            const bool bothLifted =
                before_[old[link.before]].parent != oldBlock && after_[now[link.after]].parent != newBlock;
            if (!bothLifted || pairing_ == Pairing::Generous) pair(old[link.before], now[link.after]);
        }
    }

    static void collectUnpaired(const Script& script, const std::vector<NodeId>& partners, NodeId id,
                                std::vector<NodeId>& found) {
        for (const NodeId child : script[id].children) {
            if (script[id].type == NodeType::Block && partners[child] == kNoNode) found.push_back(child);
            collectUnpaired(script, partners, child, found);
        }
    }

    /// Pairs the statements that went unchanged to another block, so that a patch need not hold their text.
    void pairFarMoves() {
        std::vector<NodeId> old;
        std::vector<NodeId> now;
        collectUnpaired(before_, match_.toAfter, before_.root, old);
        collectUnpaired(after_, match_.toBefore, after_.root, now);
        std::unordered_map<Print, std::vector<NodeId>> removed;
        for (size_t i = old.size(); i-- > 0;) removed[before_.prints[old[i]].exact].push_back(old[i]);
        for (const NodeId id : now) {
            std::vector<NodeId>& equal = removed[after_.prints[id].exact];
            while (!equal.empty() && match_.toAfter[equal.back()] != kNoNode) equal.pop_back();
            if (!equal.empty()) pair(equal.back(), id);
        }
    }

    const Script& before_;
    const Script& after_;
    Pairing pairing_;
    TreeMatch match_;
};

}  // namespace

TreeMatch matchTrees(const Script& before, const Script& after, Pairing pairing) {
    return TreeMatcher(before, after, pairing).match();
}

}  // namespace lupatch::patch
