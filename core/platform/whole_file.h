// Reading and writing small files in one piece. Errors name the file.
#pragma once

#include "base/limits.h"
#include "platform/file.h"

namespace lupatch {

/// What messages call the file: its path, or "standard input".
std::string inputName(const fs::path& path);

/// Reads pipes too, and standard input for "-".
void readInPieces(const fs::path& path, uint64_t limit, const std::function<void(ByteView)>& take);
Bytes readFile(const fs::path& path, uint64_t limit = limits::kTextFileBytes);

/// As UTF-8, whatever it was saved as.
std::string readTextFile(const fs::path& path, uint64_t limit = limits::kTextFileBytes);

void makeFolders(const fs::path& folder, Disk& disk = Disk::real());

/// The file is afterwards wholly old or wholly new. A link keeps pointing to it.
void writeFile(const fs::path& path, ByteView bytes, Disk& disk = Disk::real());

/// For many small files that can be made again: straight in place and without waiting for the disk.
void writeScratchFile(const fs::path& path, ByteView bytes);

/// Creates the folder, and refuses one that holds anything.
void makeEmptyFolder(const fs::path& folder);

}  // namespace lupatch
