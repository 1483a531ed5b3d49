// The parts of scoring that remember something about a game: its fitted assumptions, and what balancing did to it.
#pragma once

#include "app/workspace.h"
#include "score/balance.h"
#include "score/fit.h"

namespace lupatch {

/// The title of a ship that only balances. By it, the next balancing tells those changes from the user's own.
constexpr std::string_view kBalanceTitle = "balance";

/// The defaults, with the gain and decay that were kept for this game, if any were.
score::Assumptions assumptionsFor(const Scope& scope);
/// Keeps the best pair in the user's configuration folder. Refuses a fit that settles nothing.
void keepFit(const Scope& scope, const score::Fit& fit);
/// Returns whether there was one.
bool forgetFit(const Scope& scope);

/// As score::balance, with the thresholds' past taken from the history. `game` may have pending code.
score::Balanced proposeBalance(const Workspace& workspace, const Game& game, const Edits& edits,
                               const FileFilter& prefer, const score::PlayOptions& options,
                               const score::ForEachStep& forEachStep);
/// For proposals that become pending edits, and so will not be shipped under kBalanceTitle.
void rememberProposals(const Workspace& workspace, const score::Balanced& balanced);

}  // namespace lupatch
