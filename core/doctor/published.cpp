#include "doctor/published.h"

#include <set>

#include "base/text.h"
#include "tables/tables.h"

namespace lupatch {
namespace {

/// Most awards' names are unpublished, so the amounts are looked for among all values of a pattern.
struct PublishedAmounts {
    std::string_view what;
    std::string_view pattern;
    std::vector<double> amounts;
    bool inOrder = false;
};

std::vector<PublishedAmounts> publishedAmounts() {
    return {
        {"combo multipliers", "combo.*.multiplier", {1, 2, 5, 10, 25, 50, 75, 100}, true},
        {"combo thresholds", "combo.*.threshold", {0, 50, 150, 350, 650, 1050, 1550, 2050}, true},
        {"combo third values", "combo.*.extra", {2, 2, 6, 12, 20, 50, 80, 100}, true},
        {"top of the combo bar", "combo.max", {2550}},
        {"insanity points", "insane.*", {1000, 2000, 2000, 2000, 2000, 3000, 3000, 3000, 3000, 3000, 3000, 25000}},
        {"finishing scare", "finishingscare.*", {500}},
        {"zone, level and collectible bonuses", "librarygameevents.*", {5000, 50000, 25000}},
        {"objective and gate bonuses", "rules.*", {10000, 1000}},
        {"first gate and bridge", "rules.ep1_story.needs.*", {2500, 100000}},
    };
}

Figure compareAmounts(const Game& game, const PublishedAmounts& published) {
    std::vector<double> found;
    for (const Cell& number : game.tables().numbers().scoring()) {
        const Use* original = number.copies()[0].original;
        if (original && !original->isComputed() && matchesPattern(published.pattern, number.use().name))
            found.push_back(original->value.asDouble());
    }
    Figure figure{fmt::format("{} as published", published.what), published.amounts.size()};
    std::multiset<double> unmatched(found.begin(), found.end());
    for (size_t i = 0; i < published.amounts.size(); ++i) {
        const bool isThere = published.inOrder ? i < found.size() && found[i] == published.amounts[i]
                                               : !unmatched.extract(published.amounts[i]).empty();
        figure.found += isThere ? 1 : 0;
    }
    return figure;
}

std::vector<const Script*> scriptsLike(const Game& game, std::string_view pattern) {
    std::vector<const Script*> scripts;
    for (const GameFile& file : game.files()) {
        for (const Script& script : file.scripts) {
            if (matchesPattern(pattern, script.name)) scripts.push_back(&script);
        }
    }
    return scripts;
}

size_t valuesLike(const Game& game, std::string_view pattern) {
    return std::ranges::count_if(game.tables().numbers().scoring(),
                                 [&](const Cell& number) { return matchesPattern(pattern, number.use().name); });
}

/// Without the rows that only hold a level's own values.
size_t rowsOfTable(const Game& game, std::string_view name) {
    const Table* table = game.tables().find(name);
    return table ? std::ranges::count_if(table->rows, [](const TableRow& row) { return !row.base; }) : 0;
}

std::vector<Figure> naughtyBearFigures(const Game& game) {
    std::set<std::string_view> levels;
    for (const Script* script : scriptsLike(game, "*_rules")) levels.insert(script->name);
    const size_t languageFiles = std::ranges::count_if(
        game.files(), [](const GameFile& file) { return stemOf(file.name).find('.') != std::string_view::npos; });
    std::vector<Figure> figures = {
        {"containers", 998, game.files().size()},
        {"language files", 355, languageFiles},
        {"copies of finishingscare", 12, scriptsLike(game, "finishingscare").size()},
        {"copies of weaponmethods", 58, scriptsLike(game, "weaponmethods").size()},
        {"levels with rules", 51, levels.size()},
        {"combo steps", 8, valuesLike(game, "combo.*.multiplier")},
        {"factions", 12, valuesLike(game, "insane.*")},
        {"bears", 116, rowsOfTable(game, "bear")},
        {"hats", 15, rowsOfTable(game, "hat")},
        {"classes", 5, rowsOfTable(game, "class")},
        {"timers", 7, rowsOfTable(game, "timer")},
    };
    for (const PublishedAmounts& amounts : publishedAmounts()) figures.push_back(compareAmounts(game, amounts));
    return figures;
}

}  // namespace

PublishedComparison compareWithPublished(const Game& game) {
    if (game.files()[0].kind != FileKind::Container) return {};
    const bool isSequel = std::ranges::any_of(scriptsLike(game, "*"), &Script::fixedSize);
    if (!isSequel) return {"Naughty Bear", naughtyBearFigures(game)};
    return {"Panic in Paradise",
            {{"containers", 401, game.files().size(), true},
             {"grade sets", 36, valuesLike(game, "grade.*.bronze")},
             {"weapons", 94, rowsOfTable(game, "weapon")}}};
}

}  // namespace lupatch
