#ifdef _WIN32

#include "platform/file.h"
#include "platform/win32.h"

// Needs windows.h first.
#include <aclapi.h>

namespace lupatch {
namespace {

constexpr size_t kLargestTransfer = 1 << 24;

[[noreturn]] void failOn(const fs::path& path, std::string_view action) {
    const std::string cause = win32::lastCause();
    fail("{}: cannot be {}: {}", pathText(path), action, cause);
}

OVERLAPPED positionAt(uint64_t at) {
    OVERLAPPED position{};
    position.Offset = static_cast<DWORD>(at);
    position.OffsetHigh = static_cast<DWORD>(at >> 32);
    return position;
}

FileStamp stampFrom(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION status{};
    FILE_BASIC_INFO times{};
    GetFileInformationByHandle(file, &status);
    GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
    const auto nanoseconds = [](LARGE_INTEGER time) {
        constexpr int64_t kTicksFrom1601To1970 = 116'444'736'000'000'000;
        return static_cast<uint64_t>(time.QuadPart - kTicksFrom1601To1970) * 100;
    };
    // FAT keeps no time of change.
    return {uint64_t{status.nFileSizeHigh} << 32 | status.nFileSizeLow, nanoseconds(times.LastWriteTime),
            nanoseconds(times.ChangeTime.QuadPart != 0 ? times.ChangeTime : times.LastWriteTime),
            uint64_t{status.nFileIndexHigh} << 32 | status.nFileIndexLow};
}

/// May fail harmlessly, as on a file system without access lists.
void copyPermissions(const fs::path& from, const fs::path& to) {
    ACL* list = nullptr;
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    if (GetNamedSecurityInfoW(systemPath(from).c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr,
                              &list, nullptr, &descriptor) != ERROR_SUCCESS)
        return;
    SECURITY_DESCRIPTOR_CONTROL control = 0;
    DWORD revision = 0;
    GetSecurityDescriptorControl(descriptor, &control, &revision);
    const SECURITY_INFORMATION inheritance = (control & SE_DACL_PROTECTED) != 0 ? PROTECTED_DACL_SECURITY_INFORMATION
                                                                                : UNPROTECTED_DACL_SECURITY_INFORMATION;
    std::wstring name = systemPath(to).native();
    if (list)
        SetNamedSecurityInfoW(name.data(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION | inheritance, nullptr, nullptr,
                              list, nullptr);
    LocalFree(descriptor);
}

class WindowsOutput final : public OutputFile {
public:
    WindowsOutput(fs::path path, const fs::path& like) : path_(std::move(path)), file_(nullptr, CloseHandle) {
        DeleteFileW(systemPath(path_).c_str());
        file_ = win32::open(path_, GENERIC_WRITE, CREATE_NEW);
        if (!file_) failOn(path_, "created");
        if (!like.empty()) copyPermissions(like, path_);
    }

    void write(ByteView bytes) override {
        overwrite(end_, bytes);
        end_ += bytes.size();
    }

    void overwrite(uint64_t at, ByteView bytes) override {
        for (DWORD count = 0; !bytes.empty(); bytes = bytes.subspan(count), at += count) {
            OVERLAPPED position = positionAt(at);
            if (!WriteFile(file_.get(), bytes.data(), static_cast<DWORD>(std::min(bytes.size(), kLargestTransfer)),
                           &count, &position) ||
                count == 0)
                failOn(path_, "written");
        }
    }

    void flush() override {
        if (!FlushFileBuffers(file_.get())) failOn(path_, "written");
    }

private:
    fs::path path_;
    win32::Handle file_;
    uint64_t end_ = 0;
};

class WindowsDisk final : public Disk {
public:
    std::unique_ptr<OutputFile> create(const fs::path& path, const fs::path& like) override {
        return std::make_unique<WindowsOutput>(path, like);
    }

    void rename(const fs::path& from, const fs::path& to) override {
        const fs::path source = systemPath(from);
        const fs::path target = systemPath(to);
        if (!win32::retryWhileBusy([&] {
                return MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
            }))
            failOn(to, "replaced");
    }

    void remove(const fs::path& path) override {
        if (!pathExists(path)) return;
        const auto removeIt = isFolder(path) ? RemoveDirectoryW : DeleteFileW;
        const fs::path name = systemPath(path);
        if (!win32::retryWhileBusy([&] { return removeIt(name.c_str()); })) failOn(path, "removed");
    }

    void makeFolder(const fs::path& path) override {
        if (CreateDirectoryW(systemPath(path).c_str(), nullptr)) return;
        const DWORD error = GetLastError();
        if (isFolder(path)) return;
        SetLastError(error);
        failOn(path, "created");
    }

    /// Renames are written through, so a file system that cannot flush a folder loses nothing.
    void flushFolder(const fs::path& path) override {
        if (const win32::Handle folder = win32::open(path, FILE_ADD_FILE)) FlushFileBuffers(folder.get());
    }
};

}  // namespace

std::optional<FileStamp> stampOf(const fs::path& path) {
    const win32::Handle file = win32::open(path, FILE_READ_ATTRIBUTES);
    return file ? std::optional(stampFrom(file.get())) : std::nullopt;
}

InputFile::InputFile(const fs::path& path) {
    win32::Handle file(nullptr, CloseHandle);
    if (!win32::retryWhileBusy([&] { return (file = win32::open(path, GENERIC_READ)) != nullptr; }))
        fail("cannot be opened: {}", win32::lastCause());
    if (isFolder(path)) fail("expected a file, but this is a folder");
    stamp_ = stampFrom(file.get());
    handle_ = reinterpret_cast<intptr_t>(file.release());
}

InputFile::~InputFile() {
    CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

void InputFile::fill(uint64_t at, std::span<uint8_t> out) const {
    for (DWORD count = 0; !out.empty(); out = out.subspan(count), at += count) {
        OVERLAPPED position = positionAt(at);
        const bool succeeded =
            ReadFile(reinterpret_cast<HANDLE>(handle_), out.data(),
                     static_cast<DWORD>(std::min(out.size(), kLargestTransfer)), &count, &position) != 0;
        if (!succeeded && GetLastError() != ERROR_HANDLE_EOF) fail("cannot be read: {}", win32::lastCause());
        if (count == 0) fail("cannot be read: it shrank meanwhile");
    }
}

Disk& Disk::real() {
    static WindowsDisk disk;
    return disk;
}

void requireReplaceable(const fs::path& path) {
    const DWORD attributes = GetFileAttributesW(systemPath(path).c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES) return;
    if ((attributes & FILE_ATTRIBUTE_READONLY) != 0)
        failWith(Remedy::WriteElsewhere, "it is read-only. Untick Read-only in its Properties");
    // Windows replaces no file that anyone has open, and only an open that shares nothing finds that out.
    if (win32::retryWhileBusy([&] { return win32::open(path, DELETE, OPEN_EXISTING, 0) != nullptr; })) return;
    if (GetLastError() == ERROR_SHARING_VIOLATION)
        fail("it is locked by another program. Close the game or that program, and try again");
    failWith(Remedy::WriteElsewhere, "it cannot be replaced: {}. Move the game to a folder of your own",
             win32::lastCause());
}

std::vector<FolderEntry> listFolder(const fs::path& folder) {
    WIN32_FIND_DATAW found{};
    const HANDLE first = FindFirstFileW(systemPath(folder / "*").c_str(), &found);
    // An empty drive has not even a dot.
    if (first == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_NOT_FOUND) return {};
    if (first == INVALID_HANDLE_VALUE) failOn(folder, "listed");
    const std::unique_ptr<void, decltype(&FindClose)> search(first, FindClose);
    std::vector<FolderEntry> entries;
    do {
        FolderEntry entry{win32::narrow(found.cFileName)};
        entry.type = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FolderEntry::Type::Folder
                                                                              : FolderEntry::Type::File;
        // Links and junctions, but not the placeholders of cloud storage.
        entry.isLink = (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
                       IsReparseTagNameSurrogate(found.dwReserved0);
        if (entry.name != "." && entry.name != "..") entries.push_back(std::move(entry));
    } while (FindNextFileW(first, &found));
    if (GetLastError() != ERROR_NO_MORE_FILES) failOn(folder, "listed");
    return entries;
}

// Windows cannot lock a folder without getting in other programs' way, so all ships of one machine take turns.
FolderLock::FolderLock(const fs::path& /*folder*/, const std::function<void()>& beforeWaiting) {
    const auto create = [] {
        return win32::Handle(CreateMutexW(nullptr, FALSE, L"Global\\lupatch-ship"), CloseHandle);
    };
    win32::Handle mutex = create();
    for (; !mutex; mutex = create()) {
        // Another user's lupatch has it, and it is gone once that is done.
        if (GetLastError() != ERROR_ACCESS_DENIED) fail("the game cannot be locked: {}", win32::lastCause());
        beforeWaiting();
        Sleep(100);
    }
    if (WaitForSingleObject(mutex.get(), 0) == WAIT_TIMEOUT) {
        beforeWaiting();
        WaitForSingleObject(mutex.get(), INFINITE);
    }
    handles_.push_back(reinterpret_cast<intptr_t>(mutex.release()));
}

FolderLock::~FolderLock() {
    const win32::Handle mutex(reinterpret_cast<HANDLE>(handles_[0]), CloseHandle);
    ReleaseMutex(mutex.get());
}

}  // namespace lupatch

#endif
