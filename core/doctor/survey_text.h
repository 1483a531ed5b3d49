// How well lupatch understands a game's text. It is all counts, by language, so it can be shared.
#pragma once

#include "game/game.h"

namespace lupatch {

struct LanguageSurvey {
    size_t files = 0;
    /// Files that cannot be opened, or of which any string cannot be read.
    size_t damagedFiles = 0;
    size_t emptyFiles = 0;
    size_t strings = 0;
    /// Strings that only other languages have.
    size_t lacking = 0;
};

struct TextSurvey {
    /// By the language's code.
    std::map<std::string, LanguageSurvey> languages;
    /// Containers with a second dot in their name, which is not followed by a code such as `en_us`.
    size_t filesOfUnknownLanguage = 0;

    /// Distinct hashes that have words; those whose name is known; and those that a script uses.
    size_t strings = 0;
    size_t namedStrings = 0;
    size_t usedStrings = 0;

    /// Distinct hashes in scripts; those that have no text; and those that have neither a text nor a name.
    size_t hashes = 0;
    size_t hashesWithoutText = 0;
    size_t unknownHashes = 0;
};

TextSurvey surveyText(const Game& game);

}  // namespace lupatch
