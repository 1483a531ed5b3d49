#include "score/bear_rules.h"

#include "base/encoding.h"
#include "base/text.h"
#include "game/suggest.h"
#include "score/bear_tables.h"

namespace lupatch::score {
namespace {

/// A name's owner and last word, without the number that a repeated name ends in.
std::pair<std::string_view, std::string_view> splitName(std::string_view name) {
    if (const size_t dot = name.rfind('.'); dot != name.find('.') && isAllDigits(name.substr(dot + 1)))
        name = name.substr(0, dot);
    const size_t dot = name.rfind('.');
    return {name.substr(0, dot == std::string_view::npos ? 0 : dot), name.substr(dot + 1)};
}

std::string_view withoutPrefix(std::string_view name, std::string_view prefix) {
    return name.substr(name.starts_with(prefix) ? prefix.size() : 0);
}

using SetsByName = std::map<std::string_view, std::vector<Cell>, decltype(&naturalLess)>;

std::vector<CellSet> setsFrom(const SetsByName& byName) {
    std::vector<CellSet> sets;
    for (const auto& [name, cells] : byName) sets.push_back({std::string(name), cells});
    return sets;
}

size_t medalRank(const Cell& grade) {
    constexpr std::array<std::string_view, 4> kMedals = {"bronze", "silver", "gold", "platinum"};
    return static_cast<size_t>(std::ranges::find(kMedals, medalOf(grade)) - kMedals.begin());
}

}  // namespace

struct BearRules::LazyTables {
    std::optional<BearTables> found;
};

BearRules::BearRules(const Game& game) : game_(&game), tables_(std::make_shared<LazyTables>()) {
    std::map<std::string_view, ComboStepCells, decltype(&naturalLess)> stepsByName(naturalLess);
    SetsByName gates(naturalLess);
    SetsByName grades(naturalLess);
    if (game.isKano()) return;
    for (const Cell& cell : game.tables().numbers().scoring()) {
        const std::string& name = cell.use().name;
        const auto keepFirst = [&](std::optional<Cell>& slot) { slot = slot.value_or(cell); };
        const std::string_view owner = splitName(name).first;
        const std::string_view level = name.starts_with("rules.") ? split(name, '.')[1] : owner;
        switch (cell.use().role) {
            case Role::Multiplier: keepFirst(stepsByName[owner].multiplier); break;
            case Role::Threshold: keepFirst(stepsByName[owner].threshold); break;
            case Role::Extra: keepFirst(stepsByName[owner].extra); break;
            case Role::ComboMax: keepFirst(comboMax); break;
            case Role::Unlock: gates[level].push_back(cell); break;
            case Role::Grade: grades[withoutPrefix(owner, "grade.")].push_back(cell); break;
            case Role::Award:
            case Role::Bonus:
                awards.push_back(cell);
                if (name.starts_with("rules.")) gates.try_emplace(level);
                break;
            default: break;
        }
    }
    for (const auto& entry : stepsByName) steps.push_back(entry.second);
    for (auto& entry : grades) std::ranges::stable_sort(entry.second, {}, medalRank);
    levels = setsFrom(gates);
    gradeSets = setsFrom(grades);
}

const std::vector<Cell>& BearRules::gradeSet(std::string_view name) const {
    const std::string lower(withoutPrefix(lowerCase(trim(name)), "grade."));
    std::vector<std::string> names;
    for (const CellSet& set : gradeSets) {
        if (set.name == lower) return set.cells;
        names.push_back(set.name);
    }
    const std::vector<std::string> spellings = game_->catalog().spellingsOfLevel(lower);
    for (const Level& level : tables().levels()) {
        if (!level.medals.empty() && std::ranges::count(spellings, level.name) != 0) return level.medals;
    }
    fail("there is no grade set '{}'.{} This game has: {}", printable(lower),
         suggestFrom(lower, {names.begin(), names.end()}), names.empty() ? "none" : listSome(names, 12));
}

const BearTables& BearRules::tables() const {
    if (!tables_->found) tables_->found.emplace(*game_, *this);
    return *tables_->found;
}

Ladder ladderOf(const std::vector<Cell>& cells, const Reading& reading) {
    Ladder ladder;
    for (const Cell& cell : cells) {
        if (const auto threshold = reading.of(cell)) ladder.rungs.push_back({cell, *threshold});
    }
    return ladder;
}

std::string medalOf(const Cell& grade) {
    return std::string(splitName(grade.use().name).second);
}

ComboBar::ComboBar(const BearRules& rules, const Reading& reading) {
    const auto read = [&](const std::optional<Cell>& cell) { return cell ? reading.of(*cell) : std::nullopt; };
    for (const ComboStepCells& step : rules.steps) {
        const auto multiplier = read(step.multiplier);
        const auto threshold = read(step.threshold);
        if (!step.threshold || !multiplier || !threshold) continue;
        ladder.rungs.push_back({*step.threshold, *threshold});
        multipliers.push_back(*multiplier);
        extras.push_back(read(step.extra).value_or(0));
    }
    max = read(rules.comboMax);
}

double ComboBar::multiplierAt(double comboScore) const {
    const auto step = ladder.at(comboScore);
    return step ? multipliers[*step] : 1;
}

double ComboBar::extraAt(double comboScore) const {
    const auto step = ladder.at(comboScore);
    return step ? extras[*step] : 0;
}

}  // namespace lupatch::score
