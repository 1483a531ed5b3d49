// Plain Lua that runs before or after a script's own code. It becomes a hunk that names nothing of the script, and so
// fits any. The code is the body of a function that is called at once. That gives it its own locals and its own
// `return`, and unlike `do ... end` it is still to be seen in bytecode.
#pragma once

#include "patch/fit.h"

namespace lupatch::patch {

/// One patch of all of them, in their order. `before` and `after` must be valid Lua.
std::string joinCode(std::span<const std::string_view> before, std::span<const std::string_view> patches,
                     std::span<const std::string_view> after);

/// Whether these are all such calls. Mods bring them and take them away, so they are no neighbours to go by.
bool areAllPlainCode(const Tree& tree, std::span<const NodeId> statements);
bool holdsPlainCode(const std::vector<WrittenLine>& lines);

/// Moves the code that is to run first behind that which earlier patches have put in front of `original`.
void keepPlainCodeInOrder(std::vector<Fit>& fits, const Script& script, std::string_view original);

}  // namespace lupatch::patch
