// The part of a ship that changes the game, and what puts an interrupted one right. docs/reference/stored-formats.md
// gives the steps.
#pragma once

#include "store/store.h"

namespace lupatch {

/// The file that a name stands for, with links resolved so that they survive its replacement.
fs::path swapTarget(const Store& store, std::string_view name);
/// Where its new bytes wait: in the same folder, since only a rename there is atomic.
fs::path stagedFile(const fs::path& target);

class Journal {
public:
    Journal(const Store& store, Disk& disk) : store_(store), disk_(disk) {}

    /// Before anything is staged.
    void announce(const std::vector<Swap>& swaps);
    /// Everything is staged and flushed, and each old version is kept. Replaces all of the files or, with an Error,
    /// none.
    void commit(const std::vector<Swap>& swaps, const History& next);
    /// Removes what a ship that is over, either way, has left, and those of these versions that the history does not
    /// need. Never fails.
    void tidy(std::set<Digest> spare = {});
    /// The same after a commit, when the history need not be read again.
    void tidyAfter(const History& committed, const std::set<Digest>& spare);

    /// Finishes or rolls back an interrupted ship, and says which. None where there was none.
    std::optional<std::string> recover();

private:
    void flushFolders(const std::vector<Swap>& swaps);
    void finish(const std::vector<Swap>& swaps);
    void close();
    /// Returns the files that hold neither their old nor their new bytes. Those are left alone.
    std::vector<std::string> rollBack(const std::vector<Swap>& swaps);
    void removeLitter(const History& history, std::set<Digest> spare);
    void removeLitter(std::set<Digest> spare);

    const Store& store_;
    Disk& disk_;
};

/// Returns once the file's bytes would survive a power cut.
void writeFlushed(Disk& disk, const fs::path& path, ByteView bytes);

/// Empty where there is no such file.
Digest digestOfFile(const fs::path& path);

}  // namespace lupatch
