// How a finding is shown, wherever that is.
#pragma once

#include "score/check.h"
#include "widgets/theme.h"

namespace lupatch::gui {

/// From the gravest down.
enum class Gravity : uint8_t { Hang, Error, Warning };

Gravity gravityOf(const score::Finding& finding);
ImVec4 colourOf(Gravity gravity);
/// With a word in front, for those who cannot tell the colours.
std::string labelled(Gravity gravity, const std::string& text);
void drawFinding(const score::Finding& finding);

}  // namespace lupatch::gui
