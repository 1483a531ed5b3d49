#include "app/effects.h"

#include "app/authored_code.h"
#include "app/lua_mods.h"
#include "base/encoding.h"
#include "base/text.h"
#include "change/table_view.h"
#include "change/take_script.h"
#include "game/derived_games.h"
#include "game/game_text.h"
#include "game/load.h"
#include "game/script_text.h"
#include "patch/line_diff.h"
#include "score/check_text.h"

namespace lupatch {
namespace {

bool changesCode(const ScriptTransition& transition) {
    const auto sameCode = [](const Claim<CodeChange>& a, const Claim<CodeChange>& b) {
        return a.change->patch == b.change->patch && a.change->exact == b.change->exact &&
               a.change->yieldsTo == b.change->yieldsTo;
    };
    return !std::ranges::equal(transition.claimsBefore->code, transition.claimsAfter->code, sameCode);
}

/// The flags, strings and symbols that are in cells, and that change or go.
std::vector<Copy> changedWordsOf(const Game& game, const ScriptTransition& transition) {
    const Script& script = *transition.copy.script;
    const std::vector<Use>& words = script.values.records().wordUses;
    std::vector<Place> places;
    for (const Use& word : words) places.push_back(script.places.of(word.literal));
    const Origins positions = positionsIn(transition.after->places, places);
    std::vector<Copy> changed;
    for (size_t i = 0; i < words.size(); ++i) {
        if (positions[i] && transition.after->values[*positions[i]] == words[i].datum()) continue;
        if (const std::optional<Copy> word = game.tables().wordAt(script, words[i].literal)) changed.push_back(*word);
    }
    return changed;
}

/// The spaces that fill a record of fixed size are nobody's change, so they are left out.
std::string textToCompare(const Payload& payload, const ScriptValues& values, ScriptReader& reader) {
    std::string text = decodeText(asBytes(scriptText(payload, values, nullptr, &reader).text));
    if (payload.fixedSize) text.erase(text.find_last_not_of(' ') + 1);
    return text;
}

class EffectFinder {
public:
    EffectFinder(const Game& game, ScriptComputer& computer) : game_(game), computer_(computer) {}

    void add(const ScriptTransition& transition) {
        const auto [file, script] = transition.copy;
        claimsBefore_[script] = transition.claimsBefore;
        std::vector<Copy> copies;
        for (const Use& use : script->values->uses) copies.push_back({file, script, &use});
        std::ranges::copy(changedWordsOf(game_, transition), std::back_inserter(copies));
        std::vector<Place> places;
        for (const Copy& copy : copies) places.push_back(copy.place());
        const Origins positions = positionsIn(transition.after->places, places);
        for (size_t i = 0; i < places.size(); ++i) {
            const Copy& copy = copies[i];
            if (copy.use->isComputed()) continue;
            if (const auto position = positions[i]) {
                edits_.set(copy, transition.after->values[*position]);
            } else if (copy.use->type == DatumType::Number || copy.use->type == DatumType::Text) {
                if (copy.place().isAdded()) leavingWithAddedCode_[Edits::keyOf(copy)] = comingAndGoing_.size();
                // A word that comes or goes is code, and the diff shows it.
                comingAndGoing_.emplace_back(changeTo(copy)).after.reset();
            }
        }
        noteUnplaced(transition, {places.begin(), places.end()});
        if (script->language == Language::Text) noteAddedStrings(transition, {places.begin(), places.end()});
        if (changesCode(transition))
            newCode_.push_back({transition.copy, transition.after->payload, Places(transition.after->places),
                                transition.claimsAfter->givenNames(),
                                authoredCodeOf(*transition.claimsAfter, computer_.blobReader())});
    }

