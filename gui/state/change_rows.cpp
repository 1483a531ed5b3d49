#include "state/change_rows.h"

#include "base/encoding.h"
#include "base/text.h"

namespace lupatch::gui {
namespace {

/// With up to this many copies to tick, about a screenful, all are shown from the start.
constexpr size_t kCopiesShownAtOnce = 20;

/// How many bytes of this UTF-8 text go on its first line. It breaks after a space if one is near.
size_t firstLineLength(std::string_view text, size_t columns) {
    size_t end = 0;
    for (size_t column = 0; column < columns && end < text.size(); ++column) end = characterEnd(text, end);
    const size_t space = text.substr(0, end).rfind(' ');
    return end < text.size() && space != std::string_view::npos && space > end / 2 ? space + 1 : end;
}

}  // namespace

void ChangeRows::show(ChangeReport report, size_t tickCount) {
    ticks_.assign(tickCount, true);
    opensAll_ = tickCount != 0 && tickCount <= kCopiesShownAtOnce;
    flipped_.clear();
    update(std::move(report));
}

void ChangeRows::update(ChangeReport report) {
    report_ = std::move(report);
    layOut();
    countSections();
}

void ChangeRows::wrapAt(size_t columns) {
    if (columns == columns_) return;
    columns_ = columns;
    layOut();
}

bool ChangeRows::canOpen(const Change& change) {
    return change.copies.size() > 1 && !change.copies.front().file.empty();
}

void ChangeRows::addLines(Row row, char sign, std::string_view text) {
    row.type = Row::Type::Line;
    row.sign = sign;
    const std::string shown = printable(replaceAll(std::string(text), "\t", "    "));
    std::string_view rest = shown;
    do {
        const size_t length = firstLineLength(rest, std::max<size_t>(columns_, 20));
        row.line = std::string{rest.size() == shown.size() ? sign : ' ', ' '}.append(rest.substr(0, length));
        rows_.push_back(row);
        rest.remove_prefix(length);
    } while (!rest.empty());
}

void ChangeRows::layOut() {
    rows_.clear();
    rowOfSection_.clear();
    for (size_t section = 0; section < report_.size(); ++section) {
        rowOfSection_.push_back(rows_.size());
        rows_.push_back({Row::Type::Section, section});
        for (size_t index = 0; index < report_[section].changes.size(); ++index) {
            const Row row{Row::Type::Change, section, index};
            const Change& change = changeOf(row);
            rows_.push_back(row);
            for (size_t copy = 0; canOpen(change) && isOpen(row) && copy < change.copies.size(); ++copy)
                rows_.push_back({Row::Type::Copy, section, index, copy});
            if (report_[section].kind == ReportSection::Kind::Text) {
                const std::string before = change.before.value_or(ShownValue()).text;
                const std::string after = change.after.value_or(ShownValue()).text;
                for (const std::string_view line : splitLines(before)) addLines(row, '-', line);
                for (const std::string_view line : splitLines(after)) addLines(row, '+', line);
            }
            for (const std::string_view line : splitLines(change.diff)) {
                const bool hasSign = line.starts_with('+') || line.starts_with('-') || line.starts_with(' ');
                addLines(row, hasSign ? line[0] : ' ', line.substr(hasSign ? 1 : 0));
            }
        }
    }
}

size_t ChangeRows::setOpen(size_t row, bool open) {
    if (rows_[row].type == Row::Type::Section) return row;
    while (rows_[row].type != Row::Type::Change) --row;
    if (isOpen(rows_[row]) == open) return row;
    const std::pair key(rows_[row].section, rows_[row].change);
    if (flipped_.erase(key) == 0) flipped_.insert(key);
    layOut();
    return row;
}

std::vector<size_t> ChangeRows::ticksOf(const Row& row) const {
    std::vector<size_t> positions;
    const std::span<const Change> changes = report_[row.section].changes;
    for (const Change& change : row.type == Row::Type::Section ? changes : changes.subspan(row.change, 1)) {
        const std::span<const ChangedCopy> copies = change.copies;
        for (const ChangedCopy& copy : row.type == Row::Type::Copy ? copies.subspan(row.copy, 1) : copies) {
            if (copy.tick && *copy.tick < ticks_.size()) positions.push_back(*copy.tick);
        }
    }
    return positions;
}

TickCount ChangeRows::count(const std::vector<size_t>& positions) const {
    const auto ticked = std::ranges::count_if(positions, [&](size_t position) { return ticks_[position]; });
    return {static_cast<size_t>(ticked), positions.size()};
}

void ChangeRows::countSections() {
    countOfSection_.clear();
    for (size_t section = 0; section < report_.size(); ++section)
        countOfSection_.push_back(count(ticksOf({Row::Type::Section, section})));
}

TickCount ChangeRows::countOf(const Row& row) const {
    return row.type == Row::Type::Section ? countOfSection_[row.section] : count(ticksOf(row));
}

void ChangeRows::toggle(const Row& row) {
    const TickCount before = countOf(row);
    for (const size_t position : ticksOf(row)) ticks_[position] = before.ticked != before.all;
    countSections();
}

void ChangeRows::tickAll(bool on) {
    ticks_.assign(ticks_.size(), on);
    countSections();
}

}  // namespace lupatch::gui
