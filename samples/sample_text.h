// The words of the sample games.
#pragma once

#include "sample_games.h"

namespace lupatch::samples {

/// Each gives the language files of one game, in English, French and German.
Files naughtyBearText();
Files panicInParadiseText();

}  // namespace lupatch::samples
