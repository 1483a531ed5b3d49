// Ships that went to another folder. People copy such files over their game, and the originals are then gone. So the
// last few are remembered with those originals, in the user's configuration folder, since the game must be left alone.
#pragma once

#include "store/history_view.h"

namespace lupatch {

struct Output {
    /// The folder that the ship's file names are relative to.
    fs::path home;
    ShipRecord ship;
    /// All that the ship refers to but versions, which are in `store`.
    std::vector<Blob> blobs;
    Store store;
};

/// `next` is the history that the game would have with this ship. `sizes` are those of the ship's files, in their
/// order.
void rememberOutput(const HistoryView& history, const History& next, const std::vector<uint64_t>& sizes);

/// Those of which a file now lies in this folder or below it, oldest first. One that is damaged is passed over.
std::vector<Output> findOutputsCopiedInto(const fs::path& folder);

}  // namespace lupatch
