#pragma once

#include <map>

#include "base/bytes.h"
#include "zip/directory.h"

namespace lupatch::archive {

/// The file with new content for some entries, by their index. Only their data, the fields that describe it, and the
/// offsets of what lies behind it change. Each entry stays stored or compressed as it was.
Bytes spliceEntries(const ByteSource& file, const DirectoryEnd& end, const std::vector<DirectoryEntry>& entries,
                    const std::map<uint32_t, ByteView>& replacements);

}  // namespace lupatch::archive
