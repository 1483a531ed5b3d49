#pragma once

#include "checks/known_name.h"

namespace lupatch::checks {

/// How a call's arguments are unlike those of every call in the game, in words that follow the function's name. Empty
/// if they are not.
std::string unusualArguments(KnownNames& known, const Mention& call);

}  // namespace lupatch::checks
