// Finds the code that still uses what a script no longer defines.
#pragma once

#include "checks/known_name.h"

namespace lupatch::checks {

/// `earlier` is a version that a script of the game has had. Each mistake is at one user of a definition or a row.
std::vector<Mistake> checkRemovedNames(KnownNames& known, const SharedValues& earlier, const SharedValues& present,
                                       const Catalog& catalog, const NameOfHash& nameOfHash);

}  // namespace lupatch::checks
