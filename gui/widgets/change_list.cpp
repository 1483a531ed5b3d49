#include "widgets/change_list.h"

#include <numeric>

#include "base/encoding.h"
#include "base/text.h"
#include "widgets/access_keys.h"
#include "widgets/controls.h"
#include "widgets/row_painter.h"

namespace lupatch::gui {
namespace {

using RowType = ChangeRows::Row::Type;

constexpr std::array<const char*, 5> kChangeHeadings = {"Name", "Meaning", "Old", "New", "Where"};

std::string whereOfChange(const Change& change) {
    std::string where = change.copies.size() == 1 ? change.copies[0].file : "";
    if (change.copies.size() > 1) where = counted(change.copies.size(), "copy", "copies");
    return where + (where.empty() || change.remark.empty() ? "" : ", ") + change.remark;
}

}  // namespace

void ChangeList::show(ChangeReport report, size_t tickCount) {
    rows_.show(std::move(report), tickCount);
    marked_.clear();
    fittedWidth_ = 0;
    rowForTop_ = 0;
    // The cursor starts on the first thing that has a tick of its own.
    const bool startsWithCopy = rows_.rows().size() > 2 && rows_.rows()[2].type == RowType::Copy;
    cursor_.moveTo(startsWithCopy ? 2 : 1);
    cursor_.limitTo(rows_.rows().size());
}

void ChangeList::update(ChangeReport report) {
    rows_.update(std::move(report));
    cursor_.limitTo(rows_.rows().size());
    fittedWidth_ = 0;
}

float ChangeList::wantedHeight() const {
    return RowPainter::height() * (static_cast<float>(rows_.rows().size()) + 1.5F) + em(1);
}

ChangeList::Cells ChangeList::cellsOf(const ChangeRows::Row& row) const {
    const Change& change = rows_.changeOf(row);
    // Text is too long for a column, so it has lines of its own.
    const bool isText = rows_.report()[row.section].kind == ReportSection::Kind::Text;
    const auto shown = [&](const std::optional<ShownValue>& side, const char* whenAbsent) -> std::string {
        if (!side) return whenAbsent;
        return isText ? "" : printable(side->text);
    };
    return {printable(change.name()), printable(change.label), shown(change.before, "added"),
            shown(change.after, "removed"), printable(whereOfChange(change))};
}

/// Each column gets what its longest cell needs. Where that is too much, the widest columns give way, and the names
/// last.
void ChangeList::fitColumns(float width) {
    constexpr size_t kRowsMeasured = 2000;
    fittedWidth_ = width;
    widths_.fill(em(3.5F));
    widths_[1] = em(5);
    const std::vector<ChangeRows::Row>& rows = rows_.rows();
    for (size_t i = 0; i < rows.size(); i += 1 + rows.size() / kRowsMeasured) {
        if (rows[i].type == RowType::Section) continue;
        const Cells cells = cellsOf(rows[i]);
        for (size_t column = 0; column < kColumns; ++column)
            widths_[column] = std::max(widths_[column], ImGui::CalcTextSize(cells[column].c_str()).x + em(1));
    }
    const float room = width - leftOfColumn(0);
    const auto sum = [&] { return std::accumulate(widths_.begin(), widths_.end(), 0.0F); };
    for (float& each : widths_) each = std::min(each, room);
    while (sum() > std::max(room, em(10))) {
        const auto widestOther = std::max_element(widths_.begin() + 1, widths_.end());
        float& giving = widths_[0] > 2 * *widestOther ? widths_[0] : *widestOther;
        giving -= em(0.25F);
    }
    const float spare = std::clamp((room - sum()) / kColumns, 0.0F, em(3));
    for (float& each : widths_) each += spare;

    ImGui::PushFont(codeFont());
    rows_.wrapAt(static_cast<size_t>(std::max(0.0F, room / ImGui::CalcTextSize("m").x - 3)));
    ImGui::PopFont();
    cursor_.limitTo(rows_.rows().size());
}

/// To the left of the first column are the tick, and the arrow that shows a change's copies.
float ChangeList::leftOfColumn(size_t column) const {
    const float margin = (ticks().empty() ? 0 : RowPainter::tickWidth()) + em(1.3F);
    return std::accumulate(widths_.begin(), widths_.begin() + static_cast<ptrdiff_t>(column), margin);
}

void ChangeList::goToSection(size_t section) {
    rowForTop_ = rows_.rowOfSection(section);
    cursor_ = {};
    cursor_.moveTo(*rowForTop_);
}

void ChangeList::toggle(const ChangeRows::Row& row) {
    rows_.toggle(row);
    tickChanged_ = tickChanged_ || rows_.countOf(row).all != 0;
}

void ChangeList::takeKeys() {
    cursor_.takeKeys(rows_.rows().size());
    const size_t section = rows_.rows()[cursor_.row()].section;
    if (ImGui::GetIO().KeyCtrl && pressed(ImGuiKey_DownArrow) && section + 1 < rows_.report().size())
        goToSection(section + 1);
    if (ImGui::GetIO().KeyCtrl && pressed(ImGuiKey_UpArrow))
        goToSection(section > 0 && cursor_.row() == rows_.rowOfSection(section) ? section - 1 : section);
    if (pressed(ImGuiKey_Space)) toggle(rows_.rows()[cursor_.row()]);
    if (pressed(ImGuiKey_RightArrow)) cursor_.moveTo(rows_.setOpen(cursor_.row(), true));
    if (pressed(ImGuiKey_LeftArrow)) cursor_.moveTo(rows_.setOpen(cursor_.row(), false));
}

bool ChangeList::drawTickButtons(std::string_view one, std::string_view many) {
    const bool ticksAll = keyButton("Tick &all");
    ImGui::SameLine();
    const bool ticksNone = keyButton("Tick n&one");
    if (ticksAll || ticksNone) rows_.tickAll(ticksAll);
    ImGui::SameLine();
    text(fmt::format("{} of {} ticked.", total().ticked, counted(total().all, one, many)));
    ImGui::SameLine();
    faint("↑ ↓ move, Space ticks, → shows the copies, Ctrl+↓ goes to the next table.");
    return ticksAll || ticksNone;
}

void ChangeList::drawSummary() {
    const RowPainter header;
    header.put(em(0.3F), header.width(), "Summary", palette().faint);
    const size_t current = rows_.rows()[cursor_.row()].section;
    const auto drawSection = [&](size_t section) {
        const ChangeRows::Row row{RowType::Section, section};
        const RowPainter painter;
        if (section == current) painter.fill(ImGui::GetColorU32(ImGuiCol_Header, 0.5F));
        const std::string count = std::to_string(rows_.report()[section].changes.size());
        const float countLeft = painter.width() - ImGui::CalcTextSize(count.c_str()).x - em(0.3F);
        const float left = ticks().empty() ? em(0.3F) : RowPainter::tickWidth();
        painter.put(left, countLeft - left - em(0.4F), printable(rows_.report()[section].title), plainColour());
        painter.put(countLeft, painter.width(), count, palette().pending);
        if (painter.putTick(0, rows_.countOf(row))) {
            toggle(row);
        } else if (painter.isClicked()) {
            goToSection(section);
        }
    };
    forVisibleRows(rows_.report().size(), drawSection, RowPainter::height());
}

void ChangeList::drawHeader() const {
    const RowPainter painter;
    for (size_t column = 0; column < kColumns; ++column)
        painter.put(leftOfColumn(column), widths_[column], kChangeHeadings[column], palette().faint);
}

void ChangeList::drawCells(const RowPainter& painter, const ChangeRows::Row& row) const {
    const Change& change = rows_.changeOf(row);
    const TickCount count = rows_.countOf(row);
    const bool isHeldBack = count.all != 0 && count.ticked == 0;
    const ImVec4& dim = palette().faint;
    std::array<ImVec4, kColumns> colours = {plainColour(), dim, dim, palette().pending, dim};
    if (marked_.contains(change.name())) colours[0] = colours[3] = palette().error;
    if (!change.remark.empty()) colours[4] = palette().mark;
    const Cells cells = cellsOf(row);
    for (size_t column = 0; column < kColumns; ++column) {
        const float room = column + 1 == kColumns ? painter.width() - leftOfColumn(column) : widths_[column] - em(0.6F);
        painter.put(leftOfColumn(column), room, cells[column], isHeldBack ? dim : colours[column]);
    }
    if (ChangeRows::canOpen(change)) painter.put(leftOfColumn(0) - em(1.1F), em(2), rows_.isOpen(row) ? "▾" : "▸", dim);
}

void ChangeList::drawRow(size_t index, bool hasKeys) {
    const ChangeRows::Row& row = rows_.rows()[index];
    const RowPainter painter;
    if (row.type == RowType::Section) painter.fill(ImGui::GetColorU32(ImGuiCol_TableHeaderBg));
    if (index == cursor_.row() && hasKeys) painter.fill(ImGui::GetColorU32(ImGuiCol_Header, 0.7F));
    const float left = leftOfColumn(0);
    const float tickLeft = row.type == RowType::Copy ? left : 0;
    if (row.type == RowType::Section) {
        const ReportSection& section = rows_.report()[row.section];
        painter.put(left, painter.width() - left,
                    fmt::format("{} ({})", printable(section.title), section.changes.size()), plainColour());
    } else if (row.type == RowType::Change) {
        drawCells(painter, row);
    } else if (row.type == RowType::Copy) {
        painter.put(left + RowPainter::tickWidth(), painter.width() - left - em(2),
                    printable(rows_.changeOf(row).copies[row.copy].file), palette().faint);
    } else {
        const ImVec4& changed = row.sign == '+' ? palette().shipped : palette().error;
        ImGui::PushFont(codeFont());
        painter.put(left, painter.width() - left, row.line, row.sign == ' ' ? palette().faint : changed);
        ImGui::PopFont();
    }
    if (row.type != RowType::Line && painter.putTick(tickLeft, rows_.countOf(row))) {
        toggle(row);
    } else if (painter.isClicked() && row.type == RowType::Change) {
        rowToOpen_ = index;
    }
    if (painter.isClicked()) cursor_.moveTo(index);
}

void ChangeList::drawRows(bool hasKeys) {
    if (rowForTop_) {
        ImGui::SetScrollY(static_cast<float>(*rowForTop_) * RowPainter::height());
        rowForTop_.reset();
    } else {
        cursor_.scrollIntoView(RowPainter::height());
    }
    forVisibleRows(
        rows_.rows().size(), [&](size_t index) { drawRow(index, hasKeys); }, RowPainter::height());
    if (rowToOpen_) rows_.setOpen(*rowToOpen_, !rows_.isOpen(rows_.rows()[*rowToOpen_]));
    rowToOpen_.reset();
}

bool ChangeList::draw(float height, bool hasKeys) {
    if (rows_.report().empty()) {
        pane("nothing", {0, height}, true, [] { faint("No value, text or code changes."); });
        return false;
    }
    tickChanged_ = false;
    hasKeys = hasKeys && !ImGui::GetIO().WantTextInput;
    if (hasKeys) takeKeys();
    if (const float room = ImGui::GetContentRegionAvail().x; room > em(55) || !ticks().empty()) {
        pane("summary", {std::min(em(14), room / 5), height}, true, [&] { drawSummary(); });
        ImGui::SameLine();
    }
    pane("changes", {0, height}, true, [&] {
        const float width = ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize;
        if (width != fittedWidth_) fitColumns(width);
        drawHeader();
        pane("rows", {}, false, [&] { drawRows(hasKeys); });
    });
    return tickChanged_;
}

}  // namespace lupatch::gui
