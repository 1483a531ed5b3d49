// Mods as files: a .lumod of any version, a source folder, or a .srpatch.
#pragma once

#include "base/bytes.h"
#include "mods/mod.h"
#include "platform/document.h"
#include "platform/paths.h"

namespace lupatch {

/// The same mod always gives the same bytes: a .lumod, or Seam Ripper's patch if it came as one.
Bytes modBytes(const Mod& mod);
/// A .lumod or a .srpatch, told apart by content. `fallbackName` is for a .srpatch that has none.
Mod parseMod(Bytes bytes, std::string_view fallbackName = {});

/// Any of those, or a zip or a folder that has one inside.
Mod readMod(const fs::path& path);
/// Replaces only a file that is a mod.
void writeMod(const fs::path& path, const Mod& mod);

/// What lets a value be found in another edition. A .lumod and a source folder store it alike.
void putWhereabouts(Json& object, const ModValue& value);
void readWhereabouts(const Json& object, ModValue& value);

/// Where a patch lies in a .lumod or a source folder. The second and later ones for a script get a number.
std::vector<std::string> patchFileNames(const Mod& mod);

}  // namespace lupatch
