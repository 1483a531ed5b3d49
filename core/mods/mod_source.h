// A mod as a folder of text files, fit for git and for writing by hand.
#pragma once

#include "mods/mod.h"
#include "mods/mod_folder.h"
#include "platform/paths.h"

namespace lupatch {

constexpr const char* kSourceManifest = "mod.toml";

/// `top` is the path to the mod's own files: empty, or ending in a slash.
Mod readModSource(ModFolder& folder, const std::string& top);

/// The folder must be new, or hold nothing but hidden files such as `.git`.
void writeModSource(const fs::path& folder, const Mod& mod);

}  // namespace lupatch
