// Which columns a grid draws, and how wide they are. Beside the cells there are the rows' names and, in a list, notes.
#pragma once

#include "state/table_grid.h"
#include "views/cell_look.h"

namespace lupatch::gui {

struct GridColumn {
    enum class Content : uint8_t { Names, Cells, Originals, Labels, Copies };

    Content content = Content::Cells;
    std::string heading;
    /// What a query calls it. Empty if it cannot be sorted or filtered.
    std::string key;
    /// For cells, its position among the columns that are in view.
    size_t position = 0;
    /// In pixels, from the left of the names.
    float left = 0;
    float width = 0;

    /// Two columns may have one heading.
    std::string id() const { return heading + key; }
    float right() const { return left + width; }
};

class GridLayout {
public:
    /// The names come first, and then the cells.
    const std::vector<GridColumn>& arrange(const TableGrid& grid, const CellLooks& looks, const Edits& edits,
                                           float room);
    /// In lines of text. Without a width, the column fits its content again.
    void resize(const TableGrid& grid, const GridColumn& column, std::optional<float> width);
    /// It does not narrow the column, nor change a width that the user chose.
    void widenTo(const GridColumn& column, float width);

private:
    float widthOf(const TableGrid& grid, const GridColumn& column, const CellLooks& looks, const Edits& edits);

    std::vector<GridColumn> columns_;
    /// By the columns' ids, in lines of text. They are measured for all rows, so that filtering moves no column.
    std::map<std::string, float> fitting_;
    uint64_t measuredGeneration_ = 0;
    std::map<std::pair<PageKey, std::string>, float> chosen_;
};

bool isTextTable(const Table& table);
/// What a column other than one of cells shows in this row.
std::string noteOf(const Table& table, const TableRow& row, GridColumn::Content content);

}  // namespace lupatch::gui
