#pragma once

#include <string>
#include <string_view>

namespace lupatch::lua {

/// The bytes that a string token of Lua 5.1 stands for, in any kind of quotes or long brackets.
std::string stringValue(std::string_view token);

/// A token for these bytes that fits on one line.
std::string oneLineString(std::string_view value, char quote = '"');

}  // namespace lupatch::lua
