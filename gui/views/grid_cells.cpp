#include "views/grid_cells.h"

#include "base/encoding.h"
#include "base/text.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

/// Columns are as wide as their first rows need, within these bounds in lines of text.
constexpr size_t kMeasuredRows = 40;
constexpr float kNarrowestColumn = 4;
constexpr float kWidestColumn = 18;

std::string gridTextOf(const Cell& cell, const Edits& edits) {
    if (cell.copies().empty()) return {};
    const Copy& copy = cell.copies()[0];
    if (!copy.use->hashName.empty() && !edits.has(copy)) return printable("#" + copy.use->hashName);
    return printable(replaceAll(shownText(copy, edits), "\n", "\\n"));
}

/// A string's row is named by its hash, which says nothing to people.
bool isKnownByLabel(const Table& table) {
    return table.origin == Table::Origin::Text;
}

class GridPainter {
public:
    GridPainter(TableGrid& grid, const Session& session, const std::map<ScriptKey, ScriptClaims>& claims,
                const std::string* typed)
        : grid_(grid), session_(session), claims_(claims), typed_(typed) {}

    GridClick draw() {
        constexpr ImGuiTableFlags kFlags =
            kListFlags | ImGuiTableFlags_ScrollX | ImGuiTableFlags_Resizable | ImGuiTableFlags_NoSavedSettings;
        const std::string id =
            fmt::format("{} {} {} {}", grid_.query.table, grid_.query.columns, grid_.columnCount(), em(1));
        if (!ImGui::BeginTable(id.c_str(), static_cast<int>(grid_.columnCount() + 1), kFlags)) return click_;
        ImGui::TableSetupScrollFreeze(1, 2);
        setUpColumns();
        // Tab moves from cell to cell, and must not land in a filter.
        ImGui::PushAllowKeyboardFocus(false);
        drawHeader();
        drawFilters();
        const float height = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
        if (grid_.scrollsToCursor)
            scrollToRow(grid_.cursor().row, height, 2 * height + ImGui::GetFrameHeightWithSpacing());
        forVisibleRows(
            grid_.rowCount(), [&](size_t row) { drawRow(row, height); }, height);
        ImGui::PopAllowKeyboardFocus();
        grid_.scrollsToCursor = false;
        ImGui::EndTable();
        return click_;
    }

private:
    std::string headingOfRows() const { return isKnownByLabel(*grid_.table()) ? "label" : "row"; }

    std::string shownNameOfRow(size_t row) const {
        const TableRow& named = grid_.rowAt(row);
        return printable(isKnownByLabel(*grid_.table()) && !named.label.empty() ? named.label : named.name);
    }

