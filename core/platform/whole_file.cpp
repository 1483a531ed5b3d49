#include "platform/whole_file.h"

#include <array>
#include <fstream>
#include <iostream>
#include <random>

#include "base/encoding.h"

namespace lupatch {

std::optional<uint64_t> Disk::freeSpace(const fs::path& folder) {
    std::error_code error;
    const fs::space_info space = fs::space(systemPath(folder) / "", error);
    // Some network drives report a size of nothing.
    return error || space.capacity == 0 ? std::nullopt : std::optional<uint64_t>(space.available);
}

std::string inputName(const fs::path& path) {
    return path == "-" ? "standard input" : pathText(path);
}

void readInPieces(const fs::path& path, uint64_t limit, const std::function<void(ByteView)>& take) {
    within(inputName(path), [&] {
        std::ifstream file;
        if (path != "-") {
            const std::optional<FileStamp> stamp = stampOf(path);
            if (!stamp) fail("there is no such file");
            if (isFolder(path)) fail("expected a file, but this is a folder");
            limits::require(stamp->size, limit, "its size");
            file.open(systemPath(path), std::ios::binary);
            if (!file) fail("cannot be opened; check its permissions");
        }
        std::istream& in = path == "-" ? std::cin : file;
        uint64_t total = 0;
        std::array<char, 1 << 16> buffer{};
        while (in.read(buffer.data(), buffer.size()) || in.gcount() > 0) {
            limits::require(total += in.gcount(), limit, "its size");
            take(asBytes({buffer.data(), static_cast<size_t>(in.gcount())}));
        }
        if (in.bad()) fail("cannot be read");
    });
}

Bytes readFile(const fs::path& path, uint64_t limit) {
    Bytes bytes;
    readInPieces(path, limit, [&](ByteView piece) {
        // Growing step by step would hold a large file nearly twice.
        if (bytes.empty() && path != "-") bytes.reserve(std::min(limit, stampOf(path).value_or(FileStamp()).size));
        append(bytes, piece);
    });
    return bytes;
}

std::string readTextFile(const fs::path& path, uint64_t limit) {
    const Bytes bytes = readFile(path, limit);
    return within(inputName(path), [&] { return decodeText(bytes); });
}

void makeFolders(const fs::path& folder, Disk& disk) {
    if (folder.empty() || isFolder(folder)) return;
    if (folder.parent_path() != folder) makeFolders(folder.parent_path(), disk);
    disk.makeFolder(folder);
}

void writeFile(const fs::path& path, ByteView bytes, Disk& disk) {
    const fs::path target = fullPath(path);
    if (pathExists(target) && !isPlainFile(target)) fail("{}: expected the name of a file to write", pathText(path));
    within(pathText(path), [&] { requireReplaceable(target); });
    makeFolders(target.parent_path(), disk);
    const fs::path draft = target.parent_path() / fmt::format(".lupatch-{:08x}.tmp", std::random_device()());
    try {
        {
            const auto file = disk.create(draft, target);
            file->write(bytes);
            file->flush();
        }
        disk.rename(draft, target);
    } catch (const Error&) {
        if (pathExists(draft)) Disk::real().remove(draft);
        throw;
    }
}

void writeScratchFile(const fs::path& path, ByteView bytes) {
    makeFolders(path.parent_path());
    Disk::real().create(path, {})->write(bytes);
}

void makeEmptyFolder(const fs::path& folder) {
    if (isFolder(folder) && !listFolder(folder).empty()) {
        fail("{}: the folder is not empty, and nothing in it will be overwritten. Name a new folder", pathText(folder));
    }
    makeFolders(folder);
}

}  // namespace lupatch
