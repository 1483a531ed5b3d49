// Makes a patch from the match between the old and the new tree.
//
// An element stays if its partner has the same head, means the same locals, and has kept its order in the same list.
// Then only its lists are compared. All other elements of the old list are removed, and all others of the new list
// are written. Where written code holds something that has such a partner, as when an `if` is put around old
// statements or gets a new condition, the patch names the old code in place of holding it.
//
// A name that turns from a global into a local, or the reverse, changes no text but its declaration. To see that, the
// scripts are also compared with that name taken for a global in both, and the smaller patch is chosen.
//
// The patch is then applied and its result compared with the new script. Should they differ, which takes names that
// hide each other in a rare way, a patch that holds more of the code is made.
#include <algorithm>
#include <map>
#include <set>

#include "base/error.h"
#include "patch/code_patch.h"
#include "patch/hunk_as_lua.h"
#include "patch/plain_code.h"
#include "patch/removal_check.h"
#include "patch/tree_match.h"
#include "patch/written_code.h"

namespace lupatch::patch {
namespace {

/// How many elements on each side say where added code goes.
constexpr size_t kNeighbours = 2;

/// A table of up to this many plain values, such as a colour, is written out with the statement that holds it.
constexpr size_t kSmallTable = 4;

bool isSameCode(const Script& a, const Script& b) {
    const auto localsInOrder = [](const Script& script) {
        std::unordered_map<NodeId, size_t> numbers;
        std::vector<size_t> locals;
        for (std::vector<NodeId> waiting = {script.root}; !waiting.empty();) {
            const Node& node = script[waiting.back()];
            waiting.pop_back();
            waiting.insert(waiting.end(), node.children.begin(), node.children.end());
            if (node.declaration != kNoNode)
                locals.push_back(numbers.try_emplace(node.declaration, numbers.size()).first->second);
        }
        return locals;
    };
    return a.prints[a.root].exact == b.prints[b.root].exact && localsInOrder(a) == localsInOrder(b);
}

/// Pairs what is left of two lists of names, for which no use speaks: by name where that has moved, and else by
/// position unless the list may have shifted there. Other mods may use such a local, and must not be given another.
void matchUnusedLocals(const Script& before, const Script& after, NodeId oldNames, NodeId newNames,
                       std::vector<NodeId>& locals, std::vector<bool>& isTaken) {
    const std::vector<NodeId>& old = before[oldNames].children;
    const std::vector<NodeId>& now = after[newNames].children;
    const auto pair = [&](NodeId from, NodeId to) {
        if (isTaken[from] || locals[to] != kNoNode || before[from].type != after[to].type) return;
        isTaken[from] = true;
        locals[to] = from;
    };
    for (const NodeId id : now) {
        const auto same = std::ranges::find(old, after[id].name, [&](NodeId other) { return before[other].name; });
        if (same != old.end() && before[*same].position != after[id].position) pair(*same, id);
    }
    bool isInStep = old.size() == now.size();
    for (size_t at = std::min(old.size(), now.size()); at-- > 0;) {
        if (locals[now[at]] != kNoNode) isInStep = locals[now[at]] == old[at];
        if (isInStep) pair(old[at], now[at]);
    }
}

/// For each declaration of the new script, the old one that most of its paired uses meant.
std::vector<NodeId> matchLocals(const Script& before, const Script& after, const TreeMatch& match) {
    std::map<std::pair<NodeId, NodeId>, size_t> votes;
    for (NodeId id = 0; id < after.nodes.size(); ++id) {
        const NodeId partner = match.toBefore[id];
        if (partner == kNoNode || after[id].type != NodeType::LocalUse || before[partner].type != NodeType::LocalUse)
            continue;
        ++votes[{before[partner].declaration, after[id].declaration}];
    }
    std::vector<std::pair<std::pair<NodeId, NodeId>, size_t>> ranked(votes.begin(), votes.end());
    std::ranges::stable_sort(ranked, [](const auto& a, const auto& b) { return a.second > b.second; });
    std::vector<NodeId> locals(after.nodes.size(), kNoNode);
    std::vector<bool> isTaken(before.nodes.size());
    for (const auto& [pair, count] : ranked) {
        if (isTaken[pair.first] || locals[pair.second] != kNoNode) continue;
        isTaken[pair.first] = true;
        locals[pair.second] = pair.first;
    }
    for (NodeId id = 0; id < after.nodes.size(); ++id) {
        if (after[id].type == NodeType::Names && match.toBefore[id] != kNoNode)
            matchUnusedLocals(before, after, match.toBefore[id], id, locals, isTaken);
    }
    return locals;
}

/// The names that only `script` declares, and that `other` uses as globals.
NameSet localOnlyIn(const Script& script, const Script& other) {
    NameSet globals;
    NameSet declared;
    for (const Node& node : other.nodes) {
        if (node.type == NodeType::Global) globals.insert(node.name);
        if (node.type == NodeType::Declaration) declared.insert(node.name);
    }
    NameSet names;
    for (const Node& node : script.nodes) {
        if (node.type == NodeType::Declaration && globals.contains(node.name) && !declared.contains(node.name))
            names.insert(node.name);
    }
    return names;
}

struct Comparison {
    /// The old script as it is. Places refer to this one, whose nodes have the same numbers as those of `before`.
    const Script& original;
    const Script& before;
    const Script& after;
    /// The names that `before` and `after` take for globals.
    NameSet asGlobals;
    TreeMatch match;
};

class PatchMaker {
public:
    PatchMaker(const Comparison& comparison, bool keepsParts)
        : before_(comparison.before),
          after_(comparison.after),
          asGlobals_(comparison.asGlobals),
          match_(comparison.match),
          keepsParts_(keepsParts),
          locals_(matchLocals(before_, after_, match_)),
          places_(comparison.original, Places::Purpose::Patch),
          checks_(comparison.original),
          roles_(comparison.original),
          code_(before_, after_) {}

