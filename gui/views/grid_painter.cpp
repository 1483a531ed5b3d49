#include "views/grid_painter.h"

#include "base/text.h"
#include "views/colour_picker.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

class GridPainter {
public:
    GridPainter(const TableGrid& grid, const GridFrame& frame, const CellLooks& looks, const Edits& edits)
        : grid_(grid),
          frame_(frame),
          looks_(looks),
          edits_(edits),
          colourColumns_(colourColumnsOf(grid.page().table())) {}

    /// Returns the width that its numbers need.
    float paintColumn(const GridColumn& column, const std::optional<std::string>& typed) {
        widestNumber_ = 0;
        frame_.clipTo(column, frame_.bodyTop(), frame_.bottomRight.y);
        const size_t last = frame_.rowAt(frame_.bottomRight.y, grid_.rowCount());
        for (size_t row = frame_.rowAt(frame_.bodyTop(), grid_.rowCount()); row <= last; ++row) {
            enter(column, row);
            const TableGrid::Spot spot{row, column.position};
            if (column.content == GridColumn::Content::Names) {
                paintName(row);
            } else if (column.content != GridColumn::Content::Cells) {
                const bool isAmount =
                    column.content == GridColumn::Content::Copies ||
                    (column.content == GridColumn::Content::Originals && isNumber(grid_.contentAt(spot)));
                write(noteOf(grid_.page().table(), grid_.rowAt(row), column.content), palette().faint, isAmount, 0);
            } else if (typed && spot == grid_.cursor()) {
                write(printableLines(*typed), plainColour(), false, 0);
            } else {
                paintCell(spot);
            }
        }
        canvas_.AddLine({bottomRight_.x - 1, frame_.bodyTop()}, {bottomRight_.x - 1, bottomRight_.y},
                        ImGui::GetColorU32(ImGuiCol_TableBorderLight));
        ImGui::PopClipRect();
        return widestNumber_;
    }

    void outline(TableGrid::Spot spot, ImVec4 colour) {
        const GridColumn& column = (*frame_.columns)[spot.column + 1];
        frame_.clipTo(column, frame_.bodyTop(), frame_.bottomRight.y);
        const ImVec2 corner{frame_.leftOf(column), frame_.topOf(spot.row)};
        canvas_.AddRect({corner.x + 1, corner.y + 1}, {corner.x + column.width - 1, corner.y + frame_.rowHeight - 1},
                        ImGui::GetColorU32(colour), 0, 0, em(0.12F));
        ImGui::PopClipRect();
    }

private:
    static bool isNumber(const TableCell& cell) {
        return !cell.copies.empty() && cell.copies[0].use->type == DatumType::Number &&
               !cell.copies[0].use->isComputed() && cell.copies[0].use->hashName.empty();
    }

    void fill(ImGuiCol colour) { canvas_.AddRectFilled(topLeft_, bottomRight_, ImGui::GetColorU32(colour)); }

    void enter(const GridColumn& column, size_t row) {
        topLeft_ = {frame_.leftOf(column), frame_.topOf(row)};
        bottomRight_ = {topLeft_.x + column.width, topLeft_.y + frame_.rowHeight};
        if (row % 2 == 1) fill(ImGuiCol_TableRowBgAlt);
    }

    /// Game text wraps, and other text that does not fit is shortened. `indent` is in lines of text. Returns the width
    /// that the cell would need.
    float write(const std::string& words, ImVec4 colour, bool toTheRight, float indent) {
        const float margin = em(0.35F);
        const ImVec4 room{topLeft_.x + margin + em(indent), topLeft_.y, bottomRight_.x - margin, bottomRight_.y};
        const float width = ImGui::CalcTextSize(words.c_str()).x;
        const bool wraps = isTextTable(grid_.page().table()) && topLeft_.x != frame_.topLeft.x;
        const bool fits = width <= room.z - room.x && words.find('\n') == std::string::npos;
        const std::string shown =
            wraps || fits ? words : shortenedToFit(replaceAll(words, "\n", " ¶ "), room.z - room.x);
        canvas_.AddText(nullptr, 0, {toTheRight && fits ? room.z - width : room.x, room.y + em(0.2F)},
                        ImGui::GetColorU32(colour), shown.data(), shown.data() + shown.size(),
                        wraps ? room.z - room.x : 0, &room);
        return width + em(indent) + 2 * margin;
    }

    /// A square of the height of a letter, with its middle at `x`.
    std::pair<ImVec2, ImVec2> boxAround(float x) const {
        const ImVec2 corner{std::floor(x - em(0.45F)), std::floor(topLeft_.y + em(0.25F))};
        return {corner, {corner.x + std::floor(em(0.9F)), corner.y + std::floor(em(0.9F))}};
    }

