// Zip archives. libzip reads them and makes new ones. `splice.h` changes an existing one, and `directory.h` finds one
// within its file; each says why libzip cannot.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "zip/directory.h"

struct zip;

namespace lupatch::archive {

bool startsLikeArchive(ByteView start);

class Archive {
public:
    struct Entry {
        std::string name;
        uint64_t size = 0;
        uint64_t storedSize = 0;
        uint32_t checksum = 0;

        bool operator==(const Entry&) const = default;
    };

    /// Refuses too many entries, and names that lead out of the archive's folder.
    explicit Archive(Bytes bytes);
    /// Reads only what is asked for, so the file can be of any size. It must outlive the archive.
    explicit Archive(const ByteSource& file);
    /// libzip reads through a reference to the file, so that must stay where it is.
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;

    const std::vector<Entry>& entries() const { return entries_; }
    /// Refuses an entry past `limit`, or one that does not have its stated size and checksum.
    Bytes read(size_t index, uint64_t limit) const;
    /// Up to `count` bytes from the start of an entry. None if it cannot be unpacked.
    Bytes peek(size_t index, size_t count) const;
    /// The entry's data as it lies in the file, still compressed or encrypted.
    Bytes storedBytes(size_t index) const;
    /// The file with new content for some entries. All else keeps its bytes, a program in front of the zip too.
    Bytes with(const std::map<uint32_t, Bytes>& replacements) const;

private:
    void open();

    Bytes bytes_;
    MemorySource memory_{bytes_};
    const ByteSource& file_;
    DirectoryEnd end_;
    std::vector<DirectoryEntry> directory_;
    std::shared_ptr<zip> archive_;
    std::vector<Entry> entries_;
};

/// The same files always give the same bytes.
Bytes buildArchive(const std::map<std::string, Bytes>& files);

}  // namespace lupatch::archive
