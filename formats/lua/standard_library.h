#pragma once

#include <set>
#include <string>
#include <utility>

namespace lupatch::lua {

/// What Lua's own libraries define, as the Lua library itself lists it. Each is a table's name and a field of it, or an
/// empty name and a global. The methods of files are fields of `FILE*`.
const std::set<std::pair<std::string, std::string>>& standardNames();

}  // namespace lupatch::lua
