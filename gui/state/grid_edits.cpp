#include "state/grid_edits.h"

#include "base/encoding.h"
#include "base/text.h"
#include "csv/csv.h"

namespace lupatch::gui {
namespace {

bool holdsWords(const Copy& copy) {
    return copy.use->type == DatumType::String || copy.use->type == DatumType::Text;
}

std::optional<DatumType> typeToBeTyped(const TableGrid& grid, const std::vector<Input>& inputs) {
    std::optional<DatumType> type = grid.cellAt(grid.cursor()).type();
    for (size_t i = 0; !type && i < inputs.size(); ++i) type = inputs[i].cell.type();
    return type;
}

std::string clipboardTextOf(const TableCell& cell, const Edits& edits) {
    if (cell.copies.empty()) return {};
    const Copy& copy = leadingCopy(cell.copies, edits);
    const std::string shown = shownText(copy, edits);
    if (copy.use->isComputed()) return csv::textCell(shown);
    return holdsWords(copy) ? csv::wordsCell(shown) : shown;
}

/// None unless the cell is the name or the title of a column that is in view.
std::optional<size_t> columnHeadedBy(const TableGrid& grid, std::string_view heading) {
    const std::string wanted = lowerCase(trim(heading));
    for (size_t column = 0; column < grid.columnCount(); ++column) {
        if (grid.columnAt(column).name == wanted || lowerCase(grid.columnAt(column).title()) == wanted) return column;
    }
    return std::nullopt;
}

bool headsRowNames(const TableGrid& grid, std::string_view heading) {
    const std::string name = lowerCase(trim(heading));
    return name == "row" || name == grid.page().table().name || name == lowerCase(grid.page().table().label);
}

bool isRowOfHeadings(const TableGrid& grid, const csv::Row& row) {
    bool namesColumn = false;
    for (size_t i = 0; i < row.cells.size(); ++i) {
        const std::string heading = row.exactCell(i);
        namesColumn = namesColumn || columnHeadedBy(grid, heading);
        if (!columnHeadedBy(grid, heading) && !headsRowNames(grid, heading) && !heading.empty() &&
            lowerCase(heading) != "label")
            return false;
    }
    return namesColumn;
}

size_t rowNamed(const TableGrid& grid, std::string_view typed) {
    const std::string name = lowerCase(trim(typed));
    for (size_t row = 0; row < grid.rowCount(); ++row) {
        if (grid.rowAt(row).name == name) return row;
    }
    fail("Nothing was pasted: no row in view is named '{}'.", printable(typed));
}

/// Each cell goes under its heading. The rows go by their names if the block has those, and else down from the cursor.
GridEdit editPastingUnderHeadings(const TableGrid& grid, const std::vector<csv::Row>& rows) {
    const csv::Row& headings = rows[0];
    const bool hasNames =
        headsRowNames(grid, headings.exactCell(0)) || (headings.exactCell(0).empty() && headings.cells.size() > 1);
    GridEdit edit;
    for (const csv::Row& row : std::span(rows).subspan(1)) {
        const size_t position =
            hasNames ? rowNamed(grid, row.exactCell(0)) : grid.selection().at(0).row + row.number - headings.number - 1;
        if (position >= grid.rowCount())
            fail("Nothing was pasted: row {} of the block would be past the table's edge.", row.number);
        for (size_t i = 0; i < std::min(row.cells.size(), headings.cells.size()); ++i) {
            const std::optional<size_t> column = columnHeadedBy(grid, headings.exactCell(i));
            if (column && !row.exactCell(i).empty()) edit.add(grid, {position, *column}, row.exactCell(i), true);
        }
    }
    return edit;
}

}  // namespace

void GridEdit::add(const TableGrid& grid, TableGrid::Spot spot, std::string text, bool isExact) {
    if (grid.page().isRemoved(grid.rowAt(spot.row))) return;
    inputs.push_back({grid.cellAt(spot), std::move(text), isExact});
    spots.push_back(spot);
}

GridEdit editTyping(const TableGrid& grid, const std::string& text) {
    GridEdit edit;
    for (const TableGrid::Spot spot : grid.selection()) edit.add(grid, spot, text, false);
    if (edit.inputs.size() > 1) edit.options.meantFor = typeToBeTyped(grid, edit.inputs);
    return edit;
}

GridEdit editPasting(const TableGrid& grid, std::string_view clipboard) {
    const std::vector<csv::Row> rows = csv::readRows(clipboard, '\t');
    if (rows.empty()) fail("The clipboard holds no cells.");
    if (rows.back().hasOpenQuote) fail("The pasted text opens a quotation mark that it never closes.");
    if (rows.size() == 1 && rows[0].number == 1 && rows[0].cells.size() == 1) {
        GridEdit edit = editTyping(grid, rows[0].exactCell(0));
        for (Input& input : edit.inputs) input.isExact = true;
        return edit;
    }
    if (rows.size() > 1 && isRowOfHeadings(grid, rows[0])) return editPastingUnderHeadings(grid, rows);
    GridEdit edit;
    const TableGrid::Spot start = grid.selection().at(0);
    for (const csv::Row& row : rows) {
        for (size_t column = 0; column < row.cells.size(); ++column) {
            const TableGrid::Spot spot{start.row + row.number - 1, start.column + column};
            if (row.exactCell(column).empty()) continue;
            if (spot.row >= grid.rowCount() || spot.column >= grid.columnCount())
                fail("Nothing was pasted: row {}, column {} of the block would be past the table's edge.", row.number,
                     column + 1);
            edit.add(grid, spot, row.exactCell(column), true);
        }
    }
    return edit;
}

GridEdit editFillingDown(const TableGrid& grid, const Edits& edits) {
    GridEdit edit;
    std::map<size_t, std::string> topOfColumn;
    for (const TableGrid::Spot spot : grid.selection()) {
        const std::vector<Copy>& copies = grid.contentAt(spot).copies;
        if (const auto top = topOfColumn.find(spot.column); top != topOfColumn.end()) {
            edit.add(grid, spot, top->second, true);
        } else if (!copies.empty() && !copies[0].use->isComputed()) {
            topOfColumn[spot.column] = shownText(leadingCopy(copies, edits), edits);
        }
    }
    if (edit.inputs.empty()) fail("To fill down, select a cell with a value and the cells below it.");
    return edit;
}

std::string selectionAsText(const TableGrid& grid, const Edits& edits) {
    std::set<size_t> rows;
    std::set<size_t> columns;
    for (const TableGrid::Spot spot : grid.selection()) {
        rows.insert(spot.row);
        columns.insert(spot.column);
    }
    std::string text;
    for (const size_t row : rows) {
        for (const size_t column : columns) {
            if (grid.isSelected({row, column})) text += clipboardTextOf(grid.contentAt({row, column}), edits);
            text += column == *columns.rbegin() ? '\n' : '\t';
        }
    }
    return text;
}

std::vector<Copy> selectedCopies(const TableGrid& grid) {
    std::vector<Copy> copies;
    for (const TableGrid::Spot spot : grid.selection()) {
        const TableCell& cell = grid.contentAt(spot);
        if (!cell.isInherited) copies.insert(copies.end(), cell.copies.begin(), cell.copies.end());
    }
    return copies;
}

const Copy& leadingCopy(std::span<const Copy> copies, const Edits& edits) {
    const auto edited = std::ranges::find_if(copies, [&](const Copy& copy) { return edits.has(copy); });
    return edited == copies.end() ? copies[0] : *edited;
}

std::string textForTyping(const Cell& cell, const Edits& edits) {
    if (!cell.type()) return {};
    const Copy& copy = leadingCopy(cell.copies(), edits);
    const std::string bare = shownText(copy, edits);
    const bool needsQuotes =
        cell.type() == DatumType::String && (bare != trim(bare) || bare == "original" || bare == "nil" ||
                                             bare.find_first_of("\"\r\n\t") != std::string::npos);
    return needsQuotes ? NewValue::of(edits.datumOf(copy)).text() : bare;
}

}  // namespace lupatch::gui
