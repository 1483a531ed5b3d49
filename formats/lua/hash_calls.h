#pragma once

#include <string>
#include <string_view>

namespace lupatch::lua {

/// The source with each `HASH("name")` replaced by that name's hash, since the games have no such function. Lines keep
/// their numbers. Strings, comments, fields and methods stay, and so do calls of a HASH that the script itself defines.
std::string expandHashCalls(std::string_view source);

}  // namespace lupatch::lua
