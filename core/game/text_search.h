// Searches the game's words.
#pragma once

#include "game/file_filter.h"
#include "game/game_text.h"

namespace lupatch {

/// The copies of one string, in one language, that have the same words.
struct StringMatch {
    StringName name;
    std::string_view words;
    /// The line of the words in which the match starts, from 1.
    size_t line = 0;
    std::vector<std::string> files;
};

/// Makes ASCII, Latin-1 and `Œ` lower case, which covers the games' languages.
void foldLetterCase(std::string& text);

/// Finds plain text in any letter case, which includes the accented letters of the games' languages. The result points
/// into the game.
std::vector<StringMatch> searchText(const Game& game, std::string_view text, const FileFilter& filter = {});

}  // namespace lupatch
