#include "patch/align.h"

#include <algorithm>

#include "patch/tree_match.h"

namespace lupatch::patch {

std::vector<TokenPair> alignTokens(std::string_view before, std::string_view after) {
    const Script oldScript(before);
    const Script newScript(after);
    const TreeMatch match = matchTrees(oldScript, newScript, Pairing::Certain);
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
