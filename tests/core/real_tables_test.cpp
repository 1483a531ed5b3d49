// Tables in games that we did not write: Debian's minetest-data and mrrescue, where they are installed.
#include <iostream>

#include "base/text.h"
#include "game/derived_games.h"
#include "game/load.h"
#include "patch/line_diff.h"
#include "rows/reshape.h"
#include "support/sandbox.h"
#include "support/tables_of.h"
#include "tables/tables.h"

namespace lupatch::test {
namespace {

/// True for a name that ends in a count, such as `.3`, `.arg2` or `.entry7`.
bool endsInPosition(std::string_view name) {
    const std::string_view last = name.substr(name.rfind('.') + 1);
    const std::array<std::string_view, 4> stems = {"", "arg", "entry", "number"};
    return std::ranges::any_of(
        stems, [&](std::string_view stem) { return last.starts_with(stem) && isAllDigits(last.substr(stem.size())); });
}

/// Each is a share of all values of `list --all`, in percent.
struct UnnamedShares {
    /// Those whose own name ends in a position.
    double withoutTables = 0;
    /// Those among them that are no cell of a row with a key either.
    double withTables = 0;
    /// The same, but a cell does not count as named if its column ends in a position, as a tile of a map does.
    double withNamedColumns = 0;
};

UnnamedShares measureUnnamed(const Game& game, const std::vector<Table>& tables) {
    std::set<const Use*> inKeyedRow;
    std::set<const Use*> inNamedColumn;
    for (const Table& table : tables) {
        for (const TableRow& row : table.rows) {
            for (size_t column = 0; row.hasKey && column < row.cells.size(); ++column) {
                for (const Copy& copy : row.cells[column].copies) {
                    inKeyedRow.insert(copy.use);
                    if (!endsInPosition(table.columns[column].name)) inNamedColumn.insert(copy.use);
                }
            }
        }
    }
    UnnamedShares shares;
    const double one = 100.0 / static_cast<double>(game.tables().numbers().all().size());
    for (const Cell& value : game.tables().numbers().all()) {
        if (!endsInPosition(value.use().name)) continue;
        shares.withoutTables += one;
        if (!inKeyedRow.contains(&value.use())) shares.withTables += one;
        if (!inNamedColumn.contains(&value.use())) shares.withNamedColumns += one;
    }
    std::cout << fmt::format(
        "{} values; only a position: {:.1f}% without tables, {:.1f}% with, {:.1f}% by column too\n",
        game.tables().numbers().all().size(), shares.withoutTables, shares.withTables, shares.withNamedColumns);
    return shares;
}

const Use* useInCell(const std::vector<Table>& tables, std::string_view name, std::string_view rowName,
                     std::string_view columnName) {
    const auto table = std::ranges::find(tables, name, &Table::name);
    if (table == tables.end()) return nullptr;
    const auto row = std::ranges::find(table->rows, rowName, &TableRow::name);
    const auto column = std::ranges::find(table->columns, columnName, &TableColumn::name);
    if (row == table->rows.end() || column == table->columns.end()) return nullptr;
    const std::vector<Copy>& copies = row->cells[column - table->columns.begin()].copies;
    return copies.empty() ? nullptr : copies[0].use;
}

using RealTables = Sandbox;

/// Copies the first row of each table and removes the copy again. Prints how many tables take that. Without
/// LUPATCH_SEQUENCES it tries only a few, to stay quick.
void expectRowsToComeAndGo(const GamePointer& game) {
    ScriptComputer computer({});
    size_t copied = 0;
    std::vector<const Table*> tables = game->tables().ofScripts();
    size_t position = 0;
    if (!environmentVariable("LUPATCH_SEQUENCES"))
        std::erase_if(tables, [&](const Table* /*table*/) { return position++ % 24 != 23; });
    for (const Table* table : tables) {
        const TableRow& model = table->rows[0];
        const std::string key = isAllDigits(model.name) ? std::to_string(table->rows.size() + 1) : model.name + "x";
        std::vector<Assignment> edits = {Assignment::addingRow(table->name, key, model.name)};
        Reshaped added;
        const std::string refusal = errorOf([&] { added = reshape(game, edits, {}, computer); });
        if (environmentVariable("LUPATCH_SEQUENCES") && !refusal.empty()) std::cout << refusal << "\n";
        if (!refusal.empty()) continue;
        ++copied;
        std::vector<ScriptReplacement> scripts;
        for (const auto& [name, script] : added.scripts)
            scripts.push_back(
                {game->findCopy(name.file, name.script), script.payload, Places(script.places.value()), {key}});
        edits = {Assignment::removingRow(table->name, key)};
        Reshaped removed;
        EXPECT_EQ(
            errorOf([&] { removed = reshape(gameWithScripts(*game, scripts, computer.reader), edits, {}, computer); }),
            "");
        for (const auto& [name, script] : removed.scripts) {
            const ScriptCopy copy = game->findCopy(name.file, name.script);
            EXPECT_EQ(patch::unifiedDiff(asText(readPayload(*game, *copy.file, *copy.script).bytes),
                                         asText(script.payload.bytes)),
                      "")
                << table->name;
        }
    }
    std::cout << fmt::format("{} of {} tables take a copy of their first row\n", copied, tables.size());
    EXPECT_GT(2 * copied, tables.size());
}

TEST_F(RealTables, OfMrRescueTakeNewRows) {
    const fs::path path = "/usr/share/games/mrrescue/mrrescue.love";
    if (!pathExists(path)) GTEST_SKIP() << "mrrescue is not installed";
    expectRowsToComeAndGo(loadGame(Scope::of(path), Catalog::builtIn()));
}

TEST_F(RealTables, OfMinetestsModsTakeNewRows) {
    const fs::path path = "/usr/share/games/minetest/games/minetest_game/mods";
    if (!pathExists(path) || !environmentVariable("LUPATCH_SEQUENCES"))
        GTEST_SKIP() << "needs minetest-data and LUPATCH_SEQUENCES";
    expectRowsToComeAndGo(loadGame(Scope::of(path), Catalog::builtIn()));
}

TEST_F(RealTables, NameMinetestsToolsAndNodes) {
    const fs::path path = "/usr/share/games/minetest";
    if (!pathExists(path)) GTEST_SKIP() << "minetest-data is not installed";
    const GamePointer minetest = loadGame(Scope::of(path), Catalog::builtIn());
    const std::vector<Table> tables = tablesOf(*minetest);
    EXPECT_NE(useInCell(tables, "register_tool", "default_pick_wood", "tool_capabilities.groupcaps.cracky.uses"),
              nullptr);
    EXPECT_NE(useInCell(tables, "register_node", "default_stone", "groups.cracky"), nullptr);
    const UnnamedShares shares = measureUnnamed(*minetest, tables);
    EXPECT_LT(shares.withTables, shares.withoutTables / 2);
}

TEST_F(RealTables, NameMostOfMrRescue) {
    const fs::path path = "/usr/share/games/mrrescue/mrrescue.love";
    if (!pathExists(path)) GTEST_SKIP() << "mrrescue is not installed";
    const GamePointer mrRescue = loadGame(Scope::of(path), Catalog::builtIn());
    const UnnamedShares shares = measureUnnamed(*mrRescue, tablesOf(*mrRescue));
    EXPECT_LT(shares.withTables, shares.withoutTables / 2);
}

}  // namespace
}  // namespace lupatch::test
