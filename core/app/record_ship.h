#pragma once

#include "app/plan.h"

namespace lupatch {

/// Enters a plan, whose files are staged as `swaps`, into the history. Returns the versions of other programs that are
/// newly kept.
std::vector<KeptVersion> recordPlan(const HistoryView& view, History& history, const Plan& plan,
                                    const std::vector<Swap>& swaps);

}  // namespace lupatch
