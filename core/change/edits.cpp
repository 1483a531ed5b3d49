#include "change/edits.h"

#include <set>

#include "change/keyed_maps.h"
#include "change/text_changes.h"
#include "lua/source_edit.h"

namespace lupatch {

namespace {

std::vector<Copy> copiesAt(const Game& game, const std::map<Edits::Key, Datum>& values) {
    const Tables& tables = game.tables();
    // Scoring values, other numbers and text each have a table, whose rows are in the game's order.
    std::array<std::set<Cell>, 3> touched;
    std::map<std::pair<std::string, const GameFile*>, Copy> words;
    for (auto edit = values.begin(); edit != values.end();) {
        const Script* script = edit->first.first;
        for (const Use& use : script->values->uses) {
            if (!values.contains({script, use.literal})) continue;
            if (use.type == DatumType::Text) {
                touched[2].insert(tables.cellOf({nullptr, script, &use}));
            } else if (const std::optional<Cell> number = tables.numbers().find(use.name)) {
                touched[isScoring(number->use().role) ? 0 : 1].insert(*number);
            }
        }
        for (; edit != values.end() && edit->first.first == script; ++edit) {
            const std::optional<Copy> word =
                edit->second.isNumber() ? std::nullopt : tables.wordAt(*script, edit->first.second);
            if (word) words.emplace(std::pair(tables.scriptNameOf(*word), word->file), *word);
        }
    }
    std::vector<Copy> copies;
    for (const std::set<Cell>& cells : touched) {
        for (const Cell& cell : cells) {
            std::ranges::copy_if(cell.copies(), std::back_inserter(copies),
                                 [&](const Copy& copy) { return values.contains(Edits::keyOf(copy)); });
        }
    }
    for (const auto& entry : words) copies.push_back(entry.second);
    return copies;
}

}  // namespace

Edits::Edits(const Game& game, ChangeSet layer, ChangeSet& unplaced) : layer_(std::move(layer)) {
    ValuesByKey values(game);
    for (auto entry = layer_.values.begin(); entry != layer_.values.end();) {
        const std::optional<Copy> copy = values.findCopy(entry->first);
        if (copy && copy->use->type == entry->second.value.type()) {
            values_[keyOf(*copy)] = (entry++)->second.value;
        } else {
            unplaced.values.insert(layer_.values.extract(entry++));
        }
    }
}

void Edits::set(const Copy& copy, const Datum& value) {
    if (value != copy.use->datum() || presenceOf(copy) == Presence::Added) return put(copy, {copy.use->name, value});
    drop(copy);
}

void Edits::put(const Copy& copy, const ValueChange& change) {
    const ValueKey key = lupatch::keyOf(copy);
    putValue(layer_, key, change);
    values_[keyOf(copy)] = change.value;
    if (!layer_.values.contains(key)) values_.erase(keyOf(copy));
}

void Edits::drop(const Copy& copy) {
    if (values_.erase(keyOf(copy)) != 0) layer_.values.erase(lupatch::keyOf(copy));
}

Presence Edits::presenceOf(const Copy& copy) const {
    const bool isEditedText = copy.use->type == DatumType::Text && has(copy);
    return isEditedText ? layer_.values.at(lupatch::keyOf(copy)).presence : Presence::Unchanged;
}

Datum Edits::datumOf(const Copy& copy) const {
    const auto edit = values_.find(keyOf(copy));
    return edit == values_.end() ? copy.use->datum() : edit->second;
}

std::optional<Datum> Edits::datumAt(const Script& script, uint32_t literal) const {
    const auto edit = values_.find({&script, literal});
    return edit == values_.end() ? std::nullopt : std::optional(edit->second);
}

std::vector<Copy> Edits::copies(const Game& game) const {
    return copiesAt(game, values_);
}

std::vector<Copy> Edits::copiesThatDiffer(const Game& game, const Edits& other) const {
    std::map<Key, Datum> differing = entriesNotIn(values_, other.values_);
    differing.merge(entriesNotIn(other.values_, values_));
    return copiesAt(game, differing);
}

std::string shownText(const Copy& copy, const Edits& edits) {
    const Datum value = edits.datumOf(copy);
    if (copy.use->type != DatumType::Number) return shownText(value);
    if (!edits.has(copy)) return copy.use->text;
    return copy.script->language == Language::LuaSource ? lua::spellLike(copy.use->text, value.number()) : value.text();
}

Change changeOf(const Game& game, const Copy& copy, const Edits& edits) {
    Change change{.scriptName = game.tables().scriptNameOf(copy),
                  .cell = game.tables().cellOf(copy).nameInTable(),
                  .script = copy.script->name,
                  .before = ShownValue{shownText(copy, {}), copy.use->datum()},
                  .after = ShownValue{shownText(copy, edits), edits.datumOf(copy)},
                  .copies = {{copy.file->name}}};
    if (edits.presenceOf(copy) == Presence::Added) change.before.reset();
    if (edits.presenceOf(copy) == Presence::Removed) change.after.reset();
    return change;
}

ScriptKey keyOf(const ScriptCopy& copy) {
    return {copy.file->historyName, copy.script->key};
}

ValueKey keyOf(const Copy& copy) {
    return {keyOf(ScriptCopy{copy.file, copy.script}), copy.place()};
}

std::optional<Copy> ValuesByKey::findCopy(const ValueKey& key) {
    const auto [file, script] = game_.findCopy(key.file, key.script);
    if (!script) return std::nullopt;
    const auto [uses, isNew] = uses_.try_emplace(script);
    if (isNew) {
        for (const Use& use : script->values->uses) uses->second.emplace(script->places.of(use.literal), &use);
        for (const Use& word : script->values.records().wordUses)
            uses->second.emplace(script->places.of(word.literal), &word);
    }
    const auto found = uses->second.find(key.place);
    if (found == uses->second.end()) return std::nullopt;
    const Use* use = found->second;
    const bool isWord = use->type != DatumType::Number && use->type != DatumType::Text;
    if (isWord && !game_.tables().wordAt(*script, use->literal)) return std::nullopt;
    return Copy{file, script, use};
}

std::optional<Datum> ValuesByKey::find(const ValueKey& key) {
    const std::optional<Copy> copy = findCopy(key);
    return copy ? std::optional(copy->use->datum()) : std::nullopt;
}

std::string ValuesByKey::nameOf(const ValueKey& key, const ValueChange& change) {
    const std::optional<Copy> copy = findCopy(key);
    return copy ? game_.tables().cellOf(*copy).name() : change.name;
}

}  // namespace lupatch
