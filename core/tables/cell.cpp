#include "tables/cell.h"

#include "base/text.h"
#include "tables/tables.h"

namespace lupatch {

std::string TableColumn::title() const {
    if (!label.empty() || name.empty()) return label;
    const bool isArgument = name.starts_with("arg") && name.size() > 3 && isDigit(name[3]);
    const std::string words = isArgument ? "Value " + name.substr(3) : replaceAll(name, "_", " ");
    return upperCase(words.substr(0, 1)) + words.substr(1);
}

std::string Cell::name() const {
    const Cell cell = home();
    if (cell.table->origin == Table::Origin::Numbers) return row->name;
    return cell.table->name + "." + cell.row->name + "." + cell.heading().name;
}

std::string Cell::nameInTable() const {
    const Cell cell = home();
    return cell.table->origin == Table::Origin::Numbers ? "" : cell.name();
}

std::string Cell::label() const {
    if (table->origin == Table::Origin::Text) return row->label;
    if (!heading().label.empty()) return heading().label + (row->label.empty() ? "" : ": " + row->label);
    return copies().empty() ? "" : use().label;
}

std::string Cell::description() const {
    if (std::string words = label(); !words.empty() || copies().empty()) return words;
    return use().hashName.empty() ? use().function : "Hash of " + use().hashName;
}

std::optional<DatumType> Cell::type() const {
    if (copies().empty() || use().isComputed()) return std::nullopt;
    return use().type;
}

Cell Cell::home() const {
    if (!table->game) return *this;
    const Cell cell = table->game->tables().cellOf(copies().front());
    // Where versions of a script differ, a name that counts calls can mean another row in each of them.
    const auto isSame = [](const Copy& a, const Copy& b) { return a.script == b.script && a.use == b.use; };
    return std::ranges::equal(cell.copies(), copies(), isSame) ? cell : *this;
}

std::vector<Cell> cellsOf(const Table& table) {
    std::vector<Cell> cells;
    for (const TableRow& row : table.rows) {
        for (size_t column = 0; column < table.columns.size(); ++column) {
            if (const Cell cell{&table, &row, column}; cell.hasOwnValue()) cells.push_back(cell);
        }
    }
    return cells;
}

bool copiesDiffer(std::span<const Copy> copies) {
    return std::ranges::any_of(copies, [&](const Copy& copy) {
        return copy.use->datum() != copies[0].use->datum() || copy.use->isComputed() != copies[0].use->isComputed();
    });
}

}  // namespace lupatch
