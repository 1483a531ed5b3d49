#ifndef _WIN32

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "platform/file.h"

namespace lupatch {
namespace {

std::string lastCause() {
    return std::generic_category().message(errno);
}

[[noreturn]] void failOn(const fs::path& path, std::string_view action) {
    const std::string cause = lastCause();
    fail("{}: cannot be {}: {}", pathText(path), action, cause);
}

FileStamp stampFrom(const struct stat& status) {
    const auto nanoseconds = [](timespec time) {
        return static_cast<uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec;
    };
    return {static_cast<uint64_t>(status.st_size), nanoseconds(status.st_mtim), nanoseconds(status.st_ctim),
            status.st_ino};
}

class PosixOutput final : public OutputFile {
public:
    PosixOutput(fs::path path, const fs::path& like) : path_(std::move(path)) {
        ::unlink(path_.c_str());
        descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor_ < 0) failOn(path_, "created");
        struct stat model {};
        if (like.empty() || ::stat(like.c_str(), &model) != 0) return;
        // Only root may give a file away, and some file systems have no permissions: both may fail harmlessly.
        std::ignore = ::fchown(descriptor_, model.st_uid, model.st_gid);
        ::fchmod(descriptor_, model.st_mode & 07777);
    }

    ~PosixOutput() override { ::close(descriptor_); }
    PosixOutput(const PosixOutput&) = delete;
    PosixOutput& operator=(const PosixOutput&) = delete;

    void write(ByteView bytes) override {
        overwrite(end_, bytes);
        end_ += bytes.size();
    }

    void overwrite(uint64_t at, ByteView bytes) override {
        while (!bytes.empty()) {
            const ssize_t count = ::pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(at));
            if (count < 0 && errno == EINTR) continue;
            if (count <= 0) failOn(path_, "written");
            bytes = bytes.subspan(count);
            at += count;
        }
    }

    void copyFromFile(const InputFile& from, uint64_t at, uint64_t count) override {
        auto position = static_cast<off_t>(at);
        ::lseek(descriptor_, static_cast<off_t>(end_), SEEK_SET);
        const ssize_t result = ::sendfile(descriptor_, static_cast<int>(from.systemHandle()), &position, count);
        const uint64_t sent = std::max<ssize_t>(result, 0);
        end_ += sent;
        // If it stopped short, the plain way finishes the work, or says which of the two files is at fault.
        copy(from, at + sent, count - sent);
    }

    void flush() override {
        if (::fsync(descriptor_) != 0) failOn(path_, "written");
    }

private:
    fs::path path_;
    int descriptor_ = -1;
    uint64_t end_ = 0;
};

class PosixDisk final : public Disk {
public:
    std::unique_ptr<OutputFile> create(const fs::path& path, const fs::path& like) override {
        return std::make_unique<PosixOutput>(path, like);
    }

    void rename(const fs::path& from, const fs::path& to) override {
        if (::rename(from.c_str(), to.c_str()) != 0) failOn(to, "replaced");
    }

    void remove(const fs::path& path) override {
        if (::remove(path.c_str()) != 0 && errno != ENOENT && errno != ENOTDIR) failOn(path, "removed");
    }

    void makeFolder(const fs::path& path) override {
        if (::mkdir(path.c_str(), 0777) != 0 && (errno != EEXIST || !isFolder(path))) failOn(path, "created");
    }

    void flushFolder(const fs::path& path) override {
        const int folder = ::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (folder < 0) return;
        // Some file systems cannot flush a folder and say so with EINVAL.
        const int error = ::fsync(folder) == 0 ? 0 : errno;
        ::close(folder);
        errno = error;
        if (error != 0 && error != EINVAL) failOn(path, "written");
    }
};

}  // namespace

std::optional<FileStamp> stampOf(const fs::path& path) {
    struct stat status {};
    return ::stat(path.c_str(), &status) == 0 ? std::optional(stampFrom(status)) : std::nullopt;
}

InputFile::InputFile(const fs::path& path) : handle_(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    if (handle_ < 0) fail("cannot be opened: {}", lastCause());
    struct stat status {};
    if (::fstat(static_cast<int>(handle_), &status) != 0 || !S_ISREG(status.st_mode)) {
        ::close(static_cast<int>(handle_));
        fail("expected a file, but this is a {}", S_ISDIR(status.st_mode) ? "folder" : "pipe or device");
    }
    stamp_ = stampFrom(status);
}

InputFile::~InputFile() {
    ::close(static_cast<int>(handle_));
}

void InputFile::fill(uint64_t at, std::span<uint8_t> out) const {
    while (!out.empty()) {
        const ssize_t count = ::pread(static_cast<int>(handle_), out.data(), out.size(), static_cast<off_t>(at));
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) fail("cannot be read: {}", count == 0 ? "it shrank meanwhile" : lastCause());
        out = out.subspan(count);
        at += count;
    }
}

Disk& Disk::real() {
    static PosixDisk disk;
    return disk;
}

void requireReplaceable(const fs::path& path) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) return;
    if ((status.st_mode & S_IWUSR) == 0 || ::access(path.c_str(), W_OK) != 0) {
        failWith(Remedy::WriteElsewhere, "it is read-only. Make it writable (chmod u+w)");
    }
    const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return;
    struct flock range {};
    range.l_type = F_WRLCK;
    const bool locked = (::fcntl(file, F_GETLK, &range) == 0 && range.l_type != F_UNLCK) ||
                        (::flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK);
    ::close(file);
    if (locked) fail("it is locked by another program. Close the game or that program, and try again");
}

std::vector<FolderEntry> listFolder(const fs::path& folder) {
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(::opendir(folder.c_str()), ::closedir);
    if (!stream) failOn(folder, "listed");
    std::vector<FolderEntry> entries;
    while (const dirent* found = ::readdir(stream.get())) {
        FolderEntry entry{found->d_name};
        if (entry.name == "." || entry.name == "..") continue;
        auto type = static_cast<mode_t>(DTTOIF(found->d_type));
        struct stat status {};
        if (found->d_type == DT_UNKNOWN && ::lstat((folder / entry.name).c_str(), &status) == 0) type = status.st_mode;
        entry.isLink = S_ISLNK(type);
        if (entry.isLink && ::stat((folder / entry.name).c_str(), &status) == 0) type = status.st_mode;
        if (S_ISREG(type)) entry.type = FolderEntry::Type::File;
        if (S_ISDIR(type)) entry.type = FolderEntry::Type::Folder;
        entries.push_back(std::move(entry));
    }
    return entries;
}

// Shared locks on the folders above and an exclusive one on the folder itself, always taken from the top down.
FolderLock::FolderLock(const fs::path& folder, const std::function<void()>& beforeWaiting) {
    fs::path walked;
    for (const fs::path& part : folder) {
        walked /= part;
        const int handle = ::open(walked.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (handle < 0) continue;
        handles_.push_back(handle);
        const int mode = walked == folder ? LOCK_EX : LOCK_SH;
        if (::flock(handle, mode | LOCK_NB) == 0 || errno != EWOULDBLOCK) continue;
        beforeWaiting();
        while (::flock(handle, mode) != 0 && errno == EINTR) {
        }
    }
}

FolderLock::~FolderLock() {
    for (const intptr_t handle : handles_) ::close(static_cast<int>(handle));
}

}  // namespace lupatch

#endif
