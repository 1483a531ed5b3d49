// What a disc image and a package have in common: a tree of files that can be read in pieces.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/encoding.h"
#include "base/stream.h"

namespace lupatch::xbox {

struct Entry {
    /// UTF-8 with forward slashes. It stays below any folder that it is put in, and every system can create it.
    std::string path;
    bool isFolder = false;
    /// Zero for a folder.
    uint64_t size = 0;
    /// Its first sector or block.
    uint32_t start = 0;
    /// False if each block names the next.
    bool isContiguous = true;

    /// What errors call it.
    std::string label() const { return "entry \"" + printable(path) + '"'; }
};

/// Runs `job` for each index below `count`, in any order and on any threads, and passes on what they throw.
using JobRunner = std::function<void(size_t count, const std::function<void(size_t)>& job)>;

inline void runJobsInTurn(size_t count, const std::function<void(size_t)>& job) {
    for (size_t i = 0; i < count; ++i) job(i);
}

/// Opening one checks its whole tree, and that every file lies within the image. The image must outlive it.
class FileSystem {
public:
    virtual ~FileSystem() = default;

    /// A folder comes before what it holds.
    virtual const std::vector<Entry>& entries() const = 0;

    /// The byte of the image from which the file can simply be copied. None if it must be read, to be checked or pieced
    /// together.
    virtual std::optional<uint64_t> plainStartOf(const Entry& /*file*/) const { return std::nullopt; }

    /// Hands over the file's bytes in order, one piece at a time. A piece may be checked while it is taken, so none can
    /// be trusted until this returns. Errors do not name the file.
    virtual void read(const Entry& file, const std::function<void(ByteView)>& take, const JobRunner& runJobs) = 0;
};

}  // namespace lupatch::xbox