    void setUpColumns() const {
        const auto setUp = [&](const std::string& heading, const std::function<std::string(size_t)>& textInRow) {
            float width = ImGui::CalcTextSize(heading.c_str()).x + em(1.6F);
            for (size_t row = 0; row < std::min(grid_.rowCount(), kMeasuredRows); ++row)
                width = std::max(width, ImGui::CalcTextSize(textInRow(row).c_str()).x + em(1.2F));
            ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed,
                                    std::clamp(width, em(kNarrowestColumn), em(kWidestColumn)));
        };
        setUp(grid_.query.table, [&](size_t row) { return shownNameOfRow(row) + "      "; });
        for (size_t column = 0; column < grid_.columnCount(); ++column)
            setUp(grid_.columnAt(column).name, [&](size_t row) {
                return gridTextOf(grid_.cellAt({row, column}), session_.edits());
            });
    }

    void selectByClick(TableGrid::Spot from, TableGrid::Spot to) {
        // While a refused value waits in the entry, the selection that it is meant for stays.
        if (grid_.hasCells() && !typed_) grid_.select(from, to, ImGui::GetIO().KeyShift, ImGui::GetIO().KeyCtrl);
    }

    /// A click on the name selects the column, and one on the arrow sorts by it.
    bool drawHeading(const std::string& column, const std::string& shown, const std::string& help) {
        TableGrid::Query& query = grid_.query;
        const bool sorts = query.sortBy == column;
        ImGui::PushID(ImGui::TableGetColumnIndex());
        text(sorts && !query.descends ? "↑" : "↓", sorts ? palette().accent : palette().faint);
        if (ImGui::IsItemClicked()) {
            query.sortBy = sorts && query.descends ? "" : column;
            query.descends = sorts && !query.descends;
        }
        tip("Sort");
        ImGui::SameLine();
        selectable(printable(shown), false);
        const bool clicked = ImGui::IsItemClicked();
        if (!help.empty()) tip(help);
        ImGui::PopID();
        return clicked;
    }

    void drawHeader() {
        ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
        ImGui::TableNextColumn();
        const float frozenEdge = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x + em(0.5F);
        if (drawHeading(headingOfRows(), grid_.query.table, {})) selectByClick(grid_.lastSpot(), {});
        for (size_t column = 0; column < grid_.columnCount(); ++column) {
            ImGui::TableNextColumn();
            if (grid_.scrollsToCursor && column == grid_.cursor().column) scrollToColumn(frozenEdge);
            const TableColumn& heading = grid_.columnAt(column);
            if (drawHeading(heading.name, heading.name, heading.help.empty() ? heading.label : heading.help))
                selectByClick({grid_.lastSpot().row, column}, {0, column});
        }
    }

    static void scrollToColumn(float frozenEdge) {
        const float left = ImGui::GetCursorScreenPos().x;
        const float pastRight =
            left + ImGui::GetContentRegionAvail().x + em(2) - ImGui::GetWindowPos().x - ImGui::GetWindowWidth();
        ImGui::SetScrollX(ImGui::GetScrollX() + std::min(left - frozenEdge, std::max(pastRight, 0.0F)));
    }

    void drawFilters() {
        ImGui::TableNextRow();
        for (size_t column = 0; column <= grid_.columnCount(); ++column) {
            ImGui::TableNextColumn();
            ImGui::PushID(static_cast<int>(column));
            ImGui::SetNextItemWidth(-FLT_MIN);
            const std::string name = column == 0 ? headingOfRows() : grid_.columnAt(column - 1).name;
            const auto known = grid_.query.filters.find(name);
            std::string filter = known == grid_.query.filters.end() ? "" : known->second;
            if (ImGui::InputTextWithHint("##filter", "filter", &filter)) grid_.query.filters[name] = filter;
            tip("A word to look for, or a test such as >100, =*cop* or !=0");
            ImGui::PopID();
        }
    }

    void drawSwatch(const TableRow& row) const {
        std::array<float, 3> parts{};
        const std::array<const char*, 3> names = {"red", "green", "blue"};
        for (size_t i = 0; i < parts.size(); ++i) {
            const std::optional<size_t> column = Tables::findColumn(*grid_.table(), names[i]);
            const std::optional<Datum> part =
                column ? datumOf({grid_.table(), &row, *column}, session_.edits()) : std::nullopt;
            if (!part || !part->isNumber()) return;
            parts[i] = static_cast<float>(std::clamp(part->number().asDouble(), 0.0, 1.0));
        }
        ImGui::ColorButton("colour", {parts[0], parts[1], parts[2], 1}, ImGuiColorEditFlags_NoTooltip,
                           {em(0.9F), em(0.9F)});
        ImGui::SameLine();
    }

    void drawRow(size_t row, float height) {
        const TableRow& named = grid_.rowAt(row);
        ImGui::TableNextRow(0, height);
        ImGui::TableNextColumn();
        drawSwatch(named);
        selectable(shownNameOfRow(row), false, 0, named.base ? palette().faint : plainColour());
        if (ImGui::IsItemClicked()) selectByClick({row, grid_.lastSpot().column}, {row, 0});
        if (!named.label.empty()) tip(printable(named.label + ", " + named.name));
        for (size_t column = 0; column < grid_.columnCount(); ++column) {
            if (!ImGui::TableNextColumn()) continue;
            ImGui::PushID(static_cast<int>(column));
            drawCell({row, column});
            ImGui::PopID();
        }
    }

    const LayerInfo* holderOf(const Copy& copy) const {
        const auto script = claims_.find(keyOf(ScriptCopy{copy.file, copy.script}));
        return script == claims_.end() ? nullptr : script->second.holderOf(copy.place());
    }

    bool isPending(const Cell& cell) const {
        return std::ranges::any_of(cell.copies(), [&](const Copy& copy) { return session_.edits().has(copy); });
    }

    ImVec4 colourOf(const Cell& cell) const {
        if (!cell.hasOwnValue() || cell.copies()[0].use->isComputed()) return palette().faint;
        if (isPending(cell)) return palette().pending;
        if (!isChanged(cell, session_.edits())) return plainColour();
        const LayerInfo* holder = holderOf(cell.copies()[0]);
        return holder && holder->kind == LayerKind::Mod ? palette().accent : palette().shipped;
    }

    std::string describe(const Cell& cell) const {
        const Copy& copy = cell.copies()[0];
        std::string words = cell.name();
        if (cell.isInherited()) words += "\nThis level has no value of its own here.";
        if (copy.original) words += "\nOriginal: " + shownText(copy.original->datum());
        if (const LayerInfo* holder = holderOf(copy)) words += "\nShipped value from: " + holder->title();
        if (isPending(cell)) words += "\nPending";
        return cell.heading().help.empty() ? words : words + "\n" + cell.heading().help;
    }

    void drawCell(TableGrid::Spot spot) {
        const Cell cell = grid_.cellAt(spot);
        const bool isCursor = spot == grid_.cursor();
        if (grid_.isSelected(spot))
            ImGui::TableSetBgColor(ImGuiTableBgTarget_CellBg,
                                   ImGui::GetColorU32(isCursor ? ImGuiCol_HeaderActive : ImGuiCol_Header));
        const bool isFlag = !cell.copies().empty() && cell.copies()[0].use->type == DatumType::Flag;
        const std::string shown = isCursor && typed_ ? printable(*typed_) : gridTextOf(cell, session_.edits());
        selectable(shown, false, 0, colourOf(cell));
        if (ImGui::IsItemClicked()) selectByClick(spot, spot);
        if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) return;
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) click_ = isFlag ? GridClick::Ticked : GridClick::Opened;
        const bool dragsFromACell = ImGui::IsMouseDragging(ImGuiMouseButton_Left) &&
                                    ImGui::GetMouseCursor() == ImGuiMouseCursor_Arrow && ImGui::IsWindowFocused() &&
                                    !typed_ && !ImGui::GetIO().WantTextInput;
        if (dragsFromACell) grid_.select(spot, spot, true, false);
        if (!dragsFromACell && !cell.copies().empty()) tip(describe(cell));
    }

    TableGrid& grid_;
    const Session& session_;
    const std::map<ScriptKey, ScriptClaims>& claims_;
    const std::string* typed_;
    GridClick click_ = GridClick::None;
};

}  // namespace

GridClick drawGridCells(TableGrid& grid, const Session& session, const std::map<ScriptKey, ScriptClaims>& claims,
                        const std::string* typed) {
    return GridPainter(grid, session, claims, typed).draw();
}

}  // namespace lupatch::gui
