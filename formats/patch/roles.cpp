#include "patch/roles.h"

#include <algorithm>

namespace lupatch::patch {
namespace {

/// Hashed into each role, so the number never changes.
constexpr uint64_t kRoleTag = 110;

}  // namespace

const Roles::ListUses& Roles::usesOf(NodeId names) {
    if (!uses_) {
        uses_.emplace();
        for (const auto [type, id] : script_.scopeEvents) {
            const NodeId definition = type == ScopeEvent::Type::Use ? script_[id].definition : kNoNode;
            if (definition != kNoNode && definition != id) (*uses_)[script_[definition].parent].push_back(id);
        }
    }
    const auto [entry, isNew] = lists_.try_emplace(names);
    ListUses& list = entry->second;
    if (!isNew) return list;
    const std::vector<NodeId>& uses = (*uses_)[names];
    const auto formOf = [&](NodeId use) { return script_.prints[script_[use].element].form; };
    std::unordered_map<Print, size_t> counts;
    for (const NodeId use : uses) ++counts[formOf(use)];
    std::unordered_map<Print, size_t> soFar;
    list.roles.resize(script_[names].children.size());
    for (const NodeId use : uses) {
        const Print print = shortened(printOf({kRoleTag, formOf(use), soFar[formOf(use)]++, counts[formOf(use)]}));
        const size_t position = script_[script_[use].definition].position;
        list.positions[print] = position;
        Role& role = list.roles[position];
        if (role.size() == 2) role.pop_back();
        role.push_back(print);
    }
    return list;
}

std::vector<Role> Roles::ofListWith(NodeId definition) {
    return usesOf(script_[definition].parent).roles;
}

NodeId Roles::follow(NodeId names, const std::vector<Role>& roles, size_t position) {
    const ListUses& list = usesOf(names);
    std::optional<size_t> found;
    std::vector<size_t> taken;
    bool hasAnyMoved = false;
    bool hasALaterOneStayed = false;
    for (size_t old = 0; old < roles.size(); ++old) {
        for (const Print print : roles[old]) {
            const auto use = list.positions.find(print);
            if (use == list.positions.end()) continue;
            hasAnyMoved = hasAnyMoved || use->second != old;
            hasALaterOneStayed = hasALaterOneStayed || (old > position && use->second == old);
            if (old != position) {
                taken.push_back(use->second);
            } else if (found.value_or(use->second) == use->second) {
                found = use->second;
            } else {
                return kNoNode;
            }
        }
    }
    // A local with no use to go by keeps its position only if nothing speaks of a change to the list before it.
    if (!found && !hasAnyMoved && (list.roles.size() == roles.size() || hasALaterOneStayed)) found = position;
    return found && std::ranges::count(taken, *found) == 0 ? script_.child(names, *found) : kNoNode;
}

}  // namespace lupatch::patch
