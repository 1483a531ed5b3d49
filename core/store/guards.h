// What must hold of a game's folder before anything is written there. Each raises an Error that says what to do.
#pragma once

#include "store/history_view.h"

namespace lupatch {

/// A ship from a folder of several games would change them all, and join their histories.
void requireOneGame(const HistoryView& history);

/// If both lists of the originals are lost, a ship would take changed files for originals.
void requireOriginalsKnown(const HistoryView& history);

}  // namespace lupatch
