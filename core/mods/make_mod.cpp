#include "mods/make_mod.h"

#include "base/text.h"
#include "change/authored_text.h"
#include "change/comparison.h"
#include "change/edits.h"
#include "change/take_script.h"
#include "change/text_changes.h"
#include "files/payload.h"
#include "game/game_text.h"
#include "game/load.h"
#include "mods/anchors.h"
#include "mods/edition.h"

namespace lupatch {
namespace {

class ModMaker {
public:
    ModMaker(const Game& original, const Game& modded, const Comparison& comparison, const OtherMods* others,
             const RowWords* words, Mod& mod)
        : original_(original), modded_(modded), others_(others), words_(words), mod_(mod), comparison_(comparison) {
        for (const GameFile& file : modded.files()) moddedFiles_.emplace(file.name, &file);
    }

    NotCarried make() {
        mod_.game = editionOf(original_);
        for (const std::string& other : comparison_.others) leftOut_.insert(other + ", and a mod cannot carry that");
        for (const Change& change : comparison_.values) addChange(change);
        for (const ValueKey& key : others_ ? others_->setBack : std::vector<ValueKey>()) {
            const std::optional<Copy> copy = originals_.findCopy(key);
            if (copy) addChange(changeBetween(original_, *copy, original_, *copy));
        }
        addAnchors(original_, false);
        if (others_ && !others_->inTheirCode.empty()) addValuesInOthersCode();
        for (auto& [key, entry] : entries_) {
            if (!entry.value.adds && entry.value.only.size() == entry.copiesInGame) entry.value.only.clear();
            mod_.values.push_back(std::move(entry.value));
        }
        std::ranges::stable_sort(mod_.values, naturalLess, &ModValue::name);
        if (words_) {
            mod_.rows = words_->rows;
            mod_.values.insert(mod_.values.begin(), words_->values.begin(), words_->values.end());
        }
        addPatches();
        std::vector<std::string> leftOut(leftOut_.begin(), leftOut_.end());
        if (mod_.empty()) {
            fail("no value, code, text or record {}differs from its original, so there is no mod to make{}{}",
                 others_ ? "of your own " : "", leftOut.empty() ? "" : "\n", join(leftOut, "\n"));
        }
        return {leftOut, codeLeftOut_};
    }

private:
    /// The copies of one value that change alike.
    struct Entry {
        ModValue value;
        Copy first;
        size_t copiesInGame = 0;
    };

    void addChange(const Change& change) {
        if (const std::optional<StringName> name = StringName::parse(change.scriptName))
            return addString(change, *name);
        // Values that come or go do so with their code.
        const ChangedCopy& changed = change.copies[0];
        if (!change.before || !change.before->datum || !change.after || !change.after->datum || !changed.key) return;
        const Copy copy = originals_.findCopy(*changed.key).value();
        carried_.insert(*changed.key);
        if ((others_ && others_->hold(*changed.key)) || (words_ && words_->carried.contains(*changed.key))) return;

        addValue(original_, copy, *change.after->datum, changed.file);
    }

    void addValuesInOthersCode() {
        withOthersCode_ = others_->game();
        ValuesByKey values(*withOthersCode_);
        for (const auto& [key, value, mod] : others_->inTheirCode) {
            const std::optional<Copy> copy = values.findCopy(key);
            if (!copy) continue;
            carried_.insert(key);
            addValue(*withOthersCode_, *copy, value, copy->file->name, mod);
        }
        addAnchors(*withOthersCode_, true);
    }

    void addValue(const Game& game, const Copy& copy, const Datum& wanted, const std::string& file,
                  const std::string& inCodeOf = {}) {
        ModValue value{.name = game.tables().scriptNameOf(copy),
                       .value = NewValue::of(wanted).text(),
                       .script = modNameOf(game, {copy.file, copy.script}),
                       .inCodeOf = inCodeOf};
        if (wanted.isNumber()) {
            value.kind = wanted.number().kind();
            value.original = copy.use->value;
        }
        const auto [entry, isNew] =
            entries_.try_emplace({value.name, value.script + " " + inCodeOf, copy.use->datum().text(), value.value});
        if (isNew) {
            const Cell cell = game.tables().cellOf(copy);
            if (cell.row->hasKey) value.cell = cell.name();
            const auto isInSameScript = [&](const Copy& other) {
                return modNameOf(game, {other.file, other.script}) == value.script;
            };
            const Cell named = findCell(game, value.name).value_or(cell);
            const auto copies = static_cast<size_t>(std::ranges::count_if(named.copies(), isInSameScript));
            entry->second = {std::move(value), copy, copies};
        }
        // A literal with two names is compared under each, and is one value of the mod.
        std::vector<std::string>& only = entry->second.value.only;
        if (std::ranges::count(only, file) == 0) only.push_back(file);
        if (inCodeOf.empty()) mod_.madeOn.insert(shortDigestOf(*copy.script));
    }

    void addString(const Change& change, const StringName& name) {
        const GameFile& file = *moddedFiles_.at(change.copies[0].file);
        if (others_ && others_->hold(keyOfString(file, name.hash))) return;
        if (words_ && change.after) {
            const std::map<ValueKey, ValueChange>& made = words_->resolved.mods().back().changes.values;
            const auto same = made.find(keyOfString(file, name.hash));
            if (same != made.end() && same->second.value.text() == change.after->text) return;
        }
        if (!change.after) {
            leftOut_.insert(fmt::format("{}: {} is gone, and a mod cannot carry that", file.name, change.name()));
            return;
        }
        const ModValue value{.name = change.name(),
                             .value = NewValue::of({DatumType::Text, change.after->text}).text(),
                             .adds = !change.before};
        const std::optional<Cell> known = findCell(original_, change.name());
        Entry& entry = entries_
                           .try_emplace({value.name, "", value.adds ? "added" : "", value.value},
                                        Entry{value, {}, known ? known->copies().size() : 0})
                           .first->second;
        entry.value.only.push_back(file.name);
    }

