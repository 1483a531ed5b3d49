#pragma once

#include "patch/fit.h"

namespace lupatch::patch {

/// Such as "in function Bear.Run".
std::string whereListIs(const Script& script, NodeId list);

/// A hunk for people: the function or table that it is in, the script's lines that it removes, and `lines`, which are
/// all or some of its own. It says as much as is known of a hunk that does not fit. Each line has its line end.
std::string hunkAsLua(const Script& script, const Fit& fit, std::span<const WrittenLine> lines);

}  // namespace lupatch::patch
