// A part needs another if it reads a name that the other brings into the script, or if it takes a name away whose
// uses the other removes. A new parameter list does both, so it and the changed calls need each other, as do the two
// halves of a move. Keys of tables are compared by their spelling alone, which errs towards leaving out too much.
#include "patch/part_links.h"

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "patch/definitions.h"

namespace lupatch::patch {
namespace {

constexpr size_t kNoPart = SIZE_MAX;

/// Calls `visit` for each node from `id` down, in the order of the text, and passes over those that it refuses.
template <class Visit>
void walkDown(const Script& script, NodeId id, const Visit& visit) {
    if (!visit(id)) return;
    for (const NodeId child : script[id].children) walkDown(script, child, visit);
}

/// The names to which an element gives a value.
std::vector<NodeId> namesSetBy(const Script& script, NodeId element) {
    const Node& node = script[element];
    if (node.type == NodeType::Field) return {node.children[0]};
    if (node.type != NodeType::Assign && node.type != NodeType::Local) return {};
    std::vector<NodeId> names;
    for (const NodeId target : script[node.children[0]].children) names.push_back(lastNameIn(script, target));
    return names;
}

bool setsAFunction(const Script& script, NodeId element) {
    if (namesSetBy(script, element).empty()) return false;
    const NodeId value = script.child(element, 1);
    const bool isList = script[value].type == NodeType::Values && !script[value].children.empty();
    return script[isList ? script.child(value, 0) : value].type == NodeType::Function;
}

class PartLinker {
public:
    PartLinker(std::vector<Part>& parts, const std::vector<PartInTree>& inTree, const Script& before,
               const WovenScript& after)
        : parts_(parts),
          inTree_(inTree),
          before_(before),
          after_(after),
          script_(after.script),
          writers_(after.script.nodes.size(), kNoPart),
          leaders_(parts.size()) {
        std::iota(leaders_.begin(), leaders_.end(), size_t{0});
    }

    void link() {
        for (size_t part = 0; part < parts_.size(); ++part) markCode(part);
        linkMoves();
        findNewNames();
        linkReadNames();
        linkRemovedNames();
        std::unordered_map<size_t, size_t> firstOfHunk;
        for (size_t part = 0; part < parts_.size(); ++part) {
            if (!inTree_[part].standsAlone) join(part, firstOfHunk.try_emplace(parts_[part].hunk, part).first->second);
            describeCode(part);
        }
        for (size_t part = 0; part < parts_.size(); ++part) {
            parts_[part].group = leaderOf(part);
            std::vector<size_t>& needs = parts_[part].needs;
            std::ranges::sort(needs);
            needs.erase(std::unique(needs.begin(), needs.end()), needs.end());
        }
    }

private:
    const Fit& fitOf(size_t part) const { return *inTree_[part].fit; }

    void need(size_t part, size_t other) {
        if (other != part && other != kNoPart) parts_[part].needs.push_back(other);
    }

    size_t leaderOf(size_t part) {
        while (leaders_[part] != part) part = leaders_[part] = leaders_[leaders_[part]];
        return part;
    }

    void join(size_t part, size_t other) {
        if (other == kNoPart) return;
        const size_t leader = leaderOf(other);
        leaders_[leaderOf(part)] = leader;
    }

    void markCode(size_t part) {
        for (const NodeId element : inTree_[part].elements) {
            walkDown(script_, element, [&](NodeId id) {
                if (script_[id].isElement() && after_.writerOf(id) != &fitOf(part)) return false;
                writers_[id] = part;
                return true;
            });
        }
        for (const NodeId id : fitOf(part).removed) removers_[id] = part;
        for (const std::vector<NodeId>& run : fitOf(part).kept) kept_.insert(run.begin(), run.end());
    }

    void linkMoves() {
        for (size_t part = 0; part < parts_.size(); ++part) {
            for (const std::vector<NodeId>& run : fitOf(part).kept) {
                NodeId id = run.empty() ? kNoNode : run[0];
                while (id != kNoNode && !removers_.contains(id)) id = before_[id].parent;
                if (id == kNoNode) continue;
                const size_t remover = removers_.at(id);
                need(part, remover);
                need(remover, part);
                join(part, remover);
                sourcesOfMoves_.insert(remover);
            }
        }
    }

