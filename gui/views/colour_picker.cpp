#include "views/colour_picker.h"

#include "widgets/controls.h"

namespace lupatch::gui {

std::optional<ColourColumns> colourColumnsOf(const Table& table) {
    const std::optional<size_t> red = Tables::findColumn(table, "red");
    const std::optional<size_t> green = Tables::findColumn(table, "green");
    const std::optional<size_t> blue = Tables::findColumn(table, "blue");
    if (!red || !green || !blue) return std::nullopt;
    return ColourColumns{*red, *green, *blue};
}

std::optional<ImVec4> colourOfRow(const TableRow& row, const ColourColumns& columns, const Edits& edits) {
    std::array<float, 3> parts{};
    for (size_t i = 0; i < parts.size(); ++i) {
        const std::optional<Datum> part = datumOf({nullptr, &row, columns[i]}, edits);
        const double amount = part && part->isNumber() ? part->number().asDouble() : -1;
        if (!(amount >= 0 && amount <= 1)) return std::nullopt;
        parts[i] = static_cast<float>(amount);
    }
    return ImVec4(parts[0], parts[1], parts[2], 1);
}

void ColourPicker::open(const TableGrid& grid, const Edits& edits) {
    const std::optional<ColourColumns> columns = colourColumnsOf(grid.page().table());
    const TableRow& row = grid.rowAt(grid.cursor().row);
    const std::optional<ImVec4> colour = columns && !row.base ? colourOfRow(row, *columns, edits) : std::nullopt;
    if (!colour) return;
    first_ = chosen_ = {colour->x, colour->y, colour->z};
    ImGui::OpenPopup("colour");
}

std::optional<GridEdit> ColourPicker::draw(const TableGrid& grid) {
    if (!ImGui::BeginPopup("colour")) return std::nullopt;
    const std::optional<ColourColumns> columns = colourColumnsOf(grid.page().table());
    ImGui::SetNextItemWidth(em(13));
    ImGui::ColorPicker3("##colour", chosen_.data(), ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex);
    std::optional<GridEdit> edit;
    if (mainButton("Use this colour") && columns && grid.hasCells()) {
        // A script may write a part as the whole number 0 or 1, and most colours lie between.
        edit = GridEdit{.options = {.retypes = true}};
        for (size_t i = 0; i < chosen_.size(); ++i) {
            if (chosen_[i] == first_[i]) continue;
            edit->inputs.push_back(
                {grid.page().cellAt(grid.rowAt(grid.cursor().row), (*columns)[i]), fmt::format("{:.2f}", chosen_[i])});
            edit->spots.push_back(grid.cursor());
        }
    }
    ImGui::SameLine();
    if (button("Cancel") || pressed(ImGuiKey_Escape) || edit) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return edit;
}

}  // namespace lupatch::gui
