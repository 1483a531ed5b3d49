// Kano's rules on the engine's parts: XP from awards, a level from a ladder, and unlocks.
#pragma once

#include "kano/profile.h"
#include "kano/rules.h"
#include "score/parts.h"
#include "score/reading.h"

namespace lupatch::kano {

/// Reads the rule files. `Game::kanoRules()` does that only once.
Rules readRules(const Game& game);

score::Ladder levelLadder(const Rules& rules, const score::Reading& reading);

/// What a target asks for, with -1 turned into the app's top level; none where it has none.
std::optional<double> neededFor(const Target& target, const Rules& rules, const score::Reading& reading);

struct ProfileScore {
    int64_t xp = 0;
    /// Before the sum is truncated.
    std::map<std::string, double> xpByApp;
    /// 0 below the first level.
    int level = 0;
    double levelStart = 0;
    std::optional<double> nextLevelAt;
    std::vector<score::Unlock> unlocks;

    /// From 0 to 1; 1 at the top level.
    double progress() const;
    std::vector<std::string> unlocked() const;
};

ProfileScore scoreProfile(const Rules& rules, const score::Reading& reading, const Profile& profile);

}  // namespace lupatch::kano