    /// A function that takes the place of the script's own has other parameters, and so counts as new.
    void findNewNames() {
        std::unordered_set<Print> old;
        for (NodeId id = 0; id < before_.nodes.size(); ++id) {
            for (const NodeId name : namesSetBy(before_, id)) {
                if (before_[name].declaration == kNoNode) old.insert(spellingOf(before_[name]));
            }
        }
        for (NodeId id = 0; id < script_.nodes.size(); ++id) {
            const size_t part = writers_[id];
            if (part == kNoPart) continue;
            const bool isReplacedFunction = !fitOf(part).removed.empty() && setsAFunction(script_, id);
            const bool isInnerField = script_[id].type == NodeType::Field && writers_[script_[id].parent] == part;
            for (const NodeId name : namesSetBy(script_, id)) {
                const Print spelling = spellingOf(script_[name]);
                const bool isComputedKey =
                    script_[name].type == NodeType::Global && script_[script_[name].parent].type != NodeType::Values;
                if (script_[name].declaration != kNoNode || spelling == 0 || isComputedKey) continue;
                setNames_.insert(name);
                if (!isInnerField && (isReplacedFunction || !old.contains(spelling)))
                    bringers_.try_emplace(spelling, part);
                if (!isReplacedFunction) rewritten_.insert(spelling);
            }
        }
    }

    void linkReadNames() {
        std::unordered_map<Print, NodeId> latestAssignments;
        walkDown(script_, script_.root, [&](NodeId id) {
            const Node& node = script_[id];
            const size_t part = writers_[id];
            if (node.type == NodeType::Global && script_[node.element].type == NodeType::Assign &&
                node.parent == script_.child(node.element, 0))
                latestAssignments[node.label] = node.element;
            if (part == kNoPart || setNames_.contains(id)) return true;
            if (node.type == NodeType::LocalUse) {
                linkLocal(part, node);
            } else if (node.type == NodeType::Global || node.type == NodeType::String) {
                if (const auto bringer = bringers_.find(node.label); bringer != bringers_.end())
                    need(part, bringer->second);
            }
            const auto latest = latestAssignments.find(node.label);
            if (node.type == NodeType::Global && latest != latestAssignments.end())
                linkGlobal(part, id, latest->second);
            return true;
        });
    }

    void linkLocal(size_t part, const Node& use) {
        const size_t declarer = writers_[use.declaration];
        const size_t definer = writers_[use.definition];
        const std::vector<Binding>& bindings = fitOf(part).hunk->bindings;
        const bool isScriptsOwn = std::ranges::count(bindings, use.name, &Binding::name) != 0;
        if (!isScriptsOwn || setsAFunction(script_, script_[use.declaration].element)) {
            need(part, declarer);
            join(part, declarer);
        }
        if (definer != kNoPart && fitOf(definer).removed.empty()) {
            need(part, definer);
            join(part, definer);
        }
    }

    void linkGlobal(size_t part, NodeId use, NodeId assignment) {
        const size_t assigner = writers_[assignment];
        if (assigner == kNoPart || !fitOf(assigner).removed.empty() || inTree_[assigner].standsAlone) return;
        need(part, assigner);
        join(part, assigner);
        assignmentsRead_[use] = assignment;
    }

    /// A local of the old script by its declaration, and any other name by its spelling.
    Print oldNameOf(NodeId id) const {
        return before_[id].declaration == kNoNode ? spellingOf(before_[id]) : printOf({before_[id].declaration});
    }

