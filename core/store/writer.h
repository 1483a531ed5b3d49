#pragma once

#include <functional>

#include "platform/parallel.h"
#include "store/history_view.h"

namespace lupatch {

/// A file's new content, with a way to check it once it is on disk.
struct FileWrite {
    fs::path path;
    /// The write is refused unless the file still has this digest. None: whatever it has when the write starts.
    std::optional<Digest> expected;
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

    /// The history as it is now.
    const std::shared_ptr<const HistoryView>& view();
    const Feedback& feedback() const { return feedback_; }

    /// One transaction: all of the files and the history change, or nothing does. `record` turns the present history
    /// into the next, given what each write replaces.
    void commit(const std::vector<FileWrite>& writes,
                const std::function<void(History&, const std::vector<Swap>&)>& record);

private:
    void stage(const FileWrite& write, Swap& swap, size_t index);
    void keepVersion(const fs::path& from, const Digest& digest, size_t index);
    /// Copies in what the next history needs and the store does not have yet.
    void keepNeededVersions(const History& next, const std::vector<Swap>& swaps);
    void keepNeededBlobs(const History& next);
    void dropInnerStores();

    Scope scope_;
    Feedback feedback_;
    Disk& disk_;
    std::optional<FolderLock> lock_;
    std::shared_ptr<const HistoryView> view_;
};

}  // namespace lupatch
