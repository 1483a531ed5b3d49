// How the effects of a plan are printed, as text and as JSON.
#pragma once

#include "app/effects.h"
#include "commands/common.h"

namespace lupatch::cli {

constexpr Parameter kVerbose{"--verbose", "List each change and warning, also where they do not fit a screen"};

/// `changes`, `added`, `removed`, `code` and `findings`.
Json effectsJson(const Effects& effects);

/// Whole if it fits a screen or the call has --verbose, and otherwise summarised by script and table.
void printEffects(Call& call, const Effects& effects);
void warnOfFindings(Call& call, const Effects& effects);

void printValues(Console& console, const std::vector<Change>& values);
void printDiff(Console& console, std::string_view heading, std::string_view diff);

}  // namespace lupatch::cli