    void linkRemovedNames() {
        std::unordered_set<NodeId> redeclared;
        std::unordered_map<Print, size_t> takers;
        for (size_t part = 0; part < parts_.size(); ++part) {
            for (size_t i = 0; i < fitOf(part).declarations.size(); ++i) {
                if (fitOf(part).hunk->bindings[i].declaration != 0) redeclared.insert(fitOf(part).declarations[i]);
            }
            for (const NodeId element : fitOf(part).removed) {
                for (const NodeId name : namesSetBy(before_, element)) {
                    const bool stays = before_[name].type == NodeType::LocalUse || kept_.contains(element) ||
                                       rewritten_.contains(oldNameOf(name)) ||
                                       (redeclared.contains(name) && !setsAFunction(before_, element));
                    if (!stays && oldNameOf(name) != 0) takers.try_emplace(oldNameOf(name), part);
                }
            }
        }
        for (size_t part = 0; part < parts_.size() && !takers.empty(); ++part) {
            for (const NodeId element : fitOf(part).removed) {
                const std::vector<NodeId> set = namesSetBy(before_, element);
                walkDown(before_, element, [&](NodeId id) {
                    if (kept_.contains(id)) return false;
                    const bool isOnlySet = before_[id].declaration == kNoNode && std::ranges::count(set, id) != 0;
                    if (const auto taker = takers.find(oldNameOf(id)); taker != takers.end() && !isOnlySet)
                        need(taker->second, part);
                    return true;
                });
            }
        }
    }

    /// Fingerprints take all locals for the same, so this adds which one is meant.
    Print printOfLocal(const Node& use) const {
        const NodeId definition = use.definition;
        const size_t offset = after_.offsetOf(definition);
        const Stretch& stretch = after_.woven.stretchAt(offset);
        if (stretch.fit == nullptr) return stretch.sourceAt + offset - stretch.at;
        const Prints& defining = script_.prints[script_[definition].element];
        // The body of a function with new parameters may hold the changes of other hunks.
        return printOf({stretch.fit->removed.empty() ? defining.exact : defining.form, script_[definition].position});
    }

    void describeCode(size_t part) {
        const Fit& fit = fitOf(part);
        std::vector<Print>& code = parts_[part].code;
        const bool keepsCode = std::ranges::any_of(fit.kept, [](const auto& run) { return !run.empty(); });
        if (keepsCode || sourcesOfMoves_.contains(part) || inTree_[part].elements.empty()) {
            // Only the very same hunk is the same code here. Deleting a statement is not moving it, or replacing it.
            std::vector<uint64_t> words = {sourcesOfMoves_.count(part)};
            for (size_t line = 0; line < fit.kept.size(); ++line)
                words.push_back(fit.kept[line].empty() ? printOfText(fit.hunk->lines[line].text) : fit.kept[line][0]);
            code.push_back(printOfAll(words));
            return;
        }
        for (const NodeId element : inTree_[part].elements) {
            std::vector<uint64_t> words = {script_.prints[element].exact};
            walkDown(script_, element, [&](NodeId id) {
                if (script_[id].type == NodeType::LocalUse) words.push_back(printOfLocal(script_[id]));
                if (const auto read = assignmentsRead_.find(id); read != assignmentsRead_.end())
                    words.push_back(script_.prints[read->second].exact);
                return true;
            });
            code.push_back(printOfAll(words));
        }
    }

    std::vector<Part>& parts_;
    const std::vector<PartInTree>& inTree_;
    const Script& before_;
    const WovenScript& after_;
    const Script& script_;
    /// For each node of the patched script, the part that wrote it.
    std::vector<size_t> writers_;
    /// The groups, as a forest of disjoint sets.
    std::vector<size_t> leaders_;
    /// These two hold nodes of the old script.
    std::unordered_map<NodeId, size_t> removers_;
    std::unordered_set<NodeId> kept_;
    std::unordered_set<size_t> sourcesOfMoves_;
    /// The written names that get a value, and so are not read.
    std::unordered_set<NodeId> setNames_;
    /// By spelling: the first part that defines a new name, and the names that get a value which old code can still
    /// use.
    std::unordered_map<Print, size_t> bringers_;
    std::unordered_set<Print> rewritten_;
    /// For a written use of a scratch global, the written assignment before it.
    std::unordered_map<NodeId, NodeId> assignmentsRead_;
};

}  // namespace

void linkParts(std::vector<Part>& parts, const std::vector<PartInTree>& inTree, const Script& before,
               const WovenScript& after) {
    PartLinker(parts, inTree, before, after).link();
}

}  // namespace lupatch::patch
