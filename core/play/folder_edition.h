// Tells the two games apart without loading either.
#pragma once

#include "platform/paths.h"

namespace lupatch {

/// `nb1` or `pip`. Empty if no container below the folder has a script that can be read.
std::string editionOfFolder(const fs::path& folder);

}  // namespace lupatch
