#include "state/table_grid.h"

#include "base/text.h"
#include "csv/csv.h"

namespace lupatch::gui {
namespace {

using CellInput = std::pair<Cell, NewValue>;

TableQuery coreQueryOf(const Table& table, const TableGrid::Query& query) {
    TableQuery result;
    for (const auto& [column, filter] : query.filters) {
        const std::string_view words = trim(filter);
        if (words.empty()) continue;
        const bool isTest = std::string_view("=!<>").find(words[0]) != std::string_view::npos;
        result.where.push_back(
            RowCondition::parse(isTest ? fmt::format("{}{}", column, words) : fmt::format("{}=*{}*", column, words)));
    }
    const std::vector<std::string_view> words = split(trim(query.columns), ' ');
    for (const TableColumn& column : table.columns) {
        const auto isInName = [&](std::string_view word) {
            return !word.empty() && matchesPattern(fmt::format("*{}*", word), column.name);
        };
        if (std::ranges::any_of(words, isInName)) result.columns.push_back(column.name);
    }
    if (!query.sortBy.empty()) result.order.push_back({query.sortBy, query.descends});
    return result;
}

/// For a number, `+50%`, `-10%` and `*2` are short for arithmetic on `old`, rounded if the number is whole.
NewValue valueTypedInto(const Cell& cell, std::string_view typed) {
    typed = trim(typed);
    const Use* use = cell.copies().empty() ? nullptr : cell.copies()[0].use;
    const bool isPercent = typed.size() > 2 && typed.ends_with('%') && (typed[0] == '+' || typed[0] == '-');
    if (!use || use->type != DatumType::Number || (!isPercent && !typed.starts_with('*') && !typed.starts_with('/')))
        return NewValue(typed);
    const std::string formula =
        isPercent ? fmt::format("old*(100{})/100", typed.substr(0, typed.size() - 1)) : fmt::format("old{}", typed);
    return NewValue(use->value.kind() == Kind::Integer ? "round(" + formula + ")" : formula);
}

bool holdsWords(const Cell& cell) {
    return !cell.copies().empty() &&
           (cell.copies()[0].use->type == DatumType::String || cell.copies()[0].use->type == DatumType::Text);
}

Edits editsOfInputs(const Session& session, const std::vector<CellInput>& inputs, size_t& skipped) {
    std::vector<Assignment> assignments;
    skipped = 0;
    for (const auto& [cell, value] : inputs) {
        const bool takesMassEdit =
            cell.hasOwnValue() && !cell.copies()[0].use->isComputed() && !cell.copies()[0].use->isProtected();
        if (inputs.size() > 1 && !takesMassEdit) {
            ++skipped;
            continue;
        }
        const bool allTicked =
            std::ranges::all_of(cell.copies(), [&](const Copy& copy) { return session.isTicked(copy); });
        if (allTicked) assignments.push_back({cell.name(), value});
        for (const Copy& copy : cell.copies()) {
            if (!allTicked && session.isTicked(copy)) assignments.push_back({cell.name(), value, {}, copy.file->name});
        }
    }
    Edits edits = session.edits();
    assign(session.game(), assignments, {}, edits);
    return edits;
}

}  // namespace

std::string textForTyping(const Cell& cell, const Edits& edits) {
    const std::optional<Datum> value = datumOf(cell, edits);
    if (!value) return {};
    std::string bare = shownText(*value);
    const bool needsQuotes = holdsWords(cell) && (bare != trim(bare) || bare == "original" ||
                                                  bare.find_first_of("\"\r\n\t") != std::string::npos);
    return needsQuotes ? NewValue::of(*value).text() : bare;
}

void TableGrid::refresh(const Session& session) {
    if (built_ == query && game_ == session.gamePointer()) return;
    const bool keepsSelection = built_ == query;
    built_ = query;
    game_ = session.gamePointer();
    view_ = {game_->tables().find(query.table)};
    problem_.clear();
    try {
        if (view_.table) view_ = viewOf(*view_.table, coreQueryOf(*view_.table, query), session.edits());
    } catch (const Error& error) {
        // The columns stay, since the filter that is at fault is typed in one of them.
        problem_ = error.what();
        view_.columns = viewOf(*view_.table, {}).columns;
    }
    if (view_.columns.size() > kMostColumns) {
        problem_ = fmt::format("Only {} of {} columns are in view. Name the ones that you want.", kMostColumns,
                               view_.columns.size());
        view_.columns.resize(kMostColumns);
    }
    // What cannot be seen must not take an edit.
    const Spot spot = keepsSelection ? cursor() : Spot{0, cursor().column};
    blocks_ = {{spot, spot}};
    move(0, 0, false);
}

void TableGrid::goTo(const Session& session, const Cell& cell) {
    query = {cell.table->name};
    if (cell.column >= kMostColumns) query.columns = cell.heading().name;
    refresh(session);
    Spot spot;
    while (spot.row + 1 < rowCount() && rowAt(spot.row).name != cell.row->name) ++spot.row;
    while (spot.column + 1 < columnCount() && columnAt(spot.column).name != cell.heading().name) ++spot.column;
    select(spot, spot, false, false);
    scrollsToCursor = true;
}

bool TableGrid::isSelected(Spot spot) const {
    return std::ranges::any_of(blocks_, [&](const Block& block) {
        const Spot first = block.topLeft();
        const Spot last = block.bottomRight();
        return spot.row >= first.row && spot.row <= last.row && spot.column >= first.column &&
               spot.column <= last.column;
    });
}

void TableGrid::select(Spot from, Spot to, bool extend, bool add) {
    if (extend) {
        blocks_.back().to = to;
        return;
    }
    if (!add) blocks_.clear();
    blocks_.push_back({from, to});
}

void TableGrid::move(ptrdiff_t rows, ptrdiff_t columns, bool extend) {
    const auto stepWithin = [](size_t from, ptrdiff_t step, size_t count) {
        const auto last = static_cast<ptrdiff_t>(std::max<size_t>(count, 1) - 1);
        return static_cast<size_t>(std::clamp<ptrdiff_t>(static_cast<ptrdiff_t>(from) + step, 0, last));
    };
    const Spot spot{stepWithin(cursor().row, rows, rowCount()), stepWithin(cursor().column, columns, columnCount())};
    select(spot, spot, extend, false);
    scrollsToCursor = true;
}

std::vector<Cell> TableGrid::selectedCells() const {
    std::vector<Cell> cells;
    for (size_t row = 0; row < rowCount(); ++row) {
        for (size_t column = 0; column < columnCount(); ++column) {
            if (isSelected({row, column})) cells.push_back(cellAt({row, column}));
        }
    }
    return cells;
}

std::string TableGrid::selectionAsText(const Edits& edits) const {
    const Spot first = blocks_.back().topLeft();
    const Spot last = blocks_.back().bottomRight();
    std::string text;
    for (size_t row = first.row; row <= last.row; ++row) {
        for (size_t column = first.column; column <= last.column; ++column) {
            const Cell cell = cellAt({row, column});
            const std::string shown = cell.copies().empty() ? "" : shownText(cell.copies()[0], edits);
            text += holdsWords(cell) ? csv::wordsCell(shown) : shown;
            text += column == last.column ? '\n' : '\t';
        }
    }
    return text;
}

Edits TableGrid::editsTyping(const Session& session, std::string_view typed, size_t& skipped) const {
    std::vector<CellInput> inputs;
    for (const Cell& cell : selectedCells()) inputs.emplace_back(cell, valueTypedInto(cell, typed));
    // What is typed over a whole row is meant for the cells of the cursor's type, not for the names beside the numbers.
    const Cell atCursor = cellAt(cursor());
    const bool goesBack = trim(typed) == "original";
    const bool isOneCell = inputs.size() == 1;
    const size_t ofOtherTypes = std::erase_if(inputs, [&](const CellInput& input) {
        const std::vector<Copy>& copies = input.first.copies();
        if (copies.empty() || isOneCell) return false;
        if (goesBack) return copies[0].original == nullptr;
        return !atCursor.copies().empty() && copies[0].use->type != atCursor.copies()[0].use->type;
    });
    Edits edits = editsOfInputs(session, inputs, skipped);
    skipped += ofOtherTypes;
    return edits;
}

Edits TableGrid::editsPasting(const Session& session, std::string_view clipboard, size_t& skipped) const {
    const std::vector<csv::Row> rows = csv::readRows(clipboard, '\t');
    if (rows.empty()) fail("the clipboard holds no cells");
    std::vector<CellInput> inputs;
    const auto paste = [&](const Cell& cell, const std::string& text) {
        if (!text.empty())
            inputs.emplace_back(cell,
                                holdsWords(cell) ? NewValue::of({DatumType::Text, text}) : valueTypedInto(cell, text));
    };
    if (rows.size() == 1 && rows[0].cells.size() == 1) {
        for (const Cell& cell : selectedCells()) paste(cell, rows[0].exactCell(0));
        return editsOfInputs(session, inputs, skipped);
    }
    const Spot start = blocks_.back().topLeft();
    for (const csv::Row& row : rows) {
        for (size_t column = 0; column < row.cells.size(); ++column) {
            const Spot spot{start.row + row.number - 1, start.column + column};
            if (spot.row >= rowCount() || spot.column >= columnCount())
                fail("the pasted cells reach past the table's edge");
            paste(cellAt(spot), row.exactCell(column));
        }
    }
    return editsOfInputs(session, inputs, skipped);
}

Edits TableGrid::editsFillingDown(const Session& session, size_t& skipped) const {
    const Spot first = blocks_.back().topLeft();
    const Spot last = blocks_.back().bottomRight();
    std::vector<CellInput> inputs;
    for (size_t column = first.column; column <= last.column; ++column) {
        const std::optional<Datum> top = datumOf(cellAt({first.row, column}), session.edits());
        for (size_t row = first.row + 1; top && row <= last.row; ++row)
            inputs.emplace_back(cellAt({row, column}), NewValue::of(*top));
    }
    return editsOfInputs(session, inputs, skipped);
}

}  // namespace lupatch::gui
