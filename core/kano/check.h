#pragma once

#include "score/check.h"
#include "score/reading.h"

namespace lupatch::kano {

/// Finds levels that are out of order, and unlocks that ask for more than the best possible profile has.
std::vector<score::Finding> check(const score::Reading& reading);

}  // namespace lupatch::kano