    void addAnchors(const Game& game, bool inOthersCode) {
        std::map<const Script*, std::vector<Entry*>> byScript;
        std::vector<ScriptCopy> scripts;
        for (auto& [key, entry] : entries_) {
            if (!entry.first.script || entry.value.inCodeOf.empty() == inOthersCode) continue;
            if (!byScript.contains(entry.first.script)) scripts.push_back({entry.first.file, entry.first.script});
            byScript[entry.first.script].push_back(&entry);
        }
        forEachPayload(game, scripts, "Reading", {}, [&](size_t i, const Payload& payload) {
            const std::vector<Entry*>& entries = byScript.at(scripts[i].script);
            std::vector<uint32_t> positions;
            for (const Entry* entry : entries) positions.push_back(entry->first.use->literal);
            const std::vector<std::string> anchors = anchorsOfValues(payload, positions);
            for (size_t k = 0; k < anchors.size(); ++k) entries[k]->value.anchor = anchors[k];
        });
    }

    void addPatches() {
        std::vector<ScriptCopy> copies;
        for (const CodeDifference& code : comparison_.code) copies.push_back(code.before);
        std::vector<Payload> originals(copies.size());
        forEachPayload(original_, copies, "Reading", {},
                       [&](size_t i, const Payload& payload) { originals[i] = payload; });
        for (size_t i = 0; i < copies.size(); ++i) copies[i] = comparison_.code[i].after;
        std::vector<Payload> edited(copies.size());
        forEachPayload(modded_, copies, "Reading", {}, [&](size_t i, const Payload& payload) { edited[i] = payload; });

        std::map<std::pair<std::string, std::string>, std::vector<std::string>> filesOfPatch;
        for (size_t i = 0; i < copies.size(); ++i) {
            const CodeDifference& code = comparison_.code[i];
            const std::string patch = patchFor(code, originals[i], edited[i]);
            if (!patch.empty())
                filesOfPatch[{modNameOf(original_, code.before), patch}].push_back(code.after.file->name);
        }
        const ScriptsByModName scripts(original_);
        for (auto& [patch, files] : filesOfPatch) {
            if (files.size() == scripts.find(patch.first).size()) files.clear();
            mod_.patches.push_back({patch.first, patch.second, std::move(files)});
        }
    }

    /// Empty if the mod has no code for this script.
    std::string patchFor(const CodeDifference& code, const Payload& original, const Payload& edited) {
        const ScriptKey key = keyOf(code.before);
        const PlacedScript untouched = computer_.applyCode(original, {});
        const bool hasRows = words_ && words_->resolved.mods().back().changes.code.contains(key);
        const PlacedScript below = hasRows   ? computer_.applyCode(original, codeClaimsOn(words_->resolved, key).code)
                                   : others_ ? others_->code(key, original)
                                             : untouched;
        const std::vector<Datum> values = valuesIn(edited);
        std::vector<Place> places;
        for (uint32_t i = 0; i < values.size(); ++i) places.push_back(code.places.of(i));
        Origins origins = positionsIn(below.places, places);
        for (size_t i = 0; i < values.size(); ++i) {
            const auto origin = origins[i];
            if (!origin || values[i] == below.written[*origin] || carried_.contains({key, places[i]})) continue;
            // A changed word that is no cell has no name to travel under, so it goes with the code.
            if (!others_ || !others_->hold({key, places[i]})) origins[i].reset();
        }
        const std::shared_ptr<const AuthoredCode>& authored = code.after.script->authored;
        const auto readOriginal = [&] { return original; };
        const std::optional<std::string> text =
            authored ? authoredText(*authored, readOriginal, edited, computer_.reader) : std::nullopt;
        const std::optional<CodeChange> change = codeChangeBetween(below, edited, origins, false, computer_, text);
        if (!change) return {};
        if (!change->patch) {
            codeLeftOut_.insert(key);
            leftOut_.insert(
                code.text() +
                " in a way that a mod cannot carry: it is not valid Lua, or a changed function is marked INEXACT");
            return {};
        }
        return *change->patch;
    }

    const Game& original_;
    const Game& modded_;
    const OtherMods* others_;
    const RowWords* words_;
    Mod& mod_;
    const Comparison& comparison_;
    ValuesByKey originals_{original_};
    ScriptComputer computer_{{}};
    std::map<std::string, const GameFile*> moddedFiles_;
    /// By name, script, old value and new value.
    std::map<std::array<std::string, 4>, Entry> entries_;
    /// The changed values that have a name, and so need not be in a patch.
    std::set<ValueKey> carried_;
    std::set<std::string> leftOut_;
    std::set<ScriptKey> codeLeftOut_;
    GamePointer withOthersCode_;
};

}  // namespace

NotCarried fillModFrom(const Game& original, const Game& modded, const Comparison& comparison, const OtherMods* others,
                       const RowWords* words, Mod& mod) {
    return ModMaker(original, modded, comparison, others, words, mod).make();
}

}  // namespace lupatch
