// One `.lupatch` folder: where its files are, and reading them. docs/reference/stored-formats.md has the layout.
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

/// How much of a history is wanted. It only matters for one that must be migrated, where each part has its cost.
enum class HistoryDepth : uint8_t {
    /// Which files and versions it knows.
    Files,
    /// Also the present layers.
    Layers,
    /// Also the ships.
    Ships,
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
    /// Names the originals a second time, so that they can be had back if the history is lost.
    fs::path originalsFile() const { return folder() / "originals.json"; }
    /// Exists from when everything is staged until the ship is over.
    fs::path journalFile() const { return folder() / "journal.json"; }
    /// Lists the files that are being staged, so that an early stop leaves no litter.
    fs::path stagingFile() const { return folder() / "staging.json"; }
    fs::path versionsFolder() const { return folder() / "versions"; }
    fs::path versionFile(const Digest& digest) const { return versionsFolder() / digest; }
    fs::path blobsFolder() const { return folder() / "changes"; }
    fs::path blobFile(const Digest& digest) const { return blobsFolder() / digest; }

    /// Empty where there is none yet. One of an earlier release is migrated in memory; nothing is written.
    History readHistory(HistoryDepth depth) const;
    bool hasUnfinishedShip() const { return pathExists(journalFile()) || pathExists(stagingFile()); }

private:
    fs::path home_;
};

std::vector<Swap> readSwaps(const fs::path& file);
std::string swapsText(const std::vector<Swap>& swaps);

}  // namespace lupatch
