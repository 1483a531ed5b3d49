// A hunk that removes something goes where that is. One that only adds goes right before the element that it was
// written before, so that it follows what earlier mods added there. If that element is gone or has moved, it goes
// right after the one that it was written after. If both are gone, the next ones out must leave no choice.
// A neighbour that is only a guess counts where another one agrees with it.
#include "patch/fit.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

#include "lua/lexer.h"
#include "patch/plain_code.h"
#include "patch/removal_check.h"

namespace lupatch::patch {
namespace {

/// A neighbour that was found, as the position in a list at which code would touch it.
struct Edge {
    NodeId list = kNoNode;
    size_t position = 0;
};

/// The variables of the script that a hunk's code touches, by what it first does with each.
struct Touched {
    std::unordered_set<Variable> read;
    std::unordered_set<Variable> set;
};

std::vector<lua::Token> codeTokensOf(const WrittenLine& line) {
    std::vector<lua::Token> tokens = lua::tokenize(line.text);
    std::erase_if(tokens, [](const lua::Token& token) { return !token.isCode(); });
    return tokens;
}

Touched variablesTouchedBy(const Fit& fit, const Script& script) {
    std::unordered_map<std::string_view, std::string_view> namesInScript;
    for (const std::string& name : fit.hunk->globals) namesInScript[name] = name;
    for (size_t i = 0; i < fit.declarations.size(); ++i) {
        if (fit.declarations[i] != kNoNode)
            namesInScript[fit.hunk->bindings[i].name] = script[fit.declarations[i]].name;
    }
    Touched touched;
    for (const WrittenLine& line : fit.hunk->lines) {
        const std::vector<lua::Token> tokens = codeTokensOf(line);
        const auto textAt = [&](size_t at) { return at < tokens.size() ? tokens[at].text : std::string_view(); };
        // In `o = o.next`, the variable is read before it is set.
        std::vector<Variable> targets;
        for (size_t at = 0; at < tokens.size(); ++at) {
            const auto name = namesInScript.find(tokens[at].text);
            if (name == namesInScript.end() || (at > 0 && (textAt(at - 1) == "." || textAt(at - 1) == ":"))) continue;
            std::vector<Variable> along = {printOfText(name->second)};
            for (; textAt(at + 1) == "."; at += 2) along.push_back(fieldOf(along.back(), printOfText(textAt(at + 2))));
            if (textAt(at + 1) == "=") {
                targets.push_back(along.back());
                along.pop_back();
            }
            for (const Variable variable : along) {
                if (!touched.set.contains(variable)) touched.read.insert(variable);
            }
        }
        touched.set.insert(targets.begin(), targets.end());
    }
    return touched;
}

bool sharesAny(const std::vector<Variable>& some, const std::unordered_set<Variable>& others) {
    return std::ranges::any_of(some, [&](Variable variable) { return others.contains(variable); });
}

class Fitter {
public:
    explicit Fitter(const Script& script)
        : script_(script),
          places_(script, Places::Purpose::Patch),
          checks_(script),
          roles_(script),
          isRemoved_(script.nodes.size()) {}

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
        // Only now is all the code known that goes along with what is moved.
        for (Fit& fit : fits) {
            if (fit.misfit.empty() && leavesAReaderBehind(fit))
                fit.misfit = "other code still uses the value of a statement that it removes or moves";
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
            const NodeId element = places_.findElement(binding.definition);
            if (element == kNoNode)
                return "the statement that gives the local '" + binding.name + "' its value is gone";
            const NodeId definition = findDefinition(fit, binding, element);
            if (definition == kNoNode)
                return "the parameters or locals that '" + binding.name + "' is one of have been changed";
            fit.declarations.push_back(script_[definition].declaration);
        }
        const std::optional<Edge> edge = fit.removed.empty() ? findGap(fit) : edgeBefore(fit.removed[0]);
        if (!edge) return "its place is uncertain, as the code around it has changed";
        if (!followsItsSetters(fit, *edge))
            return "the statement whose value it uses is gone, or no longer comes before it";
        fit.list = edge->list;
        fit.position = edge->position;
        return {};
    }