    Effects finish(const ContainerChanges& containers) {
        for (const Copy& copy : edits_.copies(game_)) effects_.values.push_back(changeTo(copy));
        effects_.findings = score::checkEdits(game_, edits_);
        if (!newCode_.empty() || !containers.empty()) {
            const GamePointer after = gameWithScripts(game_, newCode_, computer_.reader);
            describeNewCode(*after);
            findNewFindings(containers.empty() ? *after : *withContainers(*after, containers));
        }
        std::ranges::move(score::checkAddedStrings(game_, addedStrings_), std::back_inserter(effects_.findings));
        findNewHangs();
        std::erase_if(comingAndGoing_, [](const Change& change) {
            return change.before && change.after && change.before->datum == change.after->datum;
        });
        std::ranges::move(comingAndGoing_, std::back_inserter(effects_.values));
        for (const auto& [layer, names] : unplaced_) {
            effects_.notes.push_back(fmt::format(
                "the script no longer has a place for these values of {}, which are kept for when it has: {}", layer,
                listSome({names.begin(), names.end()}, 20)));
        }
        return std::move(effects_);
    }

private:
    Change changeTo(const Copy& copy) const {
        Change change = changeOf(game_, copy, edits_);
        change.copies[0].key = keyOf(copy);
        if (const LayerInfo* holder = claimsBefore_.at(copy.script)->holderOf(copy.place()))
            change.holder = holder->title();
        return change;
    }

    /// A change is reported when it loses its place or arrives without one, and not again with every ship.
    void noteUnplaced(const ScriptTransition& transition, const std::set<Place>& placesBefore) {
        if (transition.claimsAfter->values.empty()) return;
        const std::set<Place> places(transition.after->places.begin(), transition.after->places.end());
        for (const auto& [place, claims] : transition.claimsAfter->values) {
            if (places.contains(place) || claims.back().change->presence == Presence::Removed) continue;
            const auto earlier = transition.claimsBefore->values.find(place);
            for (const Claim<ValueChange>& claim : claims) {
                const bool wasUnplaced =
                    !placesBefore.contains(place) && earlier != transition.claimsBefore->values.end() &&
                    std::ranges::any_of(earlier->second,
                                        [&](const auto& old) { return old.layer->id() == claim.layer->id(); });
                if (!wasUnplaced)
                    unplaced_[claim.layer->title()].insert(
                        present_.nameOf({keyOf(transition.copy), place}, *claim.change));
            }
        }
    }

    void noteAddedStrings(const ScriptTransition& transition, const std::set<Place>& placesBefore) {
        const ComputedScript& text = *transition.after;
        for (size_t i = 0; i < text.places.size(); ++i) {
            if (placesBefore.contains(text.places[i])) continue;
            const StringName name{text.places[i].index, text.payload.name};
            addedStrings_.insert(name);
            comingAndGoing_.push_back({.scriptName = name.text(),
                                       .script = text.payload.name,
                                       .before = std::nullopt,
                                       .after = ShownValue{text.values[i].text(), text.values[i]},
                                       .copies = {{transition.copy.file->name}}});
        }
    }

    GamePointer withContainers(const Game& game, const ContainerChanges& containers) const {
        const GamePointer asModsHaveThem = gameWithOtherFiles(game, containers.removed, containers.added);
        std::vector<ScriptReplacement> scripts;
        for (const auto& [key, made] : containers.scripts) {
            const auto& [claims, script] = made;
            const ScriptCopy copy = asModsHaveThem->findCopy(key.file, key.script);
            scripts.push_back({copy, script->payload, Places(script->places), claims->givenNames(),
                               authoredCodeOf(*claims, computer_.blobReader())});
        }
        return gameWithScripts(*asModsHaveThem, scripts, computer_.reader);
    }

