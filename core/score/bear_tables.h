// The rules that only the game's tables show: which medals belong to which level, and the everyday score events.
#pragma once

#include "score/bear_rules.h"

namespace lupatch::score {

struct Level {
    std::string name;
    /// Its gates and bridges.
    std::vector<Cell> gates;
    /// From bronze up. Empty where the scripts do not show which medals are this level's.
    std::vector<Cell> medals;
};

/// A row of the `event` table.
struct ScoreEvent {
    /// As a play names it: `event.destroy_bbq`.
    std::string name;
    std::vector<std::string> aliases;
    Cell points;

    /// False where the script computes the points, or takes them from a global.
    bool hasNumber() const { return points.type() == DatumType::Number; }
};

/// Get it from `BearRules::tables()`.
class BearTables {
public:
    BearTables(const Game& game, const BearRules& rules);

    /// In a game whose scripts name no level at all, each set of medals stands for the level that it belongs to.
    const std::vector<Level>& levels() const { return levels_; }
    /// By any of its spellings. The Error suggests near names.
    const Level& level(std::string_view typed) const;
    /// The sets of medals that the scripts link to no level.
    const std::vector<CellSet>& otherMedals() const { return otherMedals_; }

    const std::vector<ScoreEvent>& events() const { return events_; }
    /// Null if there is none of that name.
    const ScoreEvent* findEvent(std::string_view name) const;
    /// Says which argument of an event's definition is taken for its points.
    std::string eventAssumption() const;

private:
    void readEvents(const Table& table);
    std::string spelling(std::string_view level) const;

    const Game* game_;
    std::vector<Level> levels_;
    std::vector<CellSet> otherMedals_;
    std::vector<ScoreEvent> events_;
};

}  // namespace lupatch::score
