// A hunk that removes something goes where that is. One that only adds goes right before the element that it was
// written before, so that it follows what earlier mods added there. If that element is gone or has moved, it goes
// right after the one that it was written after. If both are gone, the next ones out must leave no choice.
#include "patch/fit.h"

#include <algorithm>

#include "lua/lexer.h"
#include "patch/removal_check.h"

namespace lupatch::patch {
namespace {

/// A neighbour that was found, as the position in a list at which code would touch it.
struct Edge {
    NodeId list = kNoNode;
    size_t position = 0;
};

/// True if the hunk's code gives this local a value before it does anything else with it.
bool assignsFirst(const Hunk& hunk, std::string_view name) {
    for (const WrittenLine& line : hunk.lines) {
        std::vector<lua::Token> tokens = lua::tokenize(line.text);
        std::erase_if(tokens, [](const lua::Token& token) { return !token.isCode(); });
        const auto first = std::ranges::find(tokens, name, &lua::Token::text);
        if (first != tokens.end()) return first == tokens.begin() && tokens.size() > 1 && tokens[1].text == "=";
    }
    return false;
}

class Fitter {
public:
    explicit Fitter(const Script& script)
        : script_(script), places_(script, Places::Purpose::Patch), checks_(script), isRemoved_(script.nodes.size()) {}

    std::vector<Fit> fitAll(const std::vector<Hunk>& hunks) {
        std::vector<Fit> fits;
        for (const Hunk& hunk : hunks) {
            Fit fit{.hunk = &hunk};
            fit.misfit = locate(fit);
            fits.push_back(std::move(fit));
        }
        for (Fit& fit : fits) {
            if (fit.misfit.empty()) fit.misfit = check(fit);
        }
        return fits;
    }

private:
    std::string locate(Fit& fit) {
        const Hunk& hunk = *fit.hunk;
        fit.list = places_.findList(hunk.list);
        if (fit.list == kNoNode || script_[fit.list].type != hunk.listType) {
            return "the function, block or table that it changes is gone, or cannot be told from another";
        }
        for (const Removal& removal : hunk.removals) {
            const NodeId element = places_.findStep(fit.list, removal.step);
            if (element == kNoNode || isRemoved_[element] || script_[script_[element].parent].type != hunk.listType) {
                return "the code that it replaces or removes is gone, or cannot be told from other code";
            }
            isRemoved_[element] = true;
            fit.removed.push_back(element);
        }
        for (const WrittenLine& line : hunk.lines) {
            fit.kept.emplace_back();
            if (!line.kept) continue;
            const NodeId kept = findKept(*line.kept);
            if (kept == kNoNode || checks_.isKept(kept)) return "the code that it moves or encloses is gone";
            checks_.keep(kept);
            fit.kept.back().push_back(kept);
        }
        for (const Binding& binding : hunk.bindings) {
            if (binding.definition.empty()) {
                fit.declarations.push_back(kNoNode);
                continue;
            }
            const NodeId definition = places_.findDefinition(binding.definition);
            if (definition == kNoNode)
                return "the statement that gives the local '" + binding.name + "' its value is gone";
            fit.declarations.push_back(script_[definition].declaration);
        }
        const std::optional<Edge> edge = fit.removed.empty() ? findGap(fit) : edgeBefore(fit.removed[0]);
        if (!edge) return "its place is uncertain, as the code on both sides of it has changed";
        fit.list = edge->list;
        fit.position = edge->position;
        return {};
    }

    NodeId findKept(const Kept& kept) {
        const NodeId id = kept.isWholeList() ? places_.findList(kept.place) : places_.findElement(kept.place);
        if (id == kNoNode) return id;
        return script_[kept.isWholeList() ? id : script_[id].parent].type == kept.listType ? id : kNoNode;
    }

    Edge edgeBefore(NodeId element) const { return {script_[element].parent, script_[element].position}; }

    std::optional<Edge> findEdge(NodeId list, const std::vector<Neighbour>& side, size_t which, bool isAfter) {
        if (which >= side.size()) return std::nullopt;
        const Neighbour& neighbour = side[which];
        if (!neighbour) return Edge{list, isAfter ? 0 : script_[list].children.size()};
        const NodeId element = places_.findStep(list, *neighbour);
        if (element == kNoNode) return std::nullopt;
        return Edge{script_[element].parent, script_[element].position + (isAfter ? 1 : 0)};
    }

    /// A neighbour's position in `list`. If it now lies deeper, that of the element of `list` that holds it.
    std::optional<size_t> positionIn(NodeId list, std::optional<Edge> edge, bool isAfter) const {
        while (edge && edge->list != list) {
            edge = edgeBefore(script_[edge->list].element);
            if (isAfter) ++edge->position;
        }
        return edge ? std::optional(edge->position) : std::nullopt;
    }