    NodeId findDefinition(const Fit& fit, const Binding& binding, NodeId element) {
        const std::vector<NodeId> definitions = script_.definitionsOf(element);
        const Step& step = binding.definition.back();
        const size_t part = step.part.value_or(0);
        const NodeId inPlace = part < definitions.size() ? definitions[part] : kNoNode;
        if (definitions.empty()) return kNoNode;
        if (binding.roles.empty())
            return inPlace != kNoNode && keepsItsPosition(fit, inPlace, step) ? inPlace : kNoNode;

        // Only the last list of a head can grow or shrink without shifting the parts of another.
        const NodeId nearest = inPlace != kNoNode ? inPlace : definitions.back();
        const NodeId names = script_[nearest].parent;
        const auto earlier = static_cast<size_t>(
            std::ranges::find(definitions, names, [&](NodeId id) { return script_[id].parent; }) - definitions.begin());
        const std::vector<NodeId>& all = script_[names].children;
        const size_t position = inPlace != kNoNode ? script_[inPlace].position : part - earlier;
        const NodeId found = position < binding.roles.size() ? roles_.follow(names, binding.roles, position) : kNoNode;
        if (found == kNoNode || script_[found].definition != found) return kNoNode;
        // A hunk that writes the list anew would undo the other change to it.
        if (binding.declaration != 0) return found == inPlace ? found : kNoNode;
        // Of a local that nothing uses, only the name can show that it was swapped.
        const bool isNameOfAnother =
            binding.roles[position].empty() && !isRemoved_[element] &&
            std::ranges::any_of(all, [&](NodeId id) { return id != found && script_[id].name == binding.name; });
        return isNameOfAnother ? kNoNode : found;
    }

    /// With no roles to go by, a local is known by its position only while nothing shows that its list has changed.
    bool keepsItsPosition(const Fit& fit, NodeId definition, const Step& step) {
        const NodeId names = script_[definition].parent;
        const NodeType owner = script_[script_[names].parent].type;
        const bool isAlone = script_[names].children.size() == 1;
        if (isAlone && (owner == NodeType::Local || owner == NodeType::Assign)) return true;
        if (!places_.hasSameForm(script_[definition].element, step)) return false;
        // A swap leaves the list as it was, and shows only in the contexts of the statements that use it.
        const auto showsASwap = [&](const Neighbour& neighbour) {
            const NodeId element = neighbour ? places_.findStep(fit.list, *neighbour) : kNoNode;
            if (element == kNoNode || !places_.hasSameForm(element, *neighbour)) return false;
            return !places_.hasSameContext(element, *neighbour) &&
                   std::ranges::any_of(script_.head(element), [&](NodeId id) {
                       return script_[id].definition != kNoNode && script_[script_[id].definition].parent == names;
                   });
        };
        return isAlone || (std::ranges::none_of(fit.hunk->after, showsASwap) &&
                           std::ranges::none_of(fit.hunk->before, showsASwap));
    }

    bool followsItsSetters(const Fit& fit, Edge edge) {
        return std::ranges::all_of(fit.hunk->setters, [&](const Step& step) {
            const NodeId setter = places_.findStep(fit.list, step);
            if (setter == kNoNode) return false;
            const Edge set = edgeBefore(setter);
            const std::optional<size_t> at = positionIn(set.list, edge, false);
            // Another mod may mean to replace the value of a variable that is one of a kind.
            const Groups& groups = places_.groupsOf(set.list);
            return at && set.position < *at &&
                   (groups.isAlone(set.position) || *at <= groups.nextSetterOf(set.position));
        });
    }

