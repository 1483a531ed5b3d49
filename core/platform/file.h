// Files, as the system gives them. posix_files.cpp and windows_files.cpp hold the two implementations.
#pragma once

#include <functional>
#include <memory>

#include "base/stream.h"
#include "platform/paths.h"

namespace lupatch {

/// Differs once a file has been changed or replaced.
struct FileStamp {
    uint64_t size = 0;
    /// Nanoseconds since 1970. No program can set `changed` back.
    uint64_t modified = 0;
    uint64_t changed = 0;
    uint64_t identity = 0;

    bool operator==(const FileStamp&) const = default;
};

std::optional<FileStamp> stampOf(const fs::path& path);

/// Its errors give the cause only, since the caller knows the file's short name.
class InputFile final : public ByteSource {
public:
    explicit InputFile(const fs::path& path);
    ~InputFile() override;
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;

    uint64_t size() const override { return stamp_.size; }
    const FileStamp& stamp() const { return stamp_; }
    intptr_t systemHandle() const { return handle_; }

private:
    void fill(uint64_t at, std::span<uint8_t> out) const override;

    intptr_t handle_;
    FileStamp stamp_;
};

class OutputFile : public ByteSink {
public:
    /// Returns once the bytes would survive a power cut.
    virtual void flush() = 0;
    /// The same as `copy`, but where the system can, the bytes do not pass through this process.
    virtual void copyFromFile(const InputFile& from, uint64_t at, uint64_t count) { copy(from, at, count); }
};

/// Every operation that changes the disk, so that tests can make each of them fail.
class Disk {
public:
    virtual ~Disk() = default;
    static Disk& real();

    /// Replaces whatever has that name, and never writes through a link. Takes the permissions of `like`, if that
    /// exists.
    virtual std::unique_ptr<OutputFile> create(const fs::path& path, const fs::path& like) = 0;
    /// Replaces `to` in one step.
    virtual void rename(const fs::path& from, const fs::path& to) = 0;
    /// A file or an empty folder. It is no error if there is none.
    virtual void remove(const fs::path& path) = 0;
    virtual void makeFolder(const fs::path& path) = 0;
    /// Makes the folder's latest renames survive a power cut.
    virtual void flushFolder(const fs::path& path) = 0;
    /// How many more bytes this user can write in the folder. None where the system cannot tell.
    virtual std::optional<uint64_t> freeSpace(const fs::path& folder);
};

/// Raises an Error where the file is read-only by its permissions, or locked by another program.
void requireReplaceable(const fs::path& path);

struct FolderEntry {
    enum class Type : uint8_t { File, Folder, Other };

    std::string name;
    /// Of what a link points to.
    Type type = Type::Other;
    bool isLink = false;
};

/// In no particular order.
std::vector<FolderEntry> listFolder(const fs::path& folder);

/// Keeps other lupatch processes from writing in this folder, below it, or from a folder above it. Leaves no file,
/// and ends with the process, or on Windows with the thread.
class FolderLock {
public:
    FolderLock(const fs::path& folder, const std::function<void()>& beforeWaiting);
    ~FolderLock();
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

private:
    std::vector<intptr_t> handles_;
};

}  // namespace lupatch
