// `HASH("name")` in the written code of a patch. See lua/hash_calls.h.
#pragma once

#include "lua/hash_calls.h"

namespace lupatch::patch {

/// The patch with each call replaced, unless `source`, the script that it is for, has a HASH of its own.
std::string expandHashCalls(std::string_view patch, std::string_view source, lua::HashForm form);
std::string restoreHashCalls(std::string_view patch);
std::vector<std::string> hashedNamesIn(std::string_view patch);

}  // namespace lupatch::patch
