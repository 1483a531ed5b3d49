// A report of changes as the rows of one list, with what is ticked and which changes show their copies.
#pragma once

#include "app/change_report.h"

namespace lupatch::gui {

/// How many copies there are to tick, and how many of them are ticked.
struct TickCount {
    size_t ticked = 0;
    size_t all = 0;
};

class ChangeRows {
public:
    struct Row {
        enum class Type : uint8_t { Section, Change, Copy, Line };

        Type type = Type::Section;
        size_t section = 0;
        size_t change = 0;
        size_t copy = 0;
        /// For a line of a diff: its sign, which is `+`, `-` or a space, and the text to show.
        char sign = ' ';
        std::string line;
    };

    /// Starts afresh, with everything ticked.
    void show(ChangeReport report, size_t tickCount);
    /// Takes a fuller report of the same changes, and keeps the ticks.
    void update(ChangeReport report);
    /// Lines of code and text wrap after this many characters.
    void wrapAt(size_t columns);

    const ChangeReport& report() const { return report_; }
    const std::vector<Row>& rows() const { return rows_; }
    const Change& changeOf(const Row& row) const { return report_[row.section].changes[row.change]; }
    size_t rowOfSection(size_t section) const { return rowOfSection_[section]; }

    static bool canOpen(const Change& change);
    bool isOpen(const Row& row) const { return opensAll_ != flipped_.contains({row.section, row.change}); }
    /// Shows or hides the copies of the row's change. Returns the position of that change's own row.
    size_t setOpen(size_t row, bool open);

    const Ticks& ticks() const { return ticks_; }
    TickCount countOf(const Row& row) const;
    TickCount total() const { return {static_cast<size_t>(std::ranges::count(ticks_, true)), ticks_.size()}; }
    /// Ticks all that the row stands for, or unticks it if all is ticked already.
    void toggle(const Row& row);
    void tickAll(bool on);

private:
    void layOut();
    void addLines(Row row, char sign, std::string_view text);
    void countSections();
    std::vector<size_t> ticksOf(const Row& row) const;
    TickCount count(const std::vector<size_t>& positions) const;

    ChangeReport report_;
    std::vector<Row> rows_;
    std::vector<size_t> rowOfSection_;
    size_t columns_ = 100;
    bool opensAll_ = false;
    /// The changes that the user has opened or closed, against what `opensAll_` says.
    std::set<std::pair<size_t, size_t>> flipped_;
    Ticks ticks_;
    std::vector<TickCount> countOfSection_;
};

}  // namespace lupatch::gui