    void paintName(size_t row) {
        const TableRow& named = grid_.rowAt(row);
        fill(row == grid_.cursor().row ? ImGuiCol_Header : ImGuiCol_MenuBarBg);
        const std::optional<ImVec4> colour =
            colourColumns_ && !named.base ? colourOfRow(named, *colourColumns_, edits_) : std::nullopt;
        if (colour) {
            const auto [from, to] = boxAround(topLeft_.x + em(0.75F));
            canvas_.AddRectFilled(from, to, ImGui::GetColorU32(*colour), em(0.15F));
            canvas_.AddRect(from, to, ImGui::GetColorU32(ImGuiCol_Border), em(0.15F));
        }
        const float indent = (colourColumns_ ? 1.1F : 0) + (named.base ? 1.0F : 0);
        const std::string name = noteOf(grid_.page().table(), named, GridColumn::Content::Names);
        if (grid_.page().isRemoved(named)) {
            write("– " + name, palette().error, false, indent);
        } else if (const TableCell* added = firstCellIfAdded(named)) {
            write("+ " + name, looks_.of(added->copies, false, edits_).colour(), false, indent);
        } else {
            const bool isFaint = named.base || (isTextTable(grid_.page().table()) && named.label.empty());
            write(name, isFaint ? palette().faint : plainColour(), false, indent);
        }
    }

    /// Null unless the original game has none of the row's values.
    static const TableCell* firstCellIfAdded(const TableRow& row) {
        const TableCell* first = nullptr;
        for (const TableCell& cell : row.cells) {
            if (cell.isInherited || cell.copies.empty() || cell.copies[0].use->isComputed()) continue;
            if (cell.copies[0].original) return nullptr;
            if (!first) first = &cell;
        }
        return first;
    }

    void paintTickBox(bool isTicked, ImVec4 colour) {
        const auto [from, to] = boxAround((topLeft_.x + bottomRight_.x) / 2);
        canvas_.AddRect(from, to, ImGui::GetColorU32(colour), em(0.15F));
        if (isTicked) canvas_.AddText({from.x + em(0.1F), from.y - em(0.1F)}, ImGui::GetColorU32(colour), "✓");
    }

    void paintCell(TableGrid::Spot spot) {
        const TableCell& cell = grid_.contentAt(spot);
        if (grid_.isSelected(spot)) fill(ImGuiCol_Header);
        if (cell.copies.empty()) return;
        const CellLook look = looks_.of(cell.copies, cell.isInherited, edits_);
        write(std::string(look.mark()), look.colour(), false, 0);
        const bool isFlag = cell.copies[0].use->type == DatumType::Flag && !look.text.ends_with("…");
        if (isFlag) {
            ImVec4 colour = look.colour();
            if (cell.isInherited) colour.w /= 2;
            return paintTickBox(look.text.find("true") != std::string::npos, colour);
        }
        if (spot == grid_.cursor() && offersChoices(grid_, spot)) {
            write("▼", palette().accent, true, 0);
            bottomRight_.x -= em(1);
        }
        const float needed = write(look.text, look.colour(), isNumber(cell), look.mark().empty() ? 0 : 1);
        if (isNumber(cell)) widestNumber_ = std::max(widestNumber_, needed);
        bottomRight_.x = topLeft_.x + (*frame_.columns)[spot.column + 1].width;
    }

    const TableGrid& grid_;
    const GridFrame& frame_;
    const CellLooks& looks_;
    const Edits& edits_;
    std::optional<ColourColumns> colourColumns_;
    ImDrawList& canvas_ = *ImGui::GetWindowDrawList();
    /// The corners of the cell that is being painted.
    ImVec2 topLeft_;
    ImVec2 bottomRight_;
    float widestNumber_ = 0;
};

}  // namespace

bool offersChoices(const TableGrid& grid, TableGrid::Spot spot) {
    const Cell cell = grid.cellAt(spot);
    if (cell.isLoose() || cell.isInherited()) return false;
    return cell.type() == DatumType::Symbol || (cell.type() == DatumType::String && !cell.heading().names.empty());
}

void paintGridBody(const TableGrid& grid, GridLayout& layout, const GridFrame& frame, const CellLooks& looks,
                   const Edits& edits, const std::optional<std::string>& typed,
                   std::optional<TableGrid::Spot> refused) {
    GridPainter painter(grid, frame, looks, edits);
    for (const GridColumn& column : *frame.columns) {
        if (frame.shows(column)) layout.widenTo(column, painter.paintColumn(column, typed) / em(1));
    }
    painter.outline(grid.cursor(), palette().accent);
    if (refused && refused->column < grid.columnCount()) painter.outline(*refused, palette().error);
}

}  // namespace lupatch::gui
