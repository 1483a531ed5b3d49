// A container as a folder of files. docs/reference/formats.md describes the folder.
#pragma once

#include "base/hash.h"
#include "lu/layout.h"
#include "platform/file.h"

namespace lupatch {

/// Returns the files that hold records, relative to `folder`.
std::vector<std::string> unpackContainer(const fs::path& container, const fs::path& folder);

/// What has become of a folder that `unpackContainer` wrote.
struct UnpackedFolder {
    /// The container as it was unpacked.
    fs::path stored;
    Digest storedDigest;
    /// The new content of each file that differs, by its record: a script's payload, or all of another record.
    std::map<uint32_t, Bytes> edited;
    std::vector<std::string> editedFiles;
};

/// Raises an Error for an edited script that would not load.
UnpackedFolder readUnpackedFolder(const fs::path& folder);

}  // namespace lupatch
