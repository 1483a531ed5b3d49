// The names of rows and columns can have dots in them, so each dot is tried as the one between the two.
#include "tables/names.h"

#include "base/encoding.h"
#include "base/text.h"
#include "game/suggest.h"
#include "tables/row_text.h"

namespace lupatch {
namespace {

struct RowAndRest {
    const TableRow* row = nullptr;
    std::string_view rest;
};

/// The text of a row of the scripts, given as TABLE.ROW, or as ROW where only one table has text for such a row.
const TableRow* textOfRowNamed(const Game& game, const Table& text, std::string_view name) {
    const Table* named = tableInName(game, name);
    std::map<uint32_t, std::string> found;
    for (const Table* table : named ? std::vector{named} : game.tables().ofCatalog()) {
        const TableRow* row = game.tables().findRow(*table, named ? name.substr(table->name.size() + 1) : name);
        if (const std::optional<uint32_t> hash = row ? textHashOf(game, *table, *row) : std::nullopt)
            found.emplace(*hash, fmt::format("text.{}.{}", table->name, row->name));
    }
    if (found.size() > 1)
        fail("text.{} is ambiguous: it could be {} or {}", name, found.begin()->second, found.rbegin()->second);
    return found.empty() ? nullptr : game.tables().findRow(text, fmt::format("{:08x}", found.begin()->first));
}

const TableRow* rowNamed(const Game& game, const Table& table, std::string_view name) {
    const TableRow* row = game.tables().findRow(table, name);
    return row || table.origin != Table::Origin::Text ? row : textOfRowNamed(game, table, name);
}

/// The rows that the part after the table's name starts with, the longest name first.
std::vector<RowAndRest> rowsStarting(const Game& game, const Table& table, std::string_view name) {
    const std::string_view path = name.substr(table.name.size() + 1);
    std::vector<RowAndRest> rows;
    for (size_t dot = path.find('.'); dot < path.find('*'); dot = path.find('.', dot + 1)) {
        if (const TableRow* row = rowNamed(game, table, path.substr(0, dot)))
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

/// The row's text in the first language that has it.
std::optional<Cell> labelCellOf(const Game& game, const Table& table, const TableRow& row) {
    const std::optional<uint32_t> hash = textHashOf(game, table, row);
    if (!hash) return std::nullopt;
    const Table& text = requireTable(game, kTextTable);
    Cell cell{&text, game.tables().findRow(text, fmt::format("{:08x}", *hash)), 0};
    while (cell.copies().empty()) ++cell.column;
    return cell;
}

std::optional<Cell> cellOfTableNamed(const Game& game, std::string_view name) {
    const Table* table = tableInName(game, name);
    if (!table) return std::nullopt;
    for (const auto& [row, rest] : rowsStarting(game, *table, name)) {
        if (const std::optional<size_t> column = Tables::findColumn(*table, rest)) return Cell{table, row, *column};
        if (rest == kLabelColumn) return labelCellOf(game, *table, *row);
    }
    return std::nullopt;
}

std::vector<Cell> cellsOfTableMatching(const Game& game, std::string_view pattern) {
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

/// Says which part is unknown, for a name or pattern of this table that matches no cell.
[[noreturn]] void failUnknownCell(const Game& game, const Table& table, std::string_view name) {
    const std::string_view path = name.substr(table.name.size() + 1);
    const std::vector<RowAndRest> named = rowsStarting(game, table, name);
    const size_t lastDot = path.rfind('.');
    const std::string_view lastPart = path.substr(lastDot + 1);
    const bool endsInColumn = std::ranges::any_of(table.columns, [&](const TableColumn& column) {
        return matchesPattern("*." + column.name, path) ||
               (isPattern(lastPart) && matchesPattern(lastPart, column.name));
    });
    if (!named.empty() && named[0].rest == kLabelColumn) fail("{}.{} has no game text", table.name, named[0].row->name);
    if (lastDot != std::string_view::npos && !endsInColumn && (!named.empty() || isPattern(path.substr(0, lastDot))))
        requireColumn(table, named.empty() ? lastPart : named[0].rest);
    if (!isPattern(path.substr(0, lastDot))) requireRow(game, table, path.substr(0, lastDot));
    fail("'{}' matches no cell that has a value of its own", printable(name));
}

/// Also by a name that has the top folder of another release in front.
std::optional<Cell> numberNamed(const Game& game, const std::string& name) {
    const Numbers& numbers = game.tables().numbers();
    if (const std::optional<Cell> number = numbers.find(name)) return number->home();
    const std::optional<Cell> number = numbers.find(game.topFolder().nameHere(name));
    const bool hasFoldersInName = number && number->copies()[0].script->folderPrefix && !isScoring(number->use().role);
    return hasFoldersInName ? std::optional(number->home()) : std::nullopt;
}

std::vector<Cell> numbersMatching(const Game& game, std::string_view pattern, bool all) {
    const Numbers& numbers = game.tables().numbers();
    std::vector<Cell> cells;
    for (const Cell& number : all ? numbers.all() : numbers.scoring()) {
        if (matchesPattern(pattern, number.use().name)) cells.push_back(number.home());
    }
    return cells;
}

std::string patternBelow(const std::string& name) {
    return isPattern(name) ? name : name + ".*";
}

[[noreturn]] void failUnknownName(const Game& game, const std::string& name, bool all) {
    if (!all && !numbersMatching(game, patternBelow(name), true).empty())
        failWith(Remedy::ReachAll, "no scoring value matches '{}', but other numbers do", printable(name));
    const Table* table = tableInName(game, name);
    std::vector<std::string> names;
    for (const Cell& cell : numbersMatching(game, table ? table->name + ".*" : "*", all)) {
        // A table says best which part of a name it lacks, but `combo.max` is no cell of the table `combo`.
        if (!table || cell.isLoose()) names.push_back(cell.name());
    }
    std::string hint = suggestFrom(replaceAll(replaceAll(name, ".*", ""), "*", ""), {names.begin(), names.end()});
    if (hint.empty() && table) failUnknownCell(game, *table, name);
    if (hint.empty() && name.find('.') != std::string::npos) {
        std::vector<std::string_view> tables;
        for (const Table* other : game.tables().all()) tables.push_back(other->name);
        hint = replaceAll(suggestFrom(name.substr(0, name.find('.')), tables), "mean", "mean the table");
    }
    failWith(hint.empty() ? Remedy::ListValues : Remedy::None, "no value {} '{}'.{}",
             isPattern(name) ? "matches" : "is named", printable(name), hint);
}

/// For a name or pattern that matches no script name.
std::vector<Cell> requireCellsOfTable(const Game& game, const std::string& name, bool all) {
    if (const std::optional<Cell> exact = cellOfTableNamed(game, name)) {
        if (exact->copies().empty()) fail("{} has no value: the script does not write that cell", exact->name());
        return {*exact};
    }
    std::vector<Cell> cells = cellsOfTableMatching(game, patternBelow(name));
    if (cells.empty()) failUnknownName(game, name, all);
    return cells;
}

}  // namespace

std::optional<Cell> findCell(const Game& game, std::string_view name) {
    const std::string lower = lowerCase(trim(name));
    const std::optional<Cell> number = numberNamed(game, lower);
    return number ? number : cellOfTableNamed(game, lower);
}

Cell requireCell(const Game& game, std::string_view name, bool all) {
    const std::string lower = lowerCase(trim(name));
    if (const std::optional<Cell> number = numberNamed(game, lower)) return *number;
    std::vector<Cell> cells = numbersMatching(game, patternBelow(lower), false);
    if (cells.empty() && all) cells = numbersMatching(game, patternBelow(lower), true);
    if (cells.empty() || (cells.size() > 1 && cellOfTableNamed(game, lower)))
        cells = requireCellsOfTable(game, lower, all);
    if (cells.size() == 1) return cells[0];
    std::vector<std::string> names;
    for (const Cell& cell : cells) names.push_back(cell.name());
    fail("'{}' is ambiguous: it could be {}. Name one of them{}", lower, listSome(names),
         isPattern(lower) ? "" : ", or all with '" + lower + ".*'");
}

std::vector<Cell> matchCells(const Game& game, std::string_view pattern, bool all) {
    const std::string lower = lowerCase(trim(pattern));
    std::vector<Cell> cells = numbersMatching(game, patternBelow(lower), all);
    if (const std::optional<Cell> number = numberNamed(game, lower)) cells.insert(cells.begin(), *number);
    return cells.empty() ? requireCellsOfTable(game, lower, all) : cells;
}

const Table* tableInName(const Game& game, std::string_view name) {
    const size_t dot = name.find('.');
    return dot < name.find('*') ? game.tables().find(name.substr(0, dot)) : nullptr;
}

const Table& requireTable(const Game& game, std::string_view name) {
    if (const Table* table = game.tables().find(trim(name))) return *table;
    std::vector<std::string_view> names;
    for (const Table* table : game.tables().all()) names.push_back(table->name);
    const std::string hint = suggestFrom(name, names);
    const std::string known = names.empty() ? "none" : listSome({names.begin(), names.end()}, 12);
    fail("no table is named '{}'.{}", printable(name), hint.empty() ? " The game has " + known + "." : hint);
}

const TableRow& requireRow(const Game& game, const Table& table, std::string_view name) {
    if (const TableRow* row = rowNamed(game, table, trim(name))) return *row;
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

}  // namespace lupatch
