// Where a zip's parts and numbers lie in its file, by the layout of PKWARE's APPNOTE.TXT. This does three jobs that
// libzip cannot:
// - Finding a zip after a program that its offsets do not count, as in a game that LÖVE has packaged.
// - Refusing too many entries early. libzip loads the whole directory before it says how many there are.
// - Telling where each number is, which `splice.h` needs.
#pragma once

#include <optional>

#include "base/stream.h"

namespace lupatch::archive {

/// A little-endian number in the file.
struct Field {
    uint64_t at = 0;
    size_t width = 0;
    uint64_t value = 0;
};

/// The records at the end of a zip, which lead to its directory.
struct DirectoryEnd {
    /// What to add to each offset in the zip: the size of a program in front, unless the offsets count it already.
    uint64_t base = 0;
    uint64_t directoryAt = 0;
    uint64_t entryCount = 0;
    /// Where the zip's comment ends. A program's signature may follow.
    uint64_t endsAt = 0;
    /// The offsets in these records.
    std::vector<Field> offsets;
};

/// An entry states these in the directory, and again before its data or after it.
struct Description {
    Field checksum;
    Field storedSize;
    Field size;
};

struct DirectoryEntry {
    Field method;
    Description description;
    /// Leads to the header before the entry's data.
    Field offset;
};

/// What surrounds an entry's data.
struct LocalEntry {
    Field method;
    uint64_t dataAt = 0;
    Description header;
    bool isZip64 = false;
    /// A writer that cannot go back leaves zeros in the header, and puts a "data descriptor" after the data.
    bool hasDescriptor = false;
};

/// Reads only the end of the file. None where no zip ends there; an Error where it has too many entries.
std::optional<DirectoryEnd> findDirectoryEnd(const ByteSource& file);

std::vector<DirectoryEntry> readDirectory(const ByteSource& file, const DirectoryEnd& end);

LocalEntry readLocalEntry(const ByteSource& file, const DirectoryEnd& end, const DirectoryEntry& entry);

Description readDescriptor(const ByteSource& file, const DirectoryEntry& entry, const LocalEntry& local);

}  // namespace lupatch::archive
