#include "score/check_cells.h"

#include "base/encoding.h"
#include "base/text.h"
#include "change/table_view.h"
#include "game/suggest.h"

namespace lupatch::score {
namespace {

/// What the game has by such a name, in lower case: the rows of that table, and what its own cells first named.
std::set<std::string> namesOfKind(const Game& game, const std::string& kind) {
    std::set<std::string> names;
    if (const Table* table = game.tables().find(kind)) {
        for (const TableRow& row : table->rows) names.insert(row.name);
    }
    for (const TableDefinition& definition : game.catalog().tables()) {
        const bool namesKind = std::ranges::count(definition.columns, kind, &ColumnDefinition::names) != 0;
        const Table* table = namesKind ? game.tables().find(definition.name) : nullptr;
        if (!table) continue;
        for (const Cell& cell : cellsOf(*table)) {
            if (cell.heading().names != kind) continue;
            for (const Copy& copy : cell.copies()) {
                if (copy.original && !copy.original->text.empty()) names.insert(lowerCase(copy.original->text));
            }
        }
    }
    return names;
}

/// A container or a script of that name shows that there is such a thing.
bool isMentioned(const Game& game, const std::string& lower) {
    const auto isIt = [&](std::string_view name) { return name.size() == lower.size() && lowerCase(name) == lower; };
    return std::ranges::any_of(game.files(), [&](const GameFile& file) {
        return isIt(stemOf(file.name)) ||
               std::ranges::any_of(file.scripts, [&](const Script& script) { return isIt(script.name); });
    });
}

class CellChecker {
public:
    explicit CellChecker(const Game& game) : game_(game) {}

    /// Empty if there is nothing to say against the value.
    std::string objectionTo(const TableColumn& column, const Datum& value) {
        if (value.isNumber()) return objectionToAmount(column, value.number().asDouble());
        const std::string lower = lowerCase(value.text());
        if (column.names.empty() || value.type() != DatumType::String || lower.empty()) return {};
        const auto [known, isNew] = names_.try_emplace(column.names);
        if (isNew) known->second = namesOfKind(game_, column.names);
        if (known->second.contains(lower) || isMentioned(game_, lower)) return {};
        return fmt::format("names no {} that the game is known to have.{}", column.names,
                           suggestFrom(lower, {known->second.begin(), known->second.end()}));
    }

private:
    static std::string objectionToAmount(const TableColumn& column, double amount) {
        if (!column.range || (amount >= column.range->low && amount <= column.range->high)) return {};
        return fmt::format("is outside what the retail game uses, {} to {}", plainFigure(column.range->low),
                           plainFigure(column.range->high));
    }

    const Game& game_;
    std::map<std::string, std::set<std::string>> names_;
};

/// Empty unless the value is known to hang the game.
std::string hangOf(const TableColumn& column, const Datum& value) {
    if (column.hangsWithAnyValue) return "may hang the game, as any value in that column is known to do";
    if (!column.hangsAt || !value.isNumber() || value.number().asDouble() < *column.hangsAt) return {};
    return fmt::format("may hang the game, as {} is known to do", plainFigure(*column.hangsAt));
}

void checkCell(const Game& game, const Cell& cell, const Edits& edits, CellChecker& checker,
               std::vector<Finding>& findings) {
    const auto warn = [&](std::string text) { findings.push_back(warningAbout(game, {cell}, std::move(text))); };
    std::set<std::string> texts;
    for (const Copy& copy : cell.copies()) {
        const std::string text = printable(shownText(copy, edits));
        if (copy.use->isComputed() || !texts.insert(text).second) continue;
        // What the game itself has in such a column evidently does not hang it.
        const bool isGamesOwnField = cell.heading().hangsWithAnyValue && copy.original;
        const std::string hang = isGamesOwnField ? "" : hangOf(cell.heading(), edits.datumOf(copy));
        const std::string objection = hang.empty() ? checker.objectionTo(cell.heading(), edits.datumOf(copy)) : hang;
        if (objection.empty()) continue;
        warn(fmt::format("{} ({}) {}", cell.name(), text, objection));
        findings.back().isError = findings.back().isHang = !hang.empty();
    }
    // The copies of a number are compared with those of all other numbers, in or out of tables.
    if (texts.size() > 1 && cell.use().type != DatumType::Number) {
        warn(fmt::format("the copies of {} differ, and the game may load any: {}", cell.name(),
                         listSome({texts.begin(), texts.end()})));
    }
}

void checkRowCells(const Game& game, const Table& table, const TableRow& row, const Edits& edits, CellChecker& checker,
                   std::vector<Finding>& findings) {
    for (size_t column = 0; column < table.columns.size(); ++column) {
        const Cell cell{&table, &row, column};
        if (isChanged(cell, edits)) checkCell(game, cell, edits, checker, findings);
    }
}

}  // namespace

std::vector<Finding> checkCells(const Game& game, const Edits& edits, const std::vector<RowOfTable>& rows) {
    std::vector<Finding> findings;
    CellChecker checker(game);
    for (const auto& [table, row] : rows) checkRowCells(game, *table, *row, edits, checker, findings);
    return findings;
}

}  // namespace lupatch::score
