// Looking into a zip that may be far too large to open.
#pragma once

#include "zip/directory.h"

namespace lupatch::archive {

/// Up to `count` bytes from the start of an entry. Fewer or none, if it is damaged, encrypted, or neither stored nor
/// deflated.
Bytes peekAtEntry(const ByteSource& file, const DirectoryEnd& end, const DirectoryEntry& entry, size_t count);

}  // namespace lupatch::archive
