#pragma once

#include "score/intent.h"
#include "score/play_run.h"

namespace lupatch::score {

struct Balanced {
    /// The edits that were given, with the proposed thresholds.
    Edits edits;
    /// The thresholds that move, as in ThresholdPast.
    std::map<std::string, std::map<double, double>> proposals;
    /// What the user should know, such as a threshold that has no fitting number.
    std::vector<std::string> notes;
    /// All that the result rests on, in sentences.
    std::string assumptions;
};

/// Moves gates, bridges and medals so that the play reaches each at the same step as in the original game. One that it
/// never reached there is scaled with the final total. One that the user has moved keeps that factor on top. Takes
/// those of the options' level and grade set, or all where neither is given.
Balanced balance(const Game& game, const Edits& edits, const FileFilter& prefer, const PlayOptions& options,
                 const ThresholdPast& past, const ForEachStep& forEachStep);

}  // namespace lupatch::score