    /// Code that goes on with the value of the statements before it stays with them, after what other mods added to
    /// them.
    std::optional<size_t> endOfItsGroup(const Fit& fit, size_t from, size_t to) {
        for (const Step& step : fit.hunk->setters) {
            const NodeId setter = places_.findStep(fit.list, step);
            if (setter == kNoNode || script_[setter].parent != fit.list) continue;
            const std::vector<size_t>& readers = places_.groupsOf(fit.list).readersOf(script_[setter].position);
            const auto isReader = [&](size_t at) { return std::ranges::binary_search(readers, at); };
            if (isReader(to) || (from - 1 != script_[setter].position && !isReader(from - 1))) continue;
            while (isReader(from) && !mustBeLast(script_.child(fit.list, from))) ++from;
            return from;
        }
        return std::nullopt;
    }

    bool leavesAReaderBehind(const Fit& fit) {
        const std::vector<Removal>& removals = fit.hunk->removals;
        for (size_t i = 0; i < removals.size(); ++i) {
            const Edge setter = edgeBefore(fit.removed[i]);
            const Edge last = edgeBefore(fit.removed[removals.size() - 1]);
            for (const size_t at : places_.groupsOf(setter.list).readersOf(setter.position)) {
                // What a hunk removes was one run, so even in version 1 a reader inside that run is known to be new.
                const bool isInside = fit.hunk->lines.empty() && last.list == setter.list && at < last.position;
                if ((removals[i].takesReaders || isInside) && !isRemoved_[script_.child(setter.list, at)]) return true;
            }
        }
        return false;
    }

    NodeId findKept(const Kept& kept) {
        const NodeId id = kept.isWholeList() ? places_.findList(kept.place) : places_.findElement(kept.place);
        if (id == kNoNode) return id;
        return script_[kept.isWholeList() ? id : script_[id].parent].type == kept.listType ? id : kNoNode;
    }

    Edge edgeBefore(NodeId element) const { return {script_[element].parent, script_[element].position}; }

    /// The edges of a hunk's neighbours in the order of the script: two that it goes after, and two that it goes
    /// before.
    using Edges = std::array<std::optional<Edge>, 4>;

    Edges findEdges(const Fit& fit) {
        Edges edges;
        std::array<bool, 4> isGuess = {};
        bool isInAGroup = false;
        bool hasOtherTwins = false;
        bool hasAWitness = false;
        for (size_t i = 0; i < edges.size(); ++i) {
            const bool isAfter = i < 2;
            const std::vector<Neighbour>& side = isAfter ? fit.hunk->after : fit.hunk->before;
            const size_t which = isAfter ? 1 - i : i - 2;
            if (which >= side.size()) continue;
            if (const Neighbour& neighbour = side[which]) {
                const Found found = places_.weighStep(fit.list, *neighbour);
                hasOtherTwins = hasOtherTwins || places_.hasOtherTwins(fit.list, *neighbour);
                if (found.element == kNoNode) continue;
                const Node& element = script_[found.element];
                if (!places_.groupsOf(element.parent).isAlone(element.position)) {
                    isInAGroup = true;
                    hasAWitness = hasAWitness || !neighbour->landmarks.empty() ||
                                  places_.isUnmistakable(found.element, *neighbour);
                }
                edges[i] = Edge{element.parent, element.position + (isAfter ? 1U : 0U)};
                isGuess[i] = found.isGuess;
            } else {
                edges[i] = Edge{fit.list, isAfter ? 0 : script_[fit.list].children.size()};
            }
        }
        // In a pasted group, all the neighbours agree with each other just as they do in the right one.
        return isInAGroup && hasOtherTwins && !hasAWitness ? Edges() : withoutLoneGuesses(edges, isGuess);
    }

    /// Two neighbours agree if they are as far apart as they were.
    static Edges withoutLoneGuesses(const Edges& edges, const std::array<bool, 4>& isGuess) {
        constexpr std::array<size_t, 4> kOffsets = {0, 1, 1, 2};
        Edges trusted;
        for (size_t i = 0; i < edges.size(); ++i) {
            size_t sureFor = 0;
            size_t guessesFor = 0;
            size_t against = 0;
            for (size_t other = 0; other < edges.size(); ++other) {
                const std::optional<Edge>& one = edges[i];
                const std::optional<Edge>& two = edges[other];
                if (other == i || !one || !two) continue;
                const bool agree =
                    one->list == two->list && one->position + kOffsets[other] == two->position + kOffsets[i];
                size_t& support = isGuess[other] ? guessesFor : sureFor;
                ++(agree ? support : against);
            }
            if (!isGuess[i] || sureFor > 0 || (guessesFor > 0 && against == 0)) trusted[i] = edges[i];
        }
        return trusted;
    }

