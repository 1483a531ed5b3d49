#pragma once

#include "score/check.h"
#include "score/profile_score.h"

namespace lupatch::score {

/// A warning for each Kano unlock that asks for more than the best possible profile has.
std::vector<Finding> findUnreachable(const kano::Rules& rules, const Reading& reading);

}  // namespace lupatch::score
