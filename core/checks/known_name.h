// What a game's scripts and Lua itself know of one name.
#pragma once

#include "game/vocabulary.h"

namespace lupatch::checks {

/// It points into the vocabulary.
struct KnownName {
    /// Those of the type that was asked for.
    std::vector<Vocabulary::Entry> entries;
    bool isStandard = false;
    /// True if code may set it in a way that cannot be followed, as through a string.
    bool mayBeSetUnseen = false;
    bool isReadInOriginal = false;
    bool isSetInOriginal = false;
    bool isReadNow = false;
    bool isSetNow = false;

    /// True if the game as it came has it.
    bool isGames() const { return isStandard || isReadInOriginal || isSetInOriginal; }
    /// True if the game's scripts use it and never set it, so that it comes from the program.
    bool isEngines() const { return isStandard || (isReadInOriginal && !isSetInOriginal); }
    bool mayHaveValue() const { return isGames() || isSetNow || mayBeSetUnseen; }
};

/// Remembers its answers, so it is for one thread only.
class KnownNames {
public:
    explicit KnownNames(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

    const Vocabulary& vocabulary() const { return vocabulary_; }
    const KnownName& of(Mention::Type type, const std::string& name);
    const std::vector<Vocabulary::Entry>& membersOf(const std::string& owner);

private:
    const Vocabulary& vocabulary_;
    std::map<std::pair<Mention::Type, std::string>, KnownName> names_;
    std::map<std::string, std::vector<Vocabulary::Entry>> members_;
};

/// Whether the script asks if there is such a thing. Its other uses of the name then count as guarded by that.
bool testsFor(const SharedValues& script, const Mention& mention);

/// What is wrong at one mention.
struct Mistake {
    /// The present script that has the mention.
    const Vocabulary::Source* source = nullptr;
    Mention mention;
    bool isHang = false;
    std::string words;
    /// The name that was probably meant.
    std::string fix;
};

/// The name that a hash was made from, or an empty one.
using NameOfHash = std::function<std::string(uint32_t)>;

/// As a person would write it: `engine.AddCombo`, `Weapons[HASH("Machete")]`, `the field maxHP`.
std::string spelled(const Mention& mention, const NameOfHash& nameOfHash);

}  // namespace lupatch::checks
