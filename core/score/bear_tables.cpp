#include "score/bear_tables.h"

#include "base/encoding.h"
#include "base/text.h"
#include "tables/find_tables.h"

namespace lupatch::score {

BearTables::BearTables(const Game& game, const BearRules& rules)
    : game_(&game), tables_(findCatalogTables(game, [](const TableDefinition& table) {
          return table.name == "grade" || table.name == "event";
      })) {
    std::map<std::string, std::string> levelOfMedal;
    for (const Table& table : tables_) {
        if (table.name == "grade") levelOfMedal = readGrades(table);
        if (table.name == "event") readEvents(table);
    }
    std::map<std::string, Level, decltype(&naturalLess)> byName(naturalLess);
    for (const ValueSet& set : rules.levels) {
        std::vector<const Value*>& gates = byName[spelling(set.name)].gates;
        gates.insert(gates.end(), set.values.begin(), set.values.end());
    }
    const bool namesLevels = !byName.empty() || !levelOfMedal.empty();
    for (const ValueSet& set : rules.gradeSets) {
        const auto linked = levelOfMedal.find(set.values.front()->name());
        if (linked != levelOfMedal.end()) {
            byName[linked->second].medals = set.values;
        } else if (namesLevels) {
            otherMedals_.push_back(set);
        } else {
            byName[set.name].medals = set.values;
        }
    }
    for (const auto& [name, level] : byName) levels_.push_back({name, level.gates, level.medals});
}

std::map<std::string, std::string> BearTables::readGrades(const Table& table) {
    std::map<std::string, std::string> levelOfMedal;
    for (const TableRow& row : table.rows) {
        const bool isLevel = !game_->catalog().spellingsOfLevel(row.name).empty();
        for (size_t column = 0; column < table.columns.size(); ++column) {
            if (row.cells[column].copies.empty()) continue;
            const std::string& name = row.cells[column].copies.front().use->name;
            cellNames_[name] = Cell{&table, &row, column}.name();
            if (isLevel) levelOfMedal[name] = spelling(row.name);
        }
    }
    return levelOfMedal;
}

void BearTables::readEvents(const Table& table) {
    const auto column = Tables::findColumn(table, "points");
    if (!column) return;
    for (const TableRow& row : table.rows) {
        const std::vector<Copy>& copies = row.cells[*column].copies;
        if (copies.empty()) continue;
        const std::string name = "event." + row.name;
        std::vector<std::string> aliases = {name + ".points", row.name, copies.front().use->name};
        for (const std::string& alias : row.aliases) aliases.push_back("event." + alias);
        events_.push_back({name, std::move(aliases), Value{copies}});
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

std::string BearTables::cellNameOf(const std::string& valueName) const {
    const auto found = cellNames_.find(valueName);
    return found == cellNames_.end() ? "" : found->second;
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
        const std::string_view last = split(event.points.name(), '.').back();
        if (last.starts_with("arg") && isAllDigits(last.substr(3))) which = fmt::format("argument {}", last.substr(3));
    }
    return fmt::format(
        "Also assumed, as the call is not published: an event's points are {} of its definition, which the catalog "
        "chooses.",
        which);
}

}  // namespace lupatch::score
