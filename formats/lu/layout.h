// Where records go when some of them change. docs/reference/formats.md gives the rules.
#pragma once

#include <map>

#include "lu/container.h"

namespace lupatch::lu {

/// New bytes for records, by index.
using Replacements = std::map<uint32_t, Bytes>;

/// A stretch of the new image.
struct Piece {
    enum class From { OldImage, Replacement, Gap };

    From from = From::Gap;
    uint64_t at = 0;
    uint64_t size = 0;
    uint64_t oldAt = 0;
    ByteView bytes;
};

struct Layout {
    std::vector<Record> records;
    /// In order and without holes. They point into the replacements and the added records.
    std::vector<Piece> pieces;
    uint64_t imageSize = 0;
};

Layout layOut(const Container& container, const Replacements& replacements, const RecordListEdits& list = {});

/// Each way in which the container breaks the layout rules. Decodes every segment.
std::vector<std::string> findLayoutFaults(const ByteSource& file, const Container& container);

}  // namespace lupatch::lu
