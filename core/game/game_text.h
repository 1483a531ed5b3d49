// The words of a game, from all its language files. The text of one file is a Script, and each string in it a Use of
// the type Text, so that a string is edited, compared and shipped like any other value.
#pragma once

#include "files/text_payload.h"
#include "game/game.h"

namespace lupatch {

/// One hash that has words.
struct GameString {
    uint32_t hash = 0;
    /// One for each of the game's languages, in their order. It is empty for a language that lacks the string.
    std::vector<std::vector<Copy>> copiesByLanguage;
};

/// Get it from `Game::text()`. It points into that game, and never changes once made.
class GameText {
public:
    /// Reads the language files, through an index of their own.
    explicit GameText(const Game& game);
    GameText(const GameText&) = delete;
    GameText& operator=(const GameText&) = delete;

    /// English first, and then by the alphabet.
    const std::vector<std::string>& languages() const { return languages_; }
    /// In the order of their hashes.
    const std::vector<GameString>& strings() const { return strings_; }
    /// Each of these two is null where there is none.
    const GameString* find(uint32_t hash) const;
    const Script* scriptOf(const GameFile& file) const;

    /// The words in the first file that has them, or null. With no language, they are in the first one that has any.
    const std::string* wordsOf(uint32_t hash, std::string_view language = {}) const;
    /// The same from before lupatch changed anything. Null for a string that was added.
    const std::string* originalWordsOf(uint32_t hash, std::string_view language = {}) const;

    /// Each damaged string, and each language file that opens but whose text cannot be read.
    const std::vector<Problem>& problems() const { return problems_; }
    /// What cannot be read and may hold a further copy of one of these strings.
    std::vector<Problem> problemsBlocking(const std::set<StringName>& changed) const;

private:
    struct LanguageFile {
        const GameFile* file = nullptr;
        std::string language;
        Script text;
        std::vector<lu::DamagedString> damaged;
    };

    void readFiles();
    void gatherStrings();
    const Use* firstUse(uint32_t hash, std::string_view language, const Use* Copy::*side) const;

    const Game& game_;
    /// In the order of the game's files.
    std::vector<LanguageFile> files_;
    std::vector<std::string> languages_;
    std::vector<GameString> strings_;
    std::vector<Problem> problems_;
};

/// The hash of a Use of a text Script.
inline uint32_t hashOf(const Script& text, const Use& use) {
    return text.places.of(use.literal).index;
}

/// `global` for `lu/global.en_us.lu`.
std::string containerOfLanguageFile(std::string_view fileName);

/// Null if this text has no such string.
const Use* findString(const Script& text, uint32_t hash);

}  // namespace lupatch