    std::string make() {
        compareLists(before_.root, after_.root);
        // Only now is it known which parts of the removed code are kept.
        std::vector<bool> isRemoved(before_.nodes.size());
        for (const Run run : removed_) {
            for (const NodeId id : run) isRemoved[id] = true;
        }
        for (size_t i = 0; i < hunks_.size(); ++i) {
            for (const NodeId id : removed_[i]) {
                hunks_[i].removals.push_back({places_.stepOf(id), checks_.of(id), takesReaders(id, isRemoved)});
                freeLocals(hunks_[i], id);
            }
        }
        return patchText(hunks_);
    }

private:
    using Run = std::span<const NodeId>;

    bool hasSameHead(NodeId old, NodeId now) const {
        const Node& a = before_[old];
        const Node& b = after_[now];
        if (a.type != b.type || a.label != b.label) return false;
        if (b.declaration != kNoNode) return locals_[b.declaration] == a.declaration;
        if (b.type == NodeType::Branches) return sharesElements(old, now);
        return b.isList() ||
               std::ranges::equal(a.children, b.children, [&](NodeId x, NodeId y) { return hasSameHead(x, y); });
    }

    bool sharesElements(NodeId oldList, NodeId newList) const {
        return std::ranges::any_of(after_[newList].children, [&](NodeId id) {
            return match_.toBefore[id] != kNoNode && before_[match_.toBefore[id]].parent == oldList;
        });
    }

    void compareInsides(NodeId old, NodeId now) {
        const std::vector<NodeId> oldLists = before_.listsOf(old);
        const std::vector<NodeId> newLists = after_.listsOf(now);
        for (size_t i = 0; i < newLists.size(); ++i) compareLists(oldLists[i], newLists[i]);
    }

    void compareLists(NodeId oldList, NodeId newList) {
        const Run old = before_[oldList].children;
        const Run now = after_[newList].children;
        std::vector<Link> links;
        for (size_t at = 0; at < now.size(); ++at) {
            const NodeId partner = match_.toBefore[now[at]];
            if (partner != kNoNode && before_[partner].parent == oldList)
                links.push_back({before_[partner].position, at});
        }
        links = longestRisingRun(links);
        links.push_back({old.size(), now.size()});
        Link from = {0, 0};
        for (const Link to : links) {
            addHunk(oldList, from.before, old.subspan(from.before, to.before - from.before),
                    now.subspan(from.after, to.after - from.after));
            if (to.after == now.size()) break;
            if (hasSameHead(old[to.before], now[to.after])) {
                compareInsides(old[to.before], now[to.after]);
            } else {
                addHunk(oldList, to.before, old.subspan(to.before, 1), now.subspan(to.after, 1));
            }
            from = {to.before + 1, to.after + 1};
        }
    }

