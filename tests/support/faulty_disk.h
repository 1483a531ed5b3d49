#pragma once

#include "platform/file.h"

namespace lupatch::test {

/// Stands for the process ending: nothing in the product catches it.
struct Stopped {};

/// The real disk, but for one operation. For one thread.
class FaultyDisk final : public Disk {
public:
    enum class Fault : uint8_t {
        FailOnce,
        FailFromThenOn,
        Kill,
        /// Also loses all bytes that were not flushed, and the folder changes that were not: in the game, or in
        /// `.lupatch`.
        PowerCutInGame,
        PowerCutInHistory,
    };

    FaultyDisk(Fault fault, int operation) : fault_(fault), left_(operation) {}

    bool struck() const { return left_ < 0; }
    /// Call once the work has stopped.
    void cutPower();

    std::unique_ptr<OutputFile> create(const fs::path& path, const fs::path& like) override;
    void rename(const fs::path& from, const fs::path& to) override;
    void remove(const fs::path& path) override;
    void makeFolder(const fs::path& path) override;
    void flushFolder(const fs::path& path) override;

private:
    class File;

    /// What a name held before a change that its folder has not flushed.
    struct Unflushed {
        fs::path path;
        std::optional<Bytes> before;
    };

    void step();
    void remember(const fs::path& path);

    Fault fault_;
    int left_;
    std::vector<Unflushed> unflushedNames_;
    std::vector<fs::path> unflushedFiles_;
};

}  // namespace lupatch::test
