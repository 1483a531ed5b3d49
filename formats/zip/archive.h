// Zip archives in memory. libzip reads them and makes new ones; `splice.h` changes an existing one.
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
    /// libzip borrows the bytes, so they must stay where they are.
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;

    const std::vector<Entry>& entries() const { return entries_; }
    /// Refuses an entry past `limit`, or one that does not have its stated size and checksum.
    Bytes read(size_t index, uint64_t limit) const;
    /// The entry's data as it lies in the file.
    ByteView storedBytes(size_t index) const;
    /// The file with new content for some entries. All else keeps its bytes, a program in front of the zip too.
    Bytes with(const std::map<uint32_t, Bytes>& replacements) const;

private:
    Bytes bytes_;
    DirectoryEnd end_;
    std::vector<DirectoryEntry> directory_;
    std::shared_ptr<zip> archive_;
    std::vector<Entry> entries_;
};

/// The same files always give the same bytes.
Bytes buildArchive(const std::map<std::string, Bytes>& files);

}  // namespace lupatch::archive