    /// The old code and the new code that a hunk keeps, and the names that it writes.
    struct Content {
        std::vector<KeptPart> kept;
        std::vector<NodeId> names;
        NameSet globals;
    };

    void addHunk(NodeId list, size_t position, Run removed, Run written) {
        if (removed.empty() && written.empty()) return;
        Hunk hunk{.listType = before_[list].type, .list = places_.ofList(list), .where = whereListIs(before_, list)};
        Content content;
        for (const NodeId id : written) collect(id, content);
        if (!written.empty()) hunk.lines = code_.linesOf(written, content.kept);
        if (removed.empty()) {
            addNeighbours(hunk, before_[list].children, position);
            addSetters(hunk, list, position, written);
        }
        hunk.bindings = bindingsOf(content.names);
        for (const std::string_view name : content.globals) hunk.globals.emplace(name);
        hunks_.push_back(std::move(hunk));
        removed_.push_back(removed);
        for (const KeptPart& part : content.kept) {
            if (after_[part.node].isList()) {
                compareLists(match_.toBefore[part.node], part.node);
            } else {
                compareInsides(match_.toBefore[part.node], part.node);
            }
        }
    }

    void addNeighbours(Hunk& hunk, Run elements, size_t position) {
        if (position > 0 && !holdsPlainCode(hunk.lines) && areAllPlainCode(before_, elements.subspan(position)))
            elements = elements.first(position);
        for (size_t i = 0; i < kNeighbours && i <= position; ++i) {
            hunk.after.push_back(i == position ? Neighbour() : places_.stepOf(elements[position - 1 - i]));
        }
        for (size_t at = position; at < position + kNeighbours && at <= elements.size(); ++at) {
            hunk.before.push_back(at == elements.size() ? Neighbour() : places_.stepOf(elements[at]));
        }
    }

    void addSetters(Hunk& hunk, NodeId list, size_t position, Run written) {
        const Node& first = after_[written[0]];
        const std::vector<NodeId>& siblings = after_[first.parent].children;
        const Groups& groups = newGroups_.try_emplace(first.parent, after_, siblings).first->second;
        std::set<NodeId> setters;
        for (const NodeId id : written) {
            for (const size_t at : groups.settersOf(after_[id].position)) {
                const NodeId old = match_.toBefore[siblings[at]];
                if (at >= first.position || old == kNoNode || before_[old].parent != list) continue;
                // A setter that the author moved, or cleared the way from, says nothing about the old script.
                const size_t oldAt = before_[old].position;
                if (oldAt < position && position <= places_.groupsOf(list).nextSetterOf(oldAt)) setters.insert(old);
            }
        }
        for (const NodeId id : setters) hunk.setters.push_back(places_.stepOf(id));
    }

    /// A setter that is only rewritten in its place still serves the readers that other mods add.
    bool takesReaders(NodeId id, const std::vector<bool>& isRemoved) {
        if (match_.toAfter[id] != kNoNode && !checks_.isKept(id)) return false;
        const NodeId list = before_[id].parent;
        const std::vector<size_t>& readers = places_.groupsOf(list).readersOf(before_[id].position);
        return !readers.empty() &&
               std::ranges::all_of(readers, [&](size_t at) { return isRemoved[before_.child(list, at)]; });
    }

    Binding bindingTo(NodeId definition, std::string_view name, size_t declaration) {
        Binding binding{std::string(name), declaration, places_.ofDefinition(definition)};
        if (before_[before_[definition].parent].children.size() > 1) binding.roles = roles_.ofListWith(definition);
        return binding;
    }

    bool isSmallTable(const Node& node) const {
        return node.type == NodeType::Table && node.children.size() <= kSmallTable &&
               std::ranges::all_of(node.children, [&](NodeId id) { return after_.listsOf(id).empty(); });
    }

