// A container as a folder of files, and back. docs/formats.md describes the folder.
#pragma once

#include "lu/rewrite.h"
#include "platform/file.h"
#include "platform/parallel.h"

namespace lupatch {

/// Returns the files that hold records, relative to `folder`.
std::vector<std::string> unpackContainer(const fs::path& container, const fs::path& folder);

/// Returns the files that differ from what was unpacked. With none, the container gets the bytes that it had.
std::vector<std::string> packContainer(const fs::path& folder, const fs::path& container, lu::Compression compression,
                                       const Feedback& feedback = {});

}  // namespace lupatch
