// Changes as every preview, the history and the list of mods show them: a summary by table, and beside it each change.
#pragma once

#include "state/change_rows.h"
#include "widgets/list_cursor.h"

namespace lupatch::gui {

class RowPainter;

class ChangeList {
public:
    /// Starts at the top. With a count of ticks, every copy has a box and starts ticked.
    void show(ChangeReport report, size_t tickCount = 0);
    /// Takes a fuller report of the same changes, and keeps the ticks and the position.
    void update(ChangeReport report);
    /// The changes of these names are shown as having a finding.
    void mark(std::set<std::string> names) { marked_ = std::move(names); }

    const Ticks& ticks() const { return rows_.ticks(); }
    TickCount total() const { return rows_.total(); }
    float wantedHeight() const;

    /// The line of buttons above a list with ticks. This and `draw` return whether a tick changed.
    bool drawTickButtons(std::string_view one, std::string_view many);
    /// A height of 0 fills the room.
    bool draw(float height, bool hasKeys);

private:
    static constexpr size_t kColumns = 5;
    using Cells = std::array<std::string, kColumns>;

    Cells cellsOf(const ChangeRows::Row& row) const;
    void fitColumns(float width);
    float leftOfColumn(size_t column) const;
    void takeKeys();
    void goToSection(size_t section);
    void toggle(const ChangeRows::Row& row);
    void drawSummary();
    void drawHeader() const;
    void drawRows(bool hasKeys);
    void drawRow(size_t index, bool hasKeys);
    void drawCells(const RowPainter& painter, const ChangeRows::Row& row) const;

    ChangeRows rows_;
    ListCursor cursor_;
    std::set<std::string> marked_;
    std::array<float, kColumns> widths_{};
    /// The width of the list that the columns were fitted to, or 0 if they must be fitted again.
    float fittedWidth_ = 0;
    std::optional<size_t> rowForTop_;
    /// Rows are opened once they are all drawn, since that changes them.
    std::optional<size_t> rowToOpen_;
    bool tickChanged_ = false;
};

}  // namespace lupatch::gui
