// The colour of a row whose table has the columns red, green and blue, each from 0 to 1.
#pragma once

#include <imgui.h>

#include "state/grid_edits.h"

namespace lupatch::gui {

using ColourColumns = std::array<size_t, 3>;

std::optional<ColourColumns> colourColumnsOf(const Table& table);
/// None if one of the three is no number.
std::optional<ImVec4> colourOfRow(const TableRow& row, const ColourColumns& columns, const Edits& edits);

class ColourPicker {
public:
    /// Does nothing if the cursor's row has no colour of its own.
    void open(const TableGrid& grid, const Edits& edits);
    /// Returns the edit once the user has agreed to a colour.
    std::optional<GridEdit> draw(const TableGrid& grid);

private:
    std::array<float, 3> first_{};
    std::array<float, 3> chosen_{};
};

}  // namespace lupatch::gui
