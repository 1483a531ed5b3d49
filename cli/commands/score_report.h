// Prints what the score engine found, as text or as JSON.
#pragma once

#include "command.h"
#include "platform/document.h"
#include "score/campaign.h"
#include "score/fit.h"

namespace lupatch::cli {

/// "5 (original: 4)", or only the first where they are the same.
std::string withOriginal(const std::string& now, const std::string& original);
/// A whole amount is written without ".0".
Json figureJson(double amount);
Json seenJson(const std::vector<score::SeenTotal>& totals);
void printSeen(Console& console, const std::vector<score::SeenTotal>& totals);

void reportCampaign(Call& call, const score::Campaign& campaign, const std::string& assumptions);
void reportFit(Call& call, const score::Fit& fit, const std::string& assumptions);

void reportPlay(Call& call, const score::PlayRun& run, const std::vector<score::StepResult>& steps,
                const score::PlayOptions& options);

/// Each award at each step of the ladder.
void reportAwards(Call& call, const score::PlayRun& run, const score::Reading& reading,
                  const score::Assumptions& assumptions);

/// Scores the profile that the call names by Kano's rules, and prints the result.
void scoreProfile(Call& call, const score::Reading& reading);

}  // namespace lupatch::cli
