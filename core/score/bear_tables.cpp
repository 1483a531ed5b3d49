#include "score/bear_tables.h"

#include "base/encoding.h"
#include "base/text.h"
#include "game/suggest.h"

namespace lupatch::score {

BearTables::BearTables(const Game& game, const BearRules& rules) : game_(&game) {
    if (const Table* events = game.tables().find("event")) readEvents(*events);
    const auto levelOf = [&](const CellSet& medals) {
        const Cell medal = medals.cells.front().home();
        return medal.isLoose() || game.catalog().spellingsOfLevel(medal.row->name).empty() ? ""
                                                                                           : spelling(medal.row->name);
    };
    std::map<std::string, Level, decltype(&naturalLess)> byName(naturalLess);
    for (const CellSet& set : rules.levels) {
        std::vector<Cell>& gates = byName[spelling(set.name)].gates;
        gates.insert(gates.end(), set.cells.begin(), set.cells.end());
    }
    const bool namesLevels = !byName.empty() || std::ranges::any_of(rules.gradeSets, [&](const CellSet& set) {
        return !levelOf(set).empty();
    });
    for (const CellSet& set : rules.gradeSets) {
        if (const std::string level = levelOf(set); !level.empty()) {
            byName[level].medals = set.cells;
        } else if (namesLevels) {
            otherMedals_.push_back(set);
        } else {
            byName[set.name].medals = set.cells;
        }
    }
    for (const auto& [name, level] : byName) levels_.push_back({name, level.gates, level.medals});
}

void BearTables::readEvents(const Table& table) {
    const auto column = Tables::findColumn(table, "points");
    if (!column) return;
    for (const TableRow& row : table.rows) {
        const Cell points{&table, &row, *column};
        if (points.copies().empty()) continue;
        const std::string name = "event." + row.name;
        std::vector<std::string> aliases = {name + ".points", row.name, points.use().name};
        for (const std::string& alias : row.aliases) aliases.push_back("event." + alias);
        events_.push_back({name, std::move(aliases), points});
    }
}

std::string BearTables::spelling(std::string_view level) const {
    const std::vector<std::string> spellings = game_->catalog().spellingsOfLevel(level);
    return spellings.empty() ? std::string(level) : spellings.front();
}

const Level& BearTables::level(std::string_view typed) const {
    std::string name = lowerCase(trim(typed));
    if (name.ends_with("_rules")) name.erase(name.rfind('_'));
    if (name.starts_with("rules.")) name.erase(0, name.find('.') + 1);
    name = spelling(name);
    std::vector<std::string> names;
    for (const Level& candidate : levels_) {
        if (candidate.name == name) return candidate;
        names.push_back(candidate.name);
    }
    fail("there is no level '{}'.{} This game has: {}", printable(name),
         suggestFrom(name, {names.begin(), names.end()}), names.empty() ? "none" : listSome(names, 12));
}

const ScoreEvent* BearTables::findEvent(std::string_view name) const {
    const auto found = std::ranges::find_if(events_, [&](const ScoreEvent& event) {
        return event.name == name || std::ranges::count(event.aliases, name) != 0;
    });
    return found == events_.end() ? nullptr : &*found;
}

std::string BearTables::eventAssumption() const {
    std::string which = "the argument";
    for (const ScoreEvent& event : events_) {
        const std::string_view last = split(event.points.use().name, '.').back();
        if (last.starts_with("arg") && isAllDigits(last.substr(3))) which = fmt::format("argument {}", last.substr(3));
    }
    return fmt::format(
        "Also assumed, as the call is not published: an event's points are {} of its definition, which the catalog "
        "chooses.",
        which);
}

}  // namespace lupatch::score
