#include "score/bear_rules.h"

#include "base/encoding.h"
#include "base/text.h"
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

using SetsByName = std::map<std::string_view, std::vector<const Value*>, decltype(&naturalLess)>;

std::vector<ValueSet> setsFrom(const SetsByName& byName) {
    std::vector<ValueSet> sets;
    for (const auto& [name, values] : byName) sets.push_back({std::string(name), values});
    return sets;
}

size_t medalRank(const Value* grade) {
    constexpr std::array<std::string_view, 4> kMedals = {"bronze", "silver", "gold", "platinum"};
    return static_cast<size_t>(std::ranges::find(kMedals, medalOf(grade->name())) - kMedals.begin());
}

}  // namespace

struct BearRules::LazyTables {
    std::optional<BearTables> found;
};

BearRules::BearRules(const Game& game) : game_(&game), tables_(std::make_shared<LazyTables>()) {
    std::map<std::string_view, ComboStepValues, decltype(&naturalLess)> stepsByName(naturalLess);
    SetsByName gates(naturalLess);
    SetsByName grades(naturalLess);
    for (const Value& value : game.isKano() ? std::span<const Value>() : game.scoringValues()) {
        const auto keepFirst = [&](const Value*& slot) { slot = slot ? slot : &value; };
        const std::string_view owner = splitName(value.name()).first;
        const std::string_view level = value.name().starts_with("rules.") ? split(value.name(), '.')[1] : owner;
        switch (value.use().role) {
            case Role::Multiplier: keepFirst(stepsByName[owner].multiplier); break;
            case Role::Threshold: keepFirst(stepsByName[owner].threshold); break;
            case Role::Extra: keepFirst(stepsByName[owner].extra); break;
            case Role::ComboMax: keepFirst(comboMax); break;
            case Role::Unlock: gates[level].push_back(&value); break;
            case Role::Grade: grades[withoutPrefix(owner, "grade.")].push_back(&value); break;
            case Role::Award:
            case Role::Bonus:
                awards.push_back(&value);
                if (value.name().starts_with("rules.")) gates.try_emplace(level);
                break;
            default: break;
        }
    }
    for (const auto& entry : stepsByName) steps.push_back(entry.second);
    for (auto& entry : grades) std::ranges::stable_sort(entry.second, {}, medalRank);
    levels = setsFrom(gates);
    gradeSets = setsFrom(grades);
}

const std::vector<const Value*>& BearRules::gradeSet(std::string_view name) const {
    const std::string lower(withoutPrefix(lowerCase(trim(name)), "grade."));
    std::vector<std::string> names;
    for (const ValueSet& set : gradeSets) {
        if (set.name == lower) return set.values;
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

Ladder ladderOf(const std::vector<const Value*>& values, const Reading& reading) {
    Ladder ladder;
    for (const Value* value : values) {
        if (const auto threshold = reading.of(*value)) ladder.rungs.push_back({value->name(), *threshold});
    }
    return ladder;
}

std::string medalOf(std::string_view gradeName) {
    return std::string(splitName(gradeName).second);
}

ComboBar::ComboBar(const BearRules& rules, const Reading& reading) {
    const auto read = [&](const Value* value) { return value ? reading.of(*value) : std::nullopt; };
    for (const ComboStepValues& step : rules.steps) {
        const auto multiplier = read(step.multiplier);
        const auto threshold = read(step.threshold);
        if (!multiplier || !threshold) continue;
        ladder.rungs.push_back({step.threshold->name(), *threshold});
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
