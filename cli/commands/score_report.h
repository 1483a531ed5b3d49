// Prints what the score engine found, as text or as JSON.
#pragma once

#include "command.h"
#include "score/play_run.h"
#include "score/profile_score.h"

namespace lupatch::cli {

void reportPlay(Call& call, const score::PlayRun& run, const std::vector<score::StepResult>& steps,
                const score::PlayOptions& options);

/// Each award at each step of the ladder.
void reportAwards(Call& call, const score::PlayRun& run, const score::Reading& reading,
                  const score::Assumptions& assumptions);

void reportProfile(Call& call, const score::ProfileScore& now, const score::ProfileScore& original);

}  // namespace lupatch::cli
