// One play against every level, and what a mod does to the pace of the whole game.
#pragma once

#include "score/play_run.h"

namespace lupatch::score {

/// A play is begun again only while it has taken fewer steps than this.
constexpr uint64_t kCampaignSteps = 100'000;

/// A gate, bridge or medal. A step is absent if it was not reached.
struct CampaignGoal {
    /// It points into the game that was scored.
    Cell cell;
    double needs = 0;
    std::optional<double> originalNeeds;
    std::optional<uint64_t> step;
    std::optional<uint64_t> originalStep;
};

struct CampaignLevel {
    std::string name;
    std::vector<CampaignGoal> goals;
    bool hasMedals = false;
    /// How many times as fast it has become: the geometric mean over the goals that both versions reach.
    std::optional<double> pace;
};

struct Campaign {
    std::vector<CampaignLevel> levels;
    /// The sets of medals that the scripts link to no level.
    std::vector<CampaignLevel> otherMedals;
    uint64_t stepsOfPlay = 0;
    /// As in CampaignLevel, over all goals.
    std::optional<double> pace;
    /// The levels whose pace is a quarter or more away from the game's, the furthest first.
    std::vector<CampaignLevel> standouts;
    /// The goals that only the original reaches, and those that neither version does.
    std::vector<std::string> lost;
    std::vector<std::string> neverReached;

    /// True if the copies of a value differ, so that even the original's results depend on which one counted.
    bool choseCopies = false;

    /// In sentences.
    std::vector<std::string> summary() const;
};

/// Such as "1.25 times slower".
std::string paceText(double pace);

/// Each level starts from nothing. The total, the bar and the count of steps go on through the repeats of the play.
/// `run` gives the rules and assumptions, and must not have been played.
Campaign scoreCampaign(PlayRun& run, const ForEachStep& forEachStep);

/// Gives the same result more quickly, for a campaign of the same game, play and assumptions under other edits.
void rescoreCampaign(Campaign& campaign, PlayRun& run, const ForEachStep& forEachStep);

}  // namespace lupatch::score
