#include "views/grid_layout.h"

#include "base/encoding.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

using Content = GridColumn::Content;

/// Of a longer table, only about this many rows are measured.
constexpr size_t kMeasuredRows = 600;
/// These are in lines of text. The margin has room for a cell's mark, a heading's arrow or a row's colour.
constexpr float kColumnMargin = 2;
constexpr float kMarginOfNotes = 0.9F;
constexpr float kNarrowestLabels = 5;
constexpr float kMostShareOfNames = 0.6F;

float widestOf(Content content) {
    if (content == Content::Names) return 32;
    return content == Content::Originals ? 9 : 20;
}

/// All searches have one layout.
PageKey layoutKeyOf(const TableGrid& grid) {
    return grid.key().kind == PageKey::Kind::Search ? PageKey{PageKey::Kind::Search} : grid.key();
}

}  // namespace

bool isTextTable(const Table& table) {
    return table.origin == Table::Origin::Text;
}

std::string noteOf(const Table& table, const TableRow& row, Content content) {
    const bool hasCopies = !row.cells.empty() && !row.cells[0].copies.empty();
    switch (content) {
        case Content::Names:
            if (isTextTable(table))
                return printable(row.label.empty() ? "(in " + listSome(row.containers, 1) + ")" : row.label);
            return printable(row.name);
        case Content::Labels: return printable(row.label);
        case Content::Originals: return hasCopies ? originalText(row.cells[0].copies[0]) : "";
        default: return hasCopies ? std::to_string(row.cells[0].copies.size()) : "";
    }
}

float GridLayout::widthOf(const TableGrid& grid, const GridColumn& column, const CellLooks& looks, const Edits& edits) {
    if (const auto chosen = chosen_.find({layoutKeyOf(grid), column.id()}); chosen != chosen_.end())
        return chosen->second;
    const auto [fitting, isNew] = fitting_.try_emplace(column.id());
    if (!isNew) return fitting->second;
    const Table& table = grid.page().table();
    // The arrow that sorts lies over the end of a long heading.
    const float ofHeading = ImGui::CalcTextSize(column.heading.c_str()).x - (column.key.empty() ? 0 : em(0.9F));
    float widest = std::max(ofHeading, em(1.8F));
    for (size_t at = 0; at < table.rows.size(); at += 1 + table.rows.size() / kMeasuredRows) {
        const TableRow& row = table.rows[at];
        std::string shown;
        if (column.content == Content::Cells) {
            const TableCell& cell = row.cells[grid.view().columns[column.position]];
            shown = looks.of(cell.copies, cell.isInherited, edits).text;
        } else {
            shown = noteOf(table, row, column.content);
        }
        widest = std::max(widest,
                          ImGui::CalcTextSize(shown.c_str()).x + (column.left == 0 ? em(row.base ? 1.5F : 0.5F) : 0));
    }
    const float margin = column.key.empty() ? kMarginOfNotes : kColumnMargin;
    return fitting->second = std::min(widest / em(1) + margin, widestOf(column.content));
}

const std::vector<GridColumn>& GridLayout::arrange(const TableGrid& grid, const CellLooks& looks, const Edits& edits,
                                                   float room) {
    if (measuredGeneration_ != grid.generation()) fitting_.clear();
    measuredGeneration_ = grid.generation();
    const Table& table = grid.page().table();
    columns_ = {{Content::Names,
                 (grid.page().isList()
                      ? "Name"
                      : printable(table.label.empty() || table.origin == Table::Origin::Shape ? "Row" : table.label)) +
                     " ",
                 isTextTable(table) ? "label" : "row"}};
    for (size_t column = 0; column < grid.columnCount(); ++column)
        columns_.push_back(
            {Content::Cells, printable(grid.columnAt(column).title()), grid.columnAt(column).name, column});
    if (grid.page().isList()) {
        columns_.push_back({Content::Originals, "Original"});
        columns_.push_back({Content::Copies, "Copies"});
        columns_.push_back({Content::Labels, "Meaning", "label"});
    }
    float left = 0;
    for (GridColumn& column : columns_) {
        column.left = left;
        column.width = std::floor(em(widthOf(grid, column, looks, edits)));
        if (column.content == Content::Names)
            column.width = std::min(column.width, std::floor(room * kMostShareOfNames));
        if (column.content == Content::Labels && room - left > em(kNarrowestLabels)) column.width = room - left;
        left += column.width;
    }
    return columns_;
}

void GridLayout::widenTo(const GridColumn& column, float width) {
    const auto fitting = fitting_.find(column.id());
    if (fitting != fitting_.end() && em(width) > column.width) fitting->second = width + kMarginOfNotes;
}

void GridLayout::resize(const TableGrid& grid, const GridColumn& column, std::optional<float> width) {
    fitting_.erase(column.id());
    chosen_.erase({layoutKeyOf(grid), column.id()});
    if (width) chosen_[{layoutKeyOf(grid), column.id()}] = std::max(*width, 2.0F);
}

}  // namespace lupatch::gui
