// A mod as a folder of text files, fit for git and for writing by hand.
#pragma once

#include "mods/mod.h"
#include "platform/paths.h"

namespace lupatch {

Mod readModSource(const fs::path& folder);

/// The folder must be new, or hold nothing but hidden files such as `.git`.
void writeModSource(const fs::path& folder, const Mod& mod);

}  // namespace lupatch
