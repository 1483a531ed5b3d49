#include "mods/rules.h"

#include "base/text.h"
#include "game/derived_games.h"
#include "game/load.h"

namespace lupatch {
namespace {

/// Marks the changes that a rule made. A line for one value is never overwritten by them.
constexpr const char* kMadeByRule = "rule";

/// The game under the layers that have been added so far.
class GameBelow {
public:
    GameBelow(GamePointer original, ScriptComputer& computer)
        : original_(std::move(original)), computer_(computer), game_(original_) {}

    void addCode(const Layer& mod) {
        if (mod.changes.code.empty()) return;
        code_.addMod({mod.info, {.code = mod.changes.code}});
        game_.reset();
    }
    void addValues(const Layer& mod) { layersOfValues_.push_back(&mod); }

    const Game& game() {
        if (game_) return *game_;
        game_ = gameWithCodeOf(original_, code_, computer_);
        edits_ = {};
        layersInEdits_ = 0;
        return *game_;
    }

    const Edits& edits() {
        ValuesByKey values(game());
        for (; layersInEdits_ < layersOfValues_.size(); ++layersInEdits_) {
            const Layer& mod = *layersOfValues_[layersInEdits_];
            for (const auto& [key, change] : mod.changes.values) {
                const std::optional<Copy> copy = change.yieldsTo.empty() ? values.findCopy(key) : std::nullopt;
                if (copy) edits_.set(*copy, valueUnder({{&mod.info, &change}}, edits_.datumOf(*copy)));
            }
        }
        return edits_;
    }

private:
    GamePointer original_;
    ScriptComputer& computer_;
    Stack code_;
    std::vector<const Layer*> layersOfValues_;
    GamePointer game_;
    Edits edits_;
    size_t layersInEdits_ = 0;
};

void applyRulesOf(Layer& mod, GameBelow& below, std::vector<IdleRule>& idle) {
    const Game& game = below.game();
    ChangeSet changes = mod.changes;
    std::erase_if(changes.values, [&](const auto& entry) {
        const GameFile* file = game.findFile(entry.first.file);
        return entry.second.madeBy == kMadeByRule && file && file->isReadable();
    });
    ScriptWords words(game);
    for (const std::string& rule : mod.info.rules) {
        const std::optional<Assignment> line = Assignment::parseLine(rule);
        if (!line) continue;
        std::vector<Copy> copies;
        try {
            copies = line->where.empty() ? copiesOfLine(game, *line) : copiesOfLine(game, *line, below.edits());
        } catch (const Error& error) {
            idle.push_back({mod.info.id(), fmt::format("{} sets {}, which this game does not have: {}", mod.info.name,
                                                       line->target, error.what())});
        }
        for (const Copy& copy : copies) {
            const ValueKey key = keyOf(copy);
            if (changes.values.contains(key) && changes.values.at(key).madeBy != kMadeByRule) continue;
            ValueChange& change = changes.values[key] =
                within(mod.info.name, [&] { return changeOfLine(game, *line, copy, false, words); });
            change.madeBy = kMadeByRule;
            if (const auto old = mod.changes.values.find(key); old != mod.changes.values.end())
                change.yieldsTo = old->second.yieldsTo;
        }
    }
    // A mod with no change left would be dropped from the list, though what it reaches may come back.
    if (!changes.empty()) mod.changes = std::move(changes);
}

}  // namespace

std::vector<Copy> copiesOfLine(const Game& game, const Assignment& line, const Edits& edits) {
    try {
        return copiesReached(game, line, {}, edits);
    } catch (const Error& error) {
        if (error.remedy() != Remedy::ReachAll) throw;
        return copiesReached(game, line, {.all = true}, edits);
    }
}

ValueChange changeOfLine(const Game& game, const Assignment& line, const Copy& copy, bool retype, ScriptWords& words) {
    const Datum original = copy.use->datum();
    ValueChange change{game.tables().scriptNameOf(copy), original};
    if (original.isNumber() && line.value.suits(DatumType::Number) &&
        lowerCase(line.value.text()).find("old") != std::string::npos) {
        change.formula = line.value.text();
        return change;
    }
    try {
        change.value = line.value.evaluate(original, original, retype);
        if (!original.isNumber() && original.type() != DatumType::Text && change.value != original)
            change.value = words.fit(copy, change.value);
    } catch (const Error& error) {
        // No switch of the player's can mend a mod's line, so the error's remedy is dropped.
        fail("{}: {}", change.name, error.what());
    }
    return change;
}

GamePointer gameWithCodeOf(const GamePointer& original, const Stack& stack, ScriptComputer& computer) {
    std::vector<ScriptCopy> copies;
    std::vector<ScriptClaims> claims;
    for (const auto& [key, onScript] : claimsOf(stack)) {
        const ScriptCopy copy = onScript.code.empty() ? ScriptCopy() : original->findCopy(key.file, key.script);
        if (!copy.script) continue;
        copies.push_back(copy);
        claims.push_back({onScript.code});
    }
    if (copies.empty()) return original;
    std::vector<ScriptReplacement> replacements(copies.size());
    forEachPayload(*original, copies, "Reading", {}, [&](size_t i, const Payload& payload) {
        ComputedScript script = computer.compute(payload, claims[i]);
        replacements[i] = {copies[i], std::move(script.payload), Places(std::move(script.places))};
    });
    return gameWithScripts(*original, replacements);
}

bool hasRules(const Stack& stack) {
    return std::ranges::any_of(stack.layers,
                               [](const Layer& layer) { return layer.info.enabled && !layer.info.rules.empty(); });
}

std::vector<IdleRule> applyRules(Stack& stack, const GamePointer& original, ScriptComputer& computer) {
    GameBelow below(original, computer);
    std::vector<IdleRule> idle;
    for (Layer& mod : std::span(stack.layers).first(stack.modCount())) {
        if (!mod.info.enabled) continue;
        below.addCode(mod);
        if (!mod.info.rules.empty()) applyRulesOf(mod, below, idle);
        below.addValues(mod);
    }
    return idle;
}

}  // namespace lupatch
