// The header of a .lu container: which records it has, and where the segments of its image are stored.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/stream.h"

namespace lupatch::lu {

constexpr uint32_t kNowhere = 0xFFFFFFFF;
constexpr uint32_t kScriptType = 0x04B00000;
constexpr uint32_t kScriptFlags = 0x04F000EF;
constexpr uint8_t kGapByte = 0xBF;

enum class Format { X36, Ps3, Luh };

std::string_view formatName(Format format);

struct Record {
    uint32_t hash = 0;
    uint32_t type = 0;
    uint32_t size = 0;
    uint32_t offset = 0;
    uint32_t flags = 0;

    bool isExternal() const { return offset == kNowhere || (flags & 0x100) != 0; }
    bool hasBytes() const { return !isExternal() && size != 0; }
    uint64_t end() const { return uint64_t{offset} + size; }
    uint64_t alignment() const { return uint64_t{1} << std::min(flags >> 24, 31U); }
};

struct NewRecord {
    uint32_t hash = 0;
    uint32_t type = 0;
    uint32_t flags = kScriptFlags;
    Bytes bytes;
};

/// Records that come and go.
struct RecordListEdits {
    /// They go behind the last record, both in the table and in the image.
    std::vector<NewRecord> added;
    /// By index.
    std::set<uint32_t> removed;

    bool empty() const { return added.empty() && removed.empty(); }
};

struct Segment {
    uint64_t fileOffset = 0;
    uint32_t storedSize = 0;
    uint32_t plainSize = 0;

    bool isStoredAsIs() const { return storedSize == plainSize; }
};

struct Container {
    Format format = Format::X36;
    /// False where the data is the plain image. It is then cut into segments only to bound memory.
    bool compressed = true;
    uint32_t imageSize = 0;
    uint32_t window = 0;
    std::vector<Record> records;
    std::vector<Segment> segments;
    std::vector<std::string> dependencies;

    /// Every byte before the data, and where the fields that a rewrite changes are in it.
    Bytes head;
    size_t recordTableAt = 0;
    size_t poolAt = 0;
    size_t segmentSizesAt = 0;

    uint64_t dataEnd() const {
        return segments.empty() ? head.size() : segments.back().fileOffset + segments.back().storedSize;
    }
};

bool startsLikeContainer(ByteView start);

/// Reads the header only.
Container readContainer(const ByteSource& file);

/// The container with a longer or shorter record table. It is only fit for `rewriteHead`, which places the records.
Container withRecordList(Container container, const RecordListEdits& edits);

/// The container's header with other record places and segment sizes. All else keeps its bytes.
Bytes rewriteHead(const Container& container, const std::vector<Record>& records, uint32_t imageSize,
                  const std::vector<uint32_t>& storedSizes);

}  // namespace lupatch::lu
