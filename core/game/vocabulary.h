// The names that a game's scripts know, as they first were and as they are now. A question unpacks the mentions of only
// those scripts that have the name among their words.
#pragma once

#include "game/game.h"

namespace lupatch {

/// It points into the game.
class Vocabulary {
public:
    /// One version of a script. Most are both original and present.
    struct Source {
        SharedValues values;
        ScriptCopy copy;
        bool isOriginal = false;
        bool isPresent = false;
    };

    struct Entry {
        const Mention* mention = nullptr;
        const Source* source = nullptr;
    };

    explicit Vocabulary(const Game& game);
    explicit Vocabulary(std::vector<Source> sources) : sources_(std::move(sources)) {}

    const std::vector<Source>& sources() const { return sources_; }
    /// Of any type.
    std::vector<Entry> mentionsOf(const std::string& name) const;
    /// The fields and keys of the table with this path.
    std::vector<Entry> membersOf(const std::string& owner) const;
    /// Whether a script that was too hard to follow has this word, and so may set it.
    bool isInUnfollowedScript(const std::string& word) const;
    /// The words of all scripts that pass the test.
    std::set<std::string> wordsThat(const std::function<bool(std::string_view)>& passes) const;
    /// The fields that the script sets which no original script has, but for the case of their letters.
    std::vector<std::string> miscasedFieldsOf(const Script& script) const;

private:
    std::vector<Source> sources_;
};

/// Those of one script that have this name.
std::span<const Mention> mentionsNamed(const SharedValues& script, const std::string& name);

}  // namespace lupatch
