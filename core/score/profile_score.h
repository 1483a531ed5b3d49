// Kano's rules on the engine's parts: XP from awards, a level from a ladder, and unlocks.
#pragma once

#include "kano/rules.h"
#include "score/parts.h"
#include "score/profile.h"
#include "score/reading.h"

namespace lupatch::score {

kano::Rules readKanoRules(const Game& game);

Ladder levelLadder(const kano::Rules& rules, const Reading& reading);

/// What a target asks for, with -1 turned into the app's top level; none where it has none.
std::optional<double> neededFor(const kano::Target& target, const kano::Rules& rules, const Reading& reading);

struct ProfileScore {
    int64_t xp = 0;
    /// Before the sum is truncated.
    std::map<std::string, double> xpByApp;
    /// 0 below the first level.
    int level = 0;
    double levelStart = 0;
    std::optional<double> nextLevelAt;
    std::vector<Unlock> unlocks;

    /// From 0 to 1; 1 at the top level.
    double progress() const;
    std::vector<std::string> unlocked() const;
};

ProfileScore scoreProfile(const kano::Rules& rules, const Reading& reading, const Profile& profile);

}  // namespace lupatch::score
