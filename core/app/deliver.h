// From a plan to verified bytes on disk.
#pragma once

#include "app/plan.h"

namespace lupatch {

struct Delivery {
    /// Does all but write, and refuses whatever the real delivery would.
    bool dryRun = false;
    /// Leaves the game alone, and writes the changed files under the same names below this folder.
    std::optional<fs::path> folder;
    lu::Compression compression;
    bool skipUnreadable = false;
    /// Goes ahead against the plan's objections.
    bool force = false;

    bool writesIntoGame() const { return !dryRun && !folder; }
};

/// A plan that changes nothing writes nothing. Pass the Writer if the game was locked before it was read. Without
/// one, the game is locked now, and the plan is refused if another ship has come between.
void deliver(Plan& plan, const Delivery& delivery, const Feedback& feedback = {}, Writer* writer = nullptr);

/// The plan that replaces files as a whole, as the user's own change. They are named by their paths, and must exist.
Plan planReplacing(const std::shared_ptr<const HistoryView>& history, const Catalog& catalog,
                   const std::map<fs::path, Blob>& contents, std::string title);

/// The bytes that delivering would give the file.
Bytes produceInMemory(const FilePlan& file);

}  // namespace lupatch
