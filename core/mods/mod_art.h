// The files of a mod that are no text: `textures/`, `records/` and `files/`. They have the same names in a source
// folder and in a .lumod.
#pragma once

#include <functional>

#include "mods/mod.h"

namespace lupatch {

/// Whether the file is one for `addArtFile`. Both take its path from the mod's top folder.
bool isArtFile(std::string_view path);
/// Adds it to the mod's assets or files. Raises an Error if its name or the start of its content is not as it must be.
void addArtFile(const std::string& path, Bytes content, std::vector<std::string> only, Mod& mod);

/// Raises an Error that names the file unless each added container is sound, and no two files mean the same thing. It
/// decodes the containers, so it is for a mod that has just been handed over.
void requireSoundArt(const Mod& mod);

/// A path for it that the mod does not have yet.
std::string pathForAsset(const Mod& mod, const ModAsset& asset);
/// All of its assets and files, by their paths.
std::map<std::string, Blob> artFilesOf(const Mod& mod);

}  // namespace lupatch
