// The sample games' pictures, mesh and movie, which are all drawn here.
#pragma once

#include "lu/build.h"

namespace lupatch::samples {

/// The records that the container of that name has, if any.
std::vector<lu::NewRecord> artOf(std::string_view container, bool isSequel);

}  // namespace lupatch::samples
