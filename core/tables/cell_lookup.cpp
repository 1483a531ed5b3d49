// The names of rows and columns can have dots in them, so each dot is tried as the one between the two.
#include "tables/cell_lookup.h"

#include "base/encoding.h"
#include "base/text.h"
#include "game/lookup.h"

namespace lupatch {
namespace {

struct RowAndRest {
    const TableRow* row = nullptr;
    std::string_view rest;
};

/// The rows that the part after the table's name starts with, the longest name first.
std::vector<RowAndRest> rowsStarting(const Game& game, const Table& table, std::string_view name) {
    const std::string_view path = name.substr(table.name.size() + 1);
    std::vector<RowAndRest> rows;
    for (size_t dot = path.find('.'); dot < path.find('*'); dot = path.find('.', dot + 1)) {
        if (const TableRow* row = game.tables().findRow(table, path.substr(0, dot)))
            rows.insert(rows.begin(), {row, path.substr(dot + 1)});
    }
    return rows;
}

/// Its name, a string's label, and for a level's own row the other spellings of that level which the pattern spells
/// out. Other aliases are left out, since a star must not match a name that the user cannot see.
std::vector<std::string> rowNamesFor(const Table& table, const TableRow& row, std::string_view pattern) {
    std::vector<std::string> names = {row.name};
    if (table.origin == Table::Origin::Text && !row.label.empty()) names.push_back(row.label);
    for (const std::string& alias : row.aliases) {
        const size_t dot = alias.rfind('.');
        if (row.base && dot != std::string::npos && pattern.find(alias.substr(dot) + ".") != std::string_view::npos)
            names.push_back(table.rows[*row.base].name + alias.substr(dot));
    }
    return names;
}

std::string suggestRow(const Table& table, std::string_view typed) {
    std::vector<std::string_view> names;
    for (const TableRow& row : table.rows) names.push_back(row.name);
    for (const TableRow& row : table.rows) names.insert(names.end(), row.aliases.begin(), row.aliases.end());
    const std::string hint = suggestFrom(typed, names);
    names.resize(table.rows.size());
    return hint.empty() ? " It has " + listSome({names.begin(), names.end()}) + "." : hint;
}

}  // namespace

const Table& requireTable(const Game& game, std::string_view name) {
    if (const Table* table = game.tables().find(trim(name))) return *table;
    std::vector<std::string_view> names;
    for (const Table* table : game.tables().all()) names.push_back(table->name);
    const std::string hint = suggestFrom(name, names);
    const std::string known = names.empty() ? "none" : listSome({names.begin(), names.end()}, 12);
    fail("no table is named '{}'.{}", printable(name), hint.empty() ? " The game has " + known + "." : hint);
}

const TableRow& requireRow(const Game& game, const Table& table, std::string_view name) {
    if (const TableRow* row = game.tables().findRow(table, trim(name))) return *row;
    fail("the table {} has no row '{}'.{}", table.name, printable(name), suggestRow(table, name));
}

size_t requireColumn(const Table& table, std::string_view name) {
    if (const std::optional<size_t> column = Tables::findColumn(table, trim(name))) return *column;
    std::vector<std::string_view> names;
    for (const TableColumn& column : table.columns) names.push_back(column.name);
    const std::string hint = suggestFrom(name, names);
    fail("the table {} has no column '{}'.{}", table.name, printable(name),
         hint.empty() ? " It has " + listSome({names.begin(), names.end()}, 20) + "." : hint);
}

const Table* tableInName(const Game& game, std::string_view name) {
    if (lowerCase(name.substr(0, name.find('.'))) == kTextTable)
        return name.size() > kTextTable.size() ? game.tables().find(kTextTable) : nullptr;
    const Table* longest = nullptr;
    for (size_t dot = name.find('.'); dot < name.find('*'); dot = name.find('.', dot + 1)) {
        if (const Table* table = game.tables().find(name.substr(0, dot))) longest = table;
    }
    return longest;
}

std::optional<Cell> findCell(const Game& game, std::string_view name) {
    const Table* table = tableInName(game, name);
    if (!table) return std::nullopt;
    for (const auto& [row, rest] : rowsStarting(game, *table, name)) {
        if (const std::optional<size_t> column = Tables::findColumn(*table, rest)) return Cell{table, row, *column};
    }
    return std::nullopt;
}

std::vector<Cell> matchCells(const Game& game, std::string_view pattern) {
    const Table* table = tableInName(game, pattern);
    if (!table) return {};
    const std::vector<RowAndRest> named = rowsStarting(game, *table, pattern);
    const std::string path = named.empty() ? lowerCase(pattern.substr(table->name.size() + 1))
                                           : named[0].row->name + "." + lowerCase(named[0].rest);
    const std::string_view beforeStar = std::string_view(path).substr(0, std::min(path.find('*'), path.find('.')));
    std::vector<Cell> cells;
    for (const TableRow& row : table->rows) {
        if (!row.name.starts_with(beforeStar) && !row.label.starts_with(beforeStar)) continue;
        const std::vector<std::string> names = rowNamesFor(*table, row, path);
        for (size_t column = 0; column < table->columns.size(); ++column) {
            const Cell cell{table, &row, column};
            const auto matches = [&](const std::string& name) {
                return matchesPattern(path, name + "." + cell.heading().name);
            };
            if (cell.hasOwnValue() && std::ranges::any_of(names, matches)) cells.push_back(cell);
        }
    }
    return cells;
}

void failUnknownCell(const Game& game, const Table& table, std::string_view name) {
    const std::string_view path = name.substr(table.name.size() + 1);
    const std::vector<RowAndRest> named = rowsStarting(game, table, name);
    const size_t lastDot = path.rfind('.');
    const std::string_view lastPart = path.substr(lastDot + 1);
    const bool endsInColumn = std::ranges::any_of(table.columns, [&](const TableColumn& column) {
        return matchesPattern("*." + column.name, path) ||
               (isPattern(lastPart) && matchesPattern(lastPart, column.name));
    });
    if (lastDot != std::string_view::npos && !endsInColumn && (!named.empty() || isPattern(path.substr(0, lastDot))))
        requireColumn(table, named.empty() ? lastPart : named[0].rest);
    if (!isPattern(path.substr(0, lastDot))) requireRow(game, table, path.substr(0, lastDot));
    fail("'{}' matches no cell that has a value of its own", printable(name));
}

}  // namespace lupatch