    std::optional<Edge> findGap(const Fit& fit) {
        const Hunk& hunk = *fit.hunk;
        const std::optional<Edge> left = findEdge(fit.list, hunk.after, 0, true);
        const std::optional<Edge> right = findEdge(fit.list, hunk.before, 0, false);
        if (left && right && left->list == right->list && left->position == right->position) return left;

        std::optional<size_t> from = positionIn(fit.list, left, true);
        std::optional<size_t> to = positionIn(fit.list, right, false);
        const auto outerFrom = positionIn(fit.list, findEdge(fit.list, hunk.after, 1, true), true);
        const auto outerTo = positionIn(fit.list, findEdge(fit.list, hunk.before, 1, false), false);
        const auto hasMoved = [&](size_t at) { return (outerFrom && at < *outerFrom) || (outerTo && at > *outerTo); };
        if (from && hasMoved(*from)) from.reset();
        if (to && hasMoved(*to)) to.reset();

        std::optional<size_t> position = to ? to : from;
        if (from && to && *from > *to) return std::nullopt;
        if (from && to && changesALocal(fit, *from, *to)) position = from;
        if (!position && outerFrom && outerTo) {
            // Both neighbours were removed, or both were rewritten.
            if (*outerTo == *outerFrom) position = outerFrom;
            if (*outerTo == *outerFrom + 2) position = *outerFrom + 1;
        }
        if (!position) return std::nullopt;
        const std::vector<NodeId>& elements = script_[fit.list].children;
        if (*position == elements.size() && !elements.empty() && mustBeLast(elements.back())) --*position;
        return Edge{fit.list, *position};
    }

    bool mustBeLast(NodeId element) const {
        const NodeType type = script_[element].type;
        return type == NodeType::Return || type == NodeType::Break || type == NodeType::Else;
    }

    /// True if the elements between two positions give another value to a local that the hunk reads, or hide it.
    bool changesALocal(const Fit& fit, size_t from, size_t to) const {
        for (size_t at = from; at < to && !fit.declarations.empty(); ++at) {
            const NodeId element = script_.child(fit.list, at);
            for (const NodeId id : script_.definitionsOf(element)) {
                for (size_t i = 0; i < fit.declarations.size(); ++i) {
                    const bool isOwn = script_[script_[id].parent].parent == element;
                    if (isOwn && fit.declarations[i] != kNoNode &&
                        script_[id].name == script_[fit.declarations[i]].name &&
                        !assignsFirst(*fit.hunk, fit.hunk->bindings[i].name)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    std::string check(Fit& fit) {
        for (size_t i = 0; i < fit.removed.size(); ++i) {
            if (!fit.hunk->removals[i].check.isMetBy(checks_.of(fit.removed[i]))) {
                return "the code that it replaces or removes has been changed";
            }
        }
        for (size_t line = 0; line < fit.kept.size(); ++line) {
            if (fit.kept[line].empty()) continue;
            if (!liesInRemovedCode(fit.kept[line][0]))
                return "the code that it moves or encloses is no longer where it was";
            if (line + 1 < fit.kept.size() && !fit.kept[line + 1].empty())
                carryAlong(fit, fit.kept[line], fit.kept[line + 1][0]);
        }
        return {};
    }

    bool liesInRemovedCode(NodeId id) const {
        while (id != kNoNode && !isRemoved_[id]) id = script_[id].parent;
        return id != kNoNode;
    }

    /// What another mod added between two elements that this hunk encloses is enclosed with them.
    void carryAlong(Fit& fit, std::vector<NodeId>& run, NodeId next) {
        const Node& first = script_[run[0]];
        if (!first.isElement() || first.parent != script_[next].parent || first.position + 1 >= script_[next].position)
            return;
        const auto removed = std::ranges::find(fit.removed, run[0]);
        if (removed == fit.removed.end() || removed + 1 == fit.removed.end() || removed[1] != next) return;
        for (size_t at = first.position + 1; at < script_[next].position; ++at) {
            const NodeId between = script_.child(first.parent, at);
            if (isRemoved_[between]) continue;
            isRemoved_[between] = true;
            run.push_back(between);
            fit.removed.push_back(between);
        }
    }

    const Script& script_;
    Places places_;
    RemovalChecks checks_;
    std::vector<bool> isRemoved_;
};

}  // namespace

std::vector<Fit> fitHunks(const std::vector<Hunk>& hunks, const Script& script) {
    return Fitter(script).fitAll(hunks);
}

}  // namespace lupatch::patch
