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
    }
    if (!uses->second.contains(key.place) && withWords_.insert(script).second) {
        for (const Copy& word : game_.tables().wordsIn(*script)) uses->second.emplace(word.place(), word.use);
    }
    const auto use = uses->second.find(key.place);
    return use == uses->second.end() ? std::nullopt : std::optional(Copy{file, script, use->second});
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
    std::set<const Value*> touched;
    std::vector<Change> words;
    for (auto edit = values_.begin(); edit != values_.end();) {
        const Script* script = edit->first.first;
        for (const Use& use : script->values->uses) {
            if (values_.contains({script, use.literal})) touched.insert(game.find(use.name));
        }
        const auto end = values_.upper_bound({script, Use::kComputed});
        if (std::any_of(edit, end, [](const auto& entry) { return !entry.second.isNumber(); })) {
            for (const Copy& word : game.tables().wordsIn(*script)) {
                if (has(word)) words.push_back({word, datumOf(word), nameOf(game, word)});
            }
        }
        edit = end;
    }
    // The numbers lie in one array, in the game's order. Each string has an array of its own, with its languages.
    std::vector<const Value*> ordered(touched.begin(), touched.end());
    std::ranges::stable_sort(ordered, {}, [](const Value* value) {
        const Copy& copy = value->copies[0];
        return copy.use->type == DatumType::Text ? uint64_t{copy.place().index} + 1 : 0;
    });
    std::vector<Change> changes;
    for (const Value* value : ordered) {
        for (const Copy& copy : value->copies) {
            if (has(copy)) changes.push_back({copy, datumOf(copy), value->name()});
        }
    }
    std::ranges::sort(words, {}, [](const Change& word) { return std::tie(word.name, word.copy.file); });
    std::ranges::move(words, std::back_inserter(changes));
    return changes;
}

}  // namespace lupatch
