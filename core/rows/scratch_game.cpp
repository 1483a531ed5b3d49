#include "rows/scratch_game.h"

#include <algorithm>

#include "change/take_script.h"
#include "files/payload.h"
#include "game/derived_games.h"
#include "game/load.h"

namespace lupatch::rows {
namespace {

/// When one of two equal rows is removed, nothing tells which is left. If that accounts for every value with no origin,
/// the first one is.
Origins withSurvivingTwins(const Origins& origins, const std::vector<Datum>& before, const std::vector<Datum>& after) {
    std::vector<bool> isTaken(before.size());
    for (const std::optional<uint32_t>& origin : origins) {
        if (origin) isTaken[*origin] = true;
    }
    Origins complete;
    uint32_t next = 0;
    for (size_t i = 0; i < origins.size(); ++i) {
        const std::optional<uint32_t> origin = origins[i];
        // The words follow the numbers, some of which may be gone.
        while (!origin && next < before.size() && before[next].isNumber() && !after[i].isNumber()) ++next;
        if (!origin && (next == before.size() || isTaken[next] || before[next] != after[i])) return origins;
        next = origin.value_or(next);
        isTaken[next] = true;
        complete.emplace_back(next++);
    }
    return complete;
}

}  // namespace

Payload ScratchGame::payloadOf(const ScriptCopy& copy) const {
    Payload payload = readPayload(*game_, *copy.file, *copy.script);
    payload.fixedSize = false;
    return payload;
}

EditableScript& ScratchGame::read(const ScriptCopy& copy) {
    const auto found = open_.find(copy.script);
    return found != open_.end() ? found->second : open_.try_emplace(copy.script, payloadOf(copy)).first->second;
}

EditableScript& ScratchGame::edit(const ScriptCopy& copy) {
    changing_.emplace(copy.script, copy);
    return read(copy);
}

void ScratchGame::finishStage() {
    std::map<ScriptKey, Payload> scripts;
    for (const auto& [script, copy] : changing_) {
        const EditableScript& open = open_.at(script);
        try {
            scripts[keyOf(copy)] = open.result();
        } catch (const Error& error) {
            fail("the script {} in {} cannot take this: {}", script->name, copy.file->name, error.what());
        }
        Start start{open.payload(), std::vector<Place>(valuesIn(open.payload()).size())};
        for (uint32_t i = 0; i < start.places.size(); ++i) start.places[i] = script->places.of(i);
        starts_.try_emplace(keyOf(copy), std::move(start));
    }
    take(scripts);
}

void ScratchGame::writeValues(const Edits& edits) {
    std::map<ScriptKey, Payload> scripts;
    for (const auto& [key, start] : starts_) {
        const ScriptCopy copy = game_->findCopy(key.file, key.script);
        const Payload payload = payloadOf(copy);
        std::vector<Datum> values = valuesIn(payload);
        for (uint32_t i = 0; i < values.size(); ++i) values[i] = edits.datumAt(*copy.script, i).value_or(values[i]);
        if (Bytes bytes = withValues(payload, values); bytes != payload.bytes)
            scripts[key] = withBytes(payload, std::move(bytes));
    }
    take(scripts);
    settle();
}

void ScratchGame::take(const std::map<ScriptKey, Payload>& scripts) {
    if (scripts.empty()) return;
    std::vector<ScriptReplacement> replacements;
    for (const auto& [key, payload] : scripts) {
        const Start& start = starts_.at(key);
        const std::vector<Datum> before = valuesIn(start.payload);
        const std::vector<Datum> after = valuesIn(payload);
        const Origins origins = withSurvivingTwins(computer_.follow(start.payload, payload), before, after);
        std::vector<Place> places(after.size());
        for (size_t i = 0; i < places.size(); ++i) {
            // Rows and cells come and go here, and no value that was there changes.
            const auto origin = origins[i];
            places[i] =
                origin && before[*origin] == after[i] ? start.places[*origin] : Place{kNewPlace.author, newValues_++};
        }
        const ScriptCopy copy = game_->findCopy(key.file, key.script);
        std::vector<std::string> names = copy.script->givenNames;
        for (const RowNote& note : notes_[key]) {
            if (!note.model.empty()) names.push_back(note.key());
        }
        replacements.push_back({copy, payload, Places(places), std::move(names)});
        edited_[key] = {payload, std::move(places), {}};
    }
    GamePointer next = gameWithScripts(*game_, replacements, computer_.reader);
    open_.clear();
    changing_.clear();
    words_.clear();
    game_ = std::move(next);
}

bool ScratchGame::hasWord(const std::string& word) {
    for (const GameFile& file : words_.empty() ? std::span(game_->files()) : std::span<const GameFile>()) {
        for (const Script& script : file.scripts)
            words_.insert(script.values.words().begin(), script.values.words().end());
    }
    return words_.contains(word);
}

std::vector<ScriptCopy> ScratchGame::scriptsWithWord(const std::string& word) const {
    std::vector<ScriptCopy> copies;
    for (const GameFile& file : game_->files()) {
        for (const Script& script : file.scripts) {
            if (std::ranges::binary_search(script.values.words(), word)) copies.push_back({&file, &script});
        }
    }
    return copies;
}

std::map<ScriptKey, ScratchGame::Edited> ScratchGame::edited() {
    for (auto& [key, script] : edited_) script.notes = notes_[key];
    return edited_;
}

}  // namespace lupatch::rows
