#include "patch/align.h"

#include <algorithm>
#include <map>

#include "patch/tree_match.h"

namespace lupatch::patch {
namespace {

/// The positions of a list's elements that have no partner, by their code.
std::map<Print, std::vector<size_t>> unpairedByCode(const Script& script, NodeId list,
                                                    const std::vector<NodeId>& partners) {
    std::map<Print, std::vector<size_t>> positions;
    for (size_t at = 0; at < script[list].children.size(); ++at) {
        const NodeId child = script.child(list, at);
        if (partners[child] == kNoNode) positions[script.prints[child].exact].push_back(at);
    }
    return positions;
}

void pairEqualTrees(const Script& before, NodeId old, const Script& after, NodeId now, TreeMatch& match) {
    if (match.toAfter[old] != kNoNode || match.toBefore[now] != kNoNode) return;
    match.toAfter[old] = now;
    match.toBefore[now] = old;
    for (size_t i = 0; i < std::min(before[old].children.size(), after[now].children.size()); ++i)
        pairEqualTrees(before, before.child(old, i), after, after.child(now, i), match);
}

/// Pairs a run of equal elements with the start of the longer run that it has become.
void pairRepeatedIn(const Script& before, const Script& after, NodeId list, TreeMatch& match) {
    const NodeId oldList = match.toBefore[list];
    const auto isRun = [](const std::vector<size_t>& all) { return all.back() - all.front() + 1 == all.size(); };
    const auto added = unpairedByCode(after, list, match.toBefore);
    for (const auto& [code, old] : unpairedByCode(before, oldList, match.toAfter)) {
        const auto now = added.find(code);
        if (now == added.end() || now->second.size() <= old.size() || !isRun(old) || !isRun(now->second)) continue;
        for (size_t i = 0; i < old.size(); ++i)
            pairEqualTrees(before, before.child(oldList, old[i]), after, after.child(list, now->second[i]), match);
    }
}

}  // namespace

std::vector<TokenPair> alignTokens(std::string_view before, std::string_view after, Repeated repeated) {
    const Script oldScript(before);
    const Script newScript(after);
    TreeMatch match = matchTrees(oldScript, newScript, Pairing::Certain);
    for (NodeId id = 0; repeated == Repeated::FirstIsOld && id < newScript.nodes.size(); ++id) {
        if (newScript[id].isList() && match.toBefore[id] != kNoNode) pairRepeatedIn(oldScript, newScript, id, match);
    }
    std::vector<TokenPair> pairs;
    for (NodeId id = 0; id < newScript.nodes.size(); ++id) {
        const NodeId partner = match.toBefore[id];
        if (partner != kNoNode && newScript.hasToken(id) && oldScript.hasToken(partner)) {
            pairs.push_back({oldScript[partner].token, newScript[id].token});
        }
    }
    std::ranges::sort(pairs, {}, &TokenPair::after);
    return pairs;
}

}  // namespace lupatch::patch
