#include "tables/tables.h"

#include "base/text.h"
#include "tables/find_tables.h"
#include "tables/text_table.h"

namespace lupatch {

std::string Cell::name() const {
    return table->name + "." + row->name + "." + heading().name;
}

void Tables::Indexed::take(std::vector<Table> found) {
    tables = std::move(found);
    for (const Table& table : tables) {
        tableOfName.emplace(table.name, &table);
        auto& rows = rowOfName[&table];
        // A row's name goes before another row's alias.
        for (const TableRow& row : table.rows) rows.emplace(row.name, &row);
        for (const TableRow& row : table.rows) {
            for (const std::string& alias : row.aliases) rows.emplace(lowerCase(alias), &row);
            for (size_t column = 0; column < row.cells.size(); ++column) {
                if (row.cells[column].isInherited) continue;
                for (const Copy& copy : row.cells[column].copies)
                    cellsOfScript[copy.script].emplace(copy.use->literal, std::pair(Cell{&table, &row, column}, &copy));
            }
        }
    }
}

const Tables::Indexed& Tables::scripts() const {
    std::call_once(scriptsOnce_, [this] { scripts_.take(findTables(game_)); });
    return scripts_;
}

const Tables::Indexed& Tables::text() const {
    std::call_once(textOnce_, [this] {
        std::vector<Table> tables;
        if (Table table = textTable(game_); !table.rows.empty()) tables.push_back(std::move(table));
        text_.take(std::move(tables));
    });
    return text_;
}

const Tables::Indexed& Tables::partWith(const Copy& copy) const {
    if (copy.use->type == DatumType::Text) return text();
    return isScoring(copy.use->role) ? quickPart() : scripts();
}

const Tables::Indexed& Tables::partNamed(const std::string& table) const {
    if (table == kTextTable) return text();
    const bool isInCatalog = std::ranges::count(game_.catalog().tables(), table, &TableDefinition::name) != 0;
    return isInCatalog && quickPart().tableOfName.contains(table) ? quickPart() : scripts();
}

const Tables::Indexed& Tables::quickPart() const {
    std::call_once(quickOnce_, [this] {
        quick_.take(findCatalogTables(
            game_, [](const TableDefinition& table) { return table.naming != TableDefinition::Naming::Text; }));
    });
    return quick_;
}

std::vector<const Table*> Tables::ofCatalog() const {
    std::call_once(namedByTextOnce_, [this] {
        namedByText_ = findCatalogTables(
            game_, [](const TableDefinition& table) { return table.naming == TableDefinition::Naming::Text; });
    });
    std::vector<const Table*> tables;
    for (const Table& table : quickPart().tables) tables.push_back(&table);
    for (const Table& table : namedByText_) tables.push_back(&table);
    return tables;
}

std::vector<const Table*> Tables::all() const {
    std::vector<const Table*> tables;
    for (const Indexed* part : {&scripts(), &text()}) {
        for (const Table& table : part->tables) tables.push_back(&table);
    }
    return tables;
}

const Table* Tables::find(std::string_view name) const {
    const std::string lower = lowerCase(name);
    const auto& tableOfName = partNamed(lower).tableOfName;
    const auto found = tableOfName.find(lower);
    return found == tableOfName.end() ? nullptr : found->second;
}

const TableRow* Tables::findRow(const Table& table, std::string_view name) const {
    const bool isText = table.origin == Table::Origin::Text;
    const auto& rows = partNamed(table.name).rowOfName.at(find(table.name));
    auto found = rows.find(lowerCase(name));
    if (found == rows.end() && isText) found = rows.find(fmt::format("{:08x}", nameHash(name)));
    return found == rows.end() ? nullptr : found->second;
}

std::optional<size_t> Tables::findColumn(const Table& table, std::string_view name) {
    const auto found = std::ranges::find(table.columns, lowerCase(name), &TableColumn::name);
    return found == table.columns.end() ? std::nullopt : std::optional<size_t>(found - table.columns.begin());
}

std::optional<Cell> Tables::cellOf(const Copy& copy) const {
    const auto& cellsOfScript = partWith(copy).cellsOfScript;
    const auto cells = cellsOfScript.find(copy.script);
    if (cells == cellsOfScript.end()) return std::nullopt;
    const auto [first, last] = cells->second.equal_range(copy.use->literal);
    const auto own = std::find_if(first, last, [&](const auto& entry) { return entry.second.second->use == copy.use; });
    if (own != last) return own->second.first;
    return first == last || copy.use->isComputed() ? std::nullopt : std::optional(first->second.first);
}

std::string Tables::cellNameOf(const Copy& copy) const {
    const std::optional<Cell> cell = cellOf(copy);
    return cell ? cell->name() : "";
}

std::vector<std::string> Tables::otherCellsOf(const Copy& copy) const {
    std::vector<std::string> names;
    const std::optional<Cell> own = copy.use->type == DatumType::Text ? std::nullopt : cellOf(copy);
    if (!own || copy.use->isComputed()) return names;
    const auto [first, last] = partWith(copy).cellsOfScript.at(copy.script).equal_range(copy.use->literal);
    for (auto entry = first; entry != last; ++entry) {
        const Cell& cell = entry->second.first;
        // Two tables can be two views of the same record.
        if (cell.table == own->table && (cell.row != own->row || cell.column != own->column))
            names.push_back(cell.name());
    }
    return names;
}

std::vector<Copy> Tables::wordsIn(const Script& script) const {
    std::vector<Copy> words;
    if (script.language != Language::Bytecode && script.language != Language::LuaSource) return words;
    const auto cells = scripts().cellsOfScript.find(&script);
    if (cells == scripts().cellsOfScript.end()) return words;
    for (const auto& [position, entry] : cells->second) {
        const Copy& copy = *entry.second;
        const bool isNew = words.empty() || words.back().use->literal != position;
        if (isNew && copy.use->type != DatumType::Number && !copy.use->isComputed()) words.push_back(copy);
    }
    return words;
}

}  // namespace lupatch
