// Small games in the real formats, built from the scripts in this folder. They hold no byte of the retail games.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "platform/paths.h"

namespace lupatch::samples {

/// By relative name.
using Files = std::map<std::string, Bytes>;

Files naughtyBear();
Files panicInParadise();
Files kanoRules();

/// Stripped, and with its constants shared as the game's compiler does.
Bytes compileLikeRetail(std::string_view source);

/// Refuses to replace a file that has other bytes. Returns the names.
std::vector<std::string> write(const Files& files, const fs::path& folder);

}  // namespace lupatch::samples