    /// A neighbour's position in `list`. If it now lies deeper, that of the element of `list` that holds it.
    std::optional<size_t> positionIn(NodeId list, std::optional<Edge> edge, bool isAfter) const {
        while (edge && edge->list != list) {
            if (edge->list == script_.root) return std::nullopt;
            edge = edgeBefore(script_[edge->list].element);
            if (isAfter) ++edge->position;
        }
        return edge ? std::optional(edge->position) : std::nullopt;
    }

    std::optional<Edge> findGap(const Fit& fit) {
        const auto [outerLeft, left, right, outerRight] = findEdges(fit);
        if (left && right && left->list == right->list && left->position == right->position) return left;

        std::optional<size_t> from = positionIn(fit.list, left, true);
        std::optional<size_t> to = positionIn(fit.list, right, false);
        if (const auto end = from && to ? endOfItsGroup(fit, *from, *to) : std::nullopt) return Edge{fit.list, *end};
        const auto outerFrom = positionIn(fit.list, outerLeft, true);
        const auto outerTo = positionIn(fit.list, outerRight, false);
        const auto hasMoved = [&](size_t at) { return (outerFrom && at < *outerFrom) || (outerTo && at > *outerTo); };
        if (from && hasMoved(*from)) from.reset();
        if (to && hasMoved(*to)) to.reset();

        std::optional<size_t> position = to ? to : from;
        if (from && to && *from > *to) return std::nullopt;
        // A mod's plain Lua runs after all of the script's own code, also after what patches add to that.
        const std::span<const NodeId> elements = script_[fit.list].children;
        if (from && to == elements.size() && !holdsPlainCode(fit.hunk->lines) &&
            areAllPlainCode(script_, elements.subspan(*from)))
            position = from;
        const Touched touched = variablesTouchedBy(fit, script_);
        if (from && to && setsAny(fit.list, *from, *to, touched.read)) position = from;
        // With its neighbour on one side gone, it may be cut off from a value, or cut other code off from one.
        if (to && !from && outerFrom && setsAny(fit.list, *outerFrom + 1, *to, touched.read)) return std::nullopt;
        if (from && !to && outerTo != from && outerTo != *from + 1 && readsAny(fit.list, *from, touched.set))
            return std::nullopt;
        if (!position && outerFrom && outerTo) {
            // Both neighbours were removed, or both were rewritten.
            if (*outerTo == *outerFrom) position = outerFrom;
            if (*outerTo == *outerFrom + 2) position = *outerFrom + 1;
        }
        if (!position) return std::nullopt;
        if (*position == elements.size() && !elements.empty() && mustBeLast(elements.back())) --*position;
        return Edge{fit.list, *position};
    }

    bool mustBeLast(NodeId element) const {
        const NodeType type = script_[element].type;
        return type == NodeType::Return || type == NodeType::Break || type == NodeType::Else;
    }

    /// True if the elements between two positions give another value to one of these variables, or hide it.
    bool setsAny(NodeId list, size_t from, size_t to, const std::unordered_set<Variable>& variables) const {
        for (size_t at = from; at < to && !variables.empty(); ++at) {
            if (sharesAny(variablesSetBy(script_, script_.child(list, at)), variables)) return true;
        }
        return false;
    }

    bool readsAny(NodeId list, size_t at, const std::unordered_set<Variable>& variables) const {
        return at < script_[list].children.size() &&
               sharesAny(variablesReadBy(script_, script_.child(list, at)), variables);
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
    Roles roles_;
    std::vector<bool> isRemoved_;
};

}  // namespace

std::vector<Fit> fitHunks(const std::vector<Hunk>& hunks, const Script& script) {
    return Fitter(script).fitAll(hunks);
}

}  // namespace lupatch::patch
