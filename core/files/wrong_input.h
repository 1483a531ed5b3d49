// Says what a file is, where it is something that people take for the game's files.
#pragma once

#include "platform/scope.h"

namespace lupatch {

/// The start of the name of a hidden folder in which an image is being extracted.
constexpr std::string_view kExtractionPrefix = ".lupatch-extract";
/// The one that is used inside a folder that was there already, and its name once it has all the files.
constexpr std::string_view kExtractingName = ".lupatch-extracting";
constexpr std::string_view kExtractedName = ".lupatch-extracted";

/// Raises an Error that names the file and says what it is, if it is a disc image, a package, or an archive that
/// lupatch does not open. For one that can be extracted, the Error has Remedy::Extract.
void refuseImage(const fs::path& path);

/// Raises an Error if an extraction into this folder is under way, or was killed.
void refuseUnfinishedExtraction(const fs::path& folder);

/// Also knows empty files, programs and zips. None if it is nothing known.
std::optional<std::string> mistakenFor(const ByteSource& file);

/// Raises an Error that starts with `complaint`, and names a file in the folder that the user probably meant. If there
/// is none, it ends with `otherwise`.
[[noreturn]] void failOnFolder(const fs::path& folder, const FolderScan& scan, std::string_view complaint,
                               std::string_view otherwise);

}  // namespace lupatch
