// A game whose scripts are edited in memory, stage by stage. Within a stage the game stays as it is, and `finishStage`
// then reads the edited scripts again, so the next stage sees the new rows in their tables.
#pragma once

#include "change/compute.h"
#include "change/edits.h"
#include "game/file_filter.h"
#include "rows/editable_script.h"

namespace lupatch::rows {

class ScratchGame {
public:
    /// What a script has become.
    struct Edited {
        Payload payload;
        /// A value that the first game lacks has the author of kNewPlace.
        std::vector<Place> places;
        std::vector<RowNote> notes;
    };

    ScratchGame(GamePointer game, ScriptComputer& computer) : game_(std::move(game)), computer_(computer) {}

    /// It is another object after each stage that changed a script.
    const Game& game() const { return *game_; }
    const GamePointer& gamePointer() const { return game_; }
    ScriptComputer& computer() const { return computer_; }

    EditableScript& read(const ScriptCopy& copy);
    /// The same, for a script that this stage changes.
    EditableScript& edit(const ScriptCopy& copy);
    void note(const ScriptCopy& copy, RowNote note) { notes_[keyOf(copy)].push_back(std::move(note)); }
    void finishStage();

    /// A stage that writes values into the code. It lets the code that has been added so far be told from the rest by
    /// those values, where a copy was the very image of its model.
    void writeValues(const Edits& edits);
    /// Fixes which values are new. Until then each stage follows them from the start again.
    void settle() { starts_.clear(); }

    /// Whether any script has this name or string.
    bool hasWord(const std::string& word);
    /// The scripts that have it.
    std::vector<ScriptCopy> scriptsWithWord(const std::string& word) const;

    std::map<ScriptKey, Edited> edited();

private:
    /// A script as it was before the stages whose values have not been followed for good.
    struct Start {
        Payload payload;
        std::vector<Place> places;
    };

    void take(const std::map<ScriptKey, Payload>& scripts);
    Payload payloadOf(const ScriptCopy& copy) const;

    GamePointer game_;
    ScriptComputer& computer_;
    std::map<const Script*, EditableScript> open_;
    std::map<const Script*, ScriptCopy> changing_;
    std::map<ScriptKey, Start> starts_;
    std::map<ScriptKey, Edited> edited_;
    std::map<ScriptKey, std::vector<RowNote>> notes_;
    std::set<std::string_view> words_;
    uint32_t newValues_ = 0;
};

}  // namespace lupatch::rows
