// Seam Ripper's .srpatch, in both of its versions.
#pragma once

#include "mods/mod.h"
#include "mods/mod_archive.h"

namespace lupatch {

bool isSeamRipperManifest(std::string_view manifest);
Mod parseSeamRipperPatch(std::string_view manifest, ModArchive& zip, std::string_view fallbackName);

/// The script's text with the hunks applied. Raises an Error that shows the first hunk which has no certain place.
std::string applyLineEdit(std::string_view script, const LineEdit& edit);

}  // namespace lupatch
