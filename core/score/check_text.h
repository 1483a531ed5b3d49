// Finds edits of the game's words that are likely to show badly.
#pragma once

#include "files/text_payload.h"
#include "score/check.h"

namespace lupatch::score {

/// The placeholders and markup tags in these words, sorted. The games' own syntax is not published, so all the usual
/// forms count: `%s`, `%1`, `{name}`, `<b>`, `[BUTTON]` and `$NAME$`. A tag's attributes are left out.
std::vector<std::string> marksIn(std::string_view words);

/// About the strings that differ from their originals, with the edits. It reads no text if none can have changed.
std::vector<Finding> checkText(const Game& game, const Edits& edits);

/// About added strings that some of the game's languages lack. The game need not have these yet.
std::vector<Finding> checkAddedStrings(const Game& game, const std::set<StringName>& added);

}  // namespace lupatch::score
