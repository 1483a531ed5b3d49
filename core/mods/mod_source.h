// A mod as a folder of plain files, fit for git and for writing by hand.
#pragma once

#include "mods/mod.h"
#include "mods/mod_folder.h"
#include "platform/paths.h"

namespace lupatch {

constexpr const char* kSourceManifest = "mod.toml";
constexpr const char* kSourceValues = "values.txt";
constexpr const char* kSourcePlaces = "places.json";

/// `top` is the path to the mod's own files: empty, or ending in a slash.
Mod readModSource(ModFolder& folder, const std::string& top, bool mayBeEmpty = false);

/// The folder must be new, or hold nothing but hidden files such as `.git`.
void writeModSource(const fs::path& folder, const Mod& mod);

/// Empty if no value has a place to note. They are in the order in which the values are read back.
std::string placesText(const Mod& mod);
/// What mod.toml says of a value or an asset for some containers, and of code whose file's name does not say all.
std::string manifestEntryOf(const ModValue& value);
std::string manifestEntryOf(const ModPatch& patch, const std::string& file);
std::string manifestEntryOf(const ModAsset& asset);

}  // namespace lupatch
