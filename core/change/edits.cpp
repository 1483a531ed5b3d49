#include "change/edits.h"

#include <set>

#include "lua/source_edit.h"

namespace lupatch {

std::string Change::text() const {
    const bool isSpelled = value.isNumber() && copy.script->language == Language::LuaSource;
    return isSpelled ? lua::spellLike(copy.use->text, value.number()) : shownText(value);
}

void Edits::set(const Copy& copy, const Datum& value) {
    if (value == copy.use->datum()) {
        values_.erase(keyOf(copy));
    } else {
        values_[keyOf(copy)] = value;
    }
}

Datum Edits::datumOf(const Copy& copy) const {
    const auto edit = values_.find(keyOf(copy));
    return edit == values_.end() ? copy.use->datum() : edit->second;
}

Edits Edits::differencesFrom(const Edits& other) const {
    Edits differences;
    for (const auto& [one, another] : {std::pair(this, &other), std::pair(&other, this)}) {
        for (const auto& [key, value] : one->values_) {
            const auto same = another->values_.find(key);
            if (same == another->values_.end() || same->second != value) differences.values_.emplace(key, value);
        }
    }
    return differences;
}

ScriptKey keyOf(const ScriptCopy& copy) {
    return {copy.file->historyName, copy.script->key};
}

ValueKey keyOf(const Copy& copy) {
    return {keyOf(ScriptCopy{copy.file, copy.script}), copy.place()};
}

ChangeSet changeSetOf(const std::vector<Change>& changes) {
    ChangeSet set;
    for (const auto& [copy, value, name] : changes)
        set.values.try_emplace(keyOf(copy), ValueChange{name.empty() ? copy.use->name : name, value});
    return set;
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

Edits editsOf(const Game& game, const ChangeSet& changes, ChangeSet& unplaced) {
    Edits edits;
    ValuesByKey values(game);
    for (const auto& [key, change] : changes.values) {
        const std::optional<Copy> copy = values.findCopy(key);
        if (copy && copy->use->type == change.value.type()) {
            edits.set(*copy, change.value);
        } else {
            unplaced.values[key] = change;
        }
    }
    return edits;
}

std::vector<Change> Edits::changes(const Game& game) const {
    const Tables& tables = game.tables();
    // Scoring values, other numbers and text each have a table, whose rows are in the game's order.
    std::array<std::set<Cell>, 3> touched;
    std::vector<Change> words;
    for (auto edit = values_.begin(); edit != values_.end();) {
        const Script* script = edit->first.first;
        for (const Use& use : script->values->uses) {
            if (!values_.contains({script, use.literal})) continue;
            if (use.type == DatumType::Text) {
                touched[2].insert(tables.cellOf({nullptr, script, &use}));
            } else if (const std::optional<Cell> number = tables.numbers().find(use.name)) {
                touched[isScoring(number->use().role) ? 0 : 1].insert(*number);
            }
        }
        for (; edit != values_.end() && edit->first.first == script; ++edit) {
            const std::optional<Copy> word =
                edit->second.isNumber() ? std::nullopt : tables.wordAt(*script, edit->first.second);
            if (word) words.push_back({*word, edit->second, tables.scriptNameOf(*word)});
        }
    }
    std::vector<Change> changes;
    for (const std::set<Cell>& cells : touched) {
        for (const Cell& cell : cells) {
            for (const Copy& copy : cell.copies()) {
                if (has(copy)) changes.push_back({copy, datumOf(copy), copy.use->name});
            }
        }
    }
    std::ranges::sort(words, {}, [](const Change& word) { return std::tie(word.name, word.copy.file); });
    std::ranges::move(words, std::back_inserter(changes));
    return changes;
}

}  // namespace lupatch
