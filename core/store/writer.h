#pragma once

#include <functional>

#include "platform/parallel.h"
#include "store/history_view.h"

namespace lupatch {

/// A file's new content, with a way to check it once it is on disk.
struct FileWrite {
    fs::path path;
    /// The write is refused unless the file still has this stamp. None: whatever it has when the write starts.
    std::optional<FileStamp> expected;
    /// Unset removes the file.
    std::function<void(ByteSink& out)> produce;
    std::function<void(const ByteSource& written)> confirm;
};

/// A write to `path` of a file that must have this digest.
FileWrite copyOf(const fs::path& kept, const Digest& version, const fs::path& path);

/// The right to write in a game. Making one waits for other writers, and then recovers an interrupted ship.
class Writer {
public:
    Writer(const Scope& scope, Feedback feedback, Disk& disk = Disk::real());

    const HistoryView& view() const { return *view_; }
    const Feedback& feedback() const { return feedback_; }

    /// One transaction: all of the files and the history change, or nothing does. `record` turns the present history
    /// into the next, given what each write replaces.
    void commit(const std::vector<FileWrite>& writes,
                const std::function<void(History&, const std::vector<Swap>&)>& record);

    /// A write that puts back a version from the history.
    FileWrite versionWrite(const fs::path& path, const Digest& version) const;

private:
    void stage(const FileWrite& write, const std::optional<FileStamp>& stamp, Swap& swap, size_t index);
    void keepVersion(const fs::path& from, const Digest& digest, size_t index);
    void dropInnerStores();

    Feedback feedback_;
    Disk& disk_;
    std::optional<FolderLock> lock_;
    std::optional<HistoryView> view_;
};

/// Keeps what a swap replaces for good, and tells the user where.
void keepForeignVersion(const Writer& writer, History& history, const Swap& swap);

/// Adds the swaps to the history as one ship.
void recordShip(const Writer& writer, History& history, ShipRecord ship, const std::vector<Swap>& swaps);

}  // namespace lupatch
