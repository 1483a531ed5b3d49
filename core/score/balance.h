#pragma once

#include "score/play_run.h"

namespace lupatch::score {

/// Sets gates, bridges and grades in `edits` so that the play reaches each at the same step as in the original game.
/// One that it never reached there is scaled with the final total. Takes those of the options' level and grade set, or
/// all where neither is given. Returns what the user should know, such as a threshold that has no fitting number.
std::vector<std::string> balance(const Game& game, Edits& edits, const FileFilter& prefer, const PlayOptions& options,
                                 const std::function<void(const TakeStep&)>& forEachStep);

}  // namespace lupatch::score
