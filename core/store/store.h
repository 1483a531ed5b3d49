// One `.lupatch` folder: where its files are, and how they are written as text. docs/history.md has the layout.
#pragma once

#include "platform/file.h"
#include "store/history.h"

namespace lupatch {

/// A file that a ship is about to replace.
struct Swap {
    std::string name;
    /// Empty where there is no file.
    Digest before;
    Digest after;
};

class Store {
public:
    /// `home` is the folder that holds `.lupatch`.
    explicit Store(fs::path home) : home_(std::move(home)) {}

    const fs::path& home() const { return home_; }
    fs::path folder() const;
    fs::path historyFile() const { return folder() / "history.json"; }
    /// The history that the ship under way will leave. Renaming it commits the ship.
    fs::path nextHistoryFile() const { return folder() / "history.next"; }
    /// Exists from when everything is staged until the ship is over.
    fs::path journalFile() const { return folder() / "journal.json"; }
    /// Lists the files that are being staged, so that an early stop leaves no litter.
    fs::path stagingFile() const { return folder() / "staging.json"; }
    fs::path versionsFolder() const { return folder() / "versions"; }
    fs::path versionFile(const Digest& digest) const { return versionsFolder() / digest; }

    /// Empty where there is none yet.
    History readHistory() const;
    bool hasUnfinishedShip() const { return pathExists(journalFile()) || pathExists(stagingFile()); }

private:
    fs::path home_;
};

std::string historyText(const History& history);
std::vector<Swap> readSwaps(const fs::path& file);
std::string swapsText(const std::vector<Swap>& swaps);

}  // namespace lupatch