    void describeNewCode(const Game& after) {
        std::vector<ScriptCopy> copies;
        for (const ScriptReplacement& replacement : newCode_) copies.push_back(replacement.copy);
        std::vector<std::string> diffs(copies.size());
        std::vector<Origins> origins(copies.size());
        Memo<std::string> memo;
        const auto scriptAfter = [&](const ScriptCopy& copy) {
            return after.findCopy(copy.file->historyName, copy.script->key).script;
        };
        forEachPayload(game_, copies, "Comparing", {}, [&](size_t i, const Payload& payload) {
            const Script& now = *scriptAfter(copies[i]);
            if (copies[i].script->places.moved()) origins[i] = computer_.follow(payload, newCode_[i].payload);
            diffs[i] = *memo.get(copies[i].script->digest + now.digest, [&] {
                return patch::unifiedDiff(textToCompare(payload, *copies[i].script->values, computer_.reader),
                                          textToCompare(newCode_[i].payload, *now.values, computer_.reader));
            });
        });

        for (size_t i = 0; i < copies.size(); ++i) {
            noteAddedValues(copies[i], after, origins[i]);
            if (diffs[i].empty()) continue;
            effects_.code.push_back(
                {.scriptName = copies[i].script->name, .diff = diffs[i], .copies = {{copies[i].file->name}}});
        }
        effects_.code = withCopiesJoined(std::move(effects_.code));
    }

    void noteAddedValues(const ScriptCopy& before, const Game& gameAfter, const Origins& origins) {
        const ScriptCopy copyAfter = gameAfter.findCopy(before.file->historyName, before.script->key);
        const Script& after = *copyAfter.script;
        std::set<Place> known;
        for (const Use& use : before.script->values->uses) known.insert(before.script->places.of(use.literal));
        for (const Use& use : after.values->uses) {
            if (use.isComputed() || known.contains(after.places.of(use.literal))) continue;
            Change change = changeOf(gameAfter, {copyAfter.file, &after, &use});
            const std::optional<uint32_t> origin = use.literal < origins.size() ? origins[use.literal] : std::nullopt;
            const auto earlier = leavingWithAddedCode_.find({before.script, origin.value_or(Use::kComputed)});
            if (earlier == leavingWithAddedCode_.end()) {
                comingAndGoing_.emplace_back(std::move(change)).before.reset();
            } else {
                comingAndGoing_[earlier->second].after = change.after;
            }
        }
    }

    bool isKnownAlready(const score::Finding& finding) {
        if (!findingsBefore_) findingsBefore_ = score::check(game_, {});
        return std::ranges::any_of(*findingsBefore_, [&](const score::Finding& old) { return old.isSameAs(finding); });
    }

    void findNewHangs() {
        std::ranges::copy_if(effects_.findings, std::back_inserter(effects_.hangs), [&](const score::Finding& finding) {
            return finding.isHang && !(finding.code && finding.code->isModsMistake) && !isKnownAlready(finding);
        });
    }

    /// Names shift when code changes, so the game is checked as a whole, before and after.
    void findNewFindings(const Game& after) {
        ChangeSet unplaced;
        effects_.findings = score::check(after, Edits(after, edits_.layer(), unplaced), &game_);
        std::erase_if(effects_.findings, [&](const score::Finding& finding) { return isKnownAlready(finding); });
    }

    const Game& game_;
    ScriptComputer& computer_;
    std::optional<std::vector<score::Finding>> findingsBefore_;
    ValuesByKey present_{game_};
    Effects effects_;
    Edits edits_;
    std::map<const Script*, const ScriptClaims*> claimsBefore_;
    std::vector<Change> comingAndGoing_;
    /// The next version of some code gives all its values new places. To people they are the same values.
    std::map<Edits::Key, size_t> leavingWithAddedCode_;
    std::vector<ScriptReplacement> newCode_;
    std::set<StringName> addedStrings_;
    std::map<std::string, std::set<std::string>> unplaced_;
};

}  // namespace

Effects effectsOf(const Game& game, const std::vector<ScriptTransition>& transitions,
                  const ContainerChanges& containers, ScriptComputer& computer) {
    EffectFinder finder(game, computer);
    for (const ScriptTransition& transition : transitions) finder.add(transition);
    Effects effects = finder.finish(containers);
    std::ranges::move(luaModsWarnings(game, transitions), std::back_inserter(effects.notes));
    return effects;
}

}  // namespace lupatch