    bool canKeep(NodeId id) const {
        const Node& node = after_[id];
        const NodeId partner = match_.toBefore[id];
        if (!keepsParts_ || partner == kNoNode) return false;
        if (node.isList()) return node.type != NodeType::Branches && !isSmallTable(node) && sharesElements(partner, id);
        if (!node.isElement() || after_[node.parent].type == NodeType::Branches) return false;
        return !isSmallTable(after_[node.parent]) && hasSameHead(partner, id);
    }

    void collect(NodeId id, Content& content) {
        const Node& node = after_[id];
        if (canKeep(id)) {
            const NodeId old = match_.toBefore[id];
            checks_.keep(old);
            content.kept.push_back({id, node.isList() ? Kept{node.type, places_.ofList(old)}
                                                      : Kept{after_[node.parent].type, places_.ofElement(old)}});
            return;
        }
        if (node.declaration != kNoNode) content.names.push_back(id);
        if (node.type == NodeType::Global) content.globals.insert(node.name);
        for (const NodeId child : node.children) collect(child, content);
    }

    void freeLocals(Hunk& hunk, NodeId removed) {
        for (const NodeId id : before_.definitionsOf(removed)) {
            if (asGlobals_.contains(before_[id].name))
                hunk.bindings.push_back({std::string(before_[id].name), 0, places_.ofDefinition(id), true});
        }
    }

    /// The old definition behind a use, so that a hunk about one group of statements does not fit without that group.
    NodeId oldDefinition(const Node& use) const {
        const NodeId partner = match_.toBefore[use.definition];
        const NodeId local = locals_[use.declaration];
        const bool isDefinition = partner != kNoNode && before_[partner].definition == partner;
        return isDefinition && before_[partner].declaration == local ? partner : local;
    }

    std::vector<Binding> bindingsOf(const std::vector<NodeId>& names) {
        std::vector<Binding> bindings;
        std::map<std::string_view, size_t> declarations;
        std::set<NodeId> seen;
        for (const NodeId id : names) {
            const Node& node = after_[id];
            const size_t count = node.type == NodeType::Declaration ? ++declarations[node.name] : 0;
            if (count != 0 && asGlobals_.contains(node.name)) bindings.push_back({std::string(node.name), count, {}});
            if (!seen.insert(node.declaration).second || locals_[node.declaration] == kNoNode) continue;
            bindings.push_back(bindingTo(count == 0 ? oldDefinition(node) : locals_[id], node.name, count));
        }
        return bindings;
    }

    const Script& before_;
    const Script& after_;
    const NameSet& asGlobals_;
    const TreeMatch& match_;
    bool keepsParts_;
    std::vector<NodeId> locals_;
    Places places_;
    RemovalChecks checks_;
    Roles roles_;
    /// For each list of the new script that a hunk adds to.
    std::unordered_map<NodeId, Groups> newGroups_;
    WrittenCode code_;
    std::vector<Hunk> hunks_;
    /// For each hunk, the elements that it removes.
    std::vector<Run> removed_;
};

}  // namespace

std::string makePatch(std::string_view before, std::string_view after) {
    const Script oldScript(before);
    const Script newScript(after);
    if (isSameCode(oldScript, newScript)) return {};
    const auto works = [&](const std::string& patch) {
        const Patched patched = applyPatch(patch, before);
        return patched.misfits.empty() && isSameCode(Script(patched.text), newScript);
    };
    Comparison plain{oldScript, oldScript, newScript, {}, matchTrees(oldScript, newScript, Pairing::Generous)};
    std::string patch = PatchMaker(plain, true).make();
    NameSet switched = localOnlyIn(oldScript, newScript);
    switched.merge(localOnlyIn(newScript, oldScript));
    if (!switched.empty()) {
        const Script oldView(before, switched);
        const Script newView(after, switched);
        const Comparison viewed{oldScript, oldView, newView, switched, matchTrees(oldView, newView, Pairing::Generous)};
        std::string smaller = PatchMaker(viewed, true).make();
        if (smaller.size() < patch.size() && works(smaller)) return smaller;
    }
    if (works(patch)) return patch;
    patch = PatchMaker(plain, false).make();
    if (works(patch)) return patch;
    std::ranges::fill(plain.match.toBefore, kNoNode);
    patch = PatchMaker(plain, false).make();
    if (!works(patch)) fail("this change of code cannot be stored as a patch, which is a fault in lupatch");
    return patch;
}

}  // namespace lupatch::patch
