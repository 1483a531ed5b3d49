#include "sheets/wide_sheet.h"

#include "base/text.h"
#include "lua/words.h"
#include "sheets/cell_number.h"
#include "sheets/cell_stamp.h"

namespace lupatch {
namespace {

/// The heading of a column that the sheet adds. A table's own column of that name goes first.
std::string addedHeading(const Table& table, const std::string& name) {
    return Tables::findColumn(table, name) ? "#" + name : name;
}

/// A spreadsheet saves a flag in the language of its user.
std::optional<bool> flagInCell(std::string_view cell) {
    constexpr std::string_view kTrue =
        " true 1 wahr vrai verdadero verdadeiro vero waar sant sann sand tosi prawda "
        "pravda igaz ИСТИНА ";
    constexpr std::string_view kFalse =
        " false 0 falsch faux falso onwaar falskt usann falsk epÄtosi faŁsz nepravda "
        "hamis ЛОЖЬ ";
    const std::string word = " " + lowerCase(cell) + " ";
    if (kTrue.find(word) != std::string_view::npos) return true;
    return kFalse.find(word) != std::string_view::npos ? std::optional(false) : std::nullopt;
}

class WideSheetReader {
public:
    WideSheetReader(const Game& game, const csv::Row& header, char separator, const std::string& source,
                    SheetOptions options)
        : game_(game), table_(*tableOfHeader(game, header)), source_(source), options_(options), style_{separator} {
        within(locationOf(header), [&] { takeHeader(header); });
    }

    std::vector<Assignment> read(std::span<const csv::Row> rows, std::vector<std::string>& notes) {
        for (const csv::Row& row : rows) learnStyleFrom(row);
        for (const csv::Row& row : rows) within(locationOf(row), [&] { takeRow(row); });
        if (!stale_.empty()) {
            notes.push_back("left alone, as they were not edited in the sheet but have changed in the game since: " +
                            listSome(stale_) + ". Delete the 'stamp' column to apply every cell");
        }
        if (!unsettable_.empty())
            notes.push_back("left alone, as they have no value of their own in this game: " + listSome(unsettable_));
        return std::move(assignments_);
    }

private:
    std::string locationOf(const csv::Row& row) const { return fmt::format("{}: row {}", source_, row.number); }

    void takeHeader(const csv::Row& header) {
        headings_ = header.cells;
        isPadded_ = !header.untrimmed.empty();
        std::set<size_t> seen;
        for (size_t i = 1; i < headings_.size(); ++i) {
            const std::string heading = lowerCase(headings_[i]);
            if (heading == addedHeading(table_, "stamp")) stampAt_ = i;
            if (heading.empty() || heading.starts_with('#') || stampAt_ == i ||
                heading == addedHeading(table_, "label"))
                continue;
            columnAt_[i] = requireColumn(table_, heading);
            if (!seen.insert(columnAt_[i]).second) fail("two columns are called '{}'", heading);
        }
    }

    void learnStyleFrom(const csv::Row& row) {
        const TableRow* known = game_.tables().findRow(table_, row.cells[0]);
        for (const auto& [at, column] : columnAt_) {
            const std::optional<Datum> value = known ? datumOf({&table_, known, column}, {}) : std::nullopt;
            if (value && value->isNumber() && at < row.cells.size()) style_.learnFrom(row.cells[at]);
        }
    }

    void takeRow(const csv::Row& row) {
        if (row.hasOpenQuote) fail("a quote is opened and never closed");
        if (row.cells == headings_ || row.cells[0].starts_with('#')) return;
        for (size_t at = headings_.size(); at < row.cells.size(); ++at) {
            if (!row.cells[at].empty())
                fail("it has more cells than the header, so a '{}' may have split one of them", style_.separator);
        }
        if (row.cells[0].empty()) fail("its first cell, which names the row, is empty");
        const TableRow& known = requireRow(game_, table_, row.cells[0]);
        const std::string stamp = stampAt_ && *stampAt_ < row.cells.size() ? lowerCase(row.cells[*stampAt_]) : "";
        for (const auto& entry : columnAt_) {
            const Cell cell{&table_, &known, entry.second};
            if (entry.first >= row.cells.size()) continue;
            within(cell.name(), [&] { takeCell(row, entry.first, cell, isStamp(stamp) ? stamp : ""); });
        }
    }

    /// None for a formula such as `old*2`, and for what is no value at all.
    std::optional<Datum> valueIn(const csv::Row& row, size_t at, const Use& use) const {
        const std::string& written = row.cells[at];
        if (use.isComputed() || use.type == DatumType::Symbol) return Datum(DatumType::Symbol, written);
        if (use.type == DatumType::Number) {
            const auto number = Number::parse(written == use.text ? written : plainCell(written, style_));
            return number ? std::optional<Datum>(*number) : std::nullopt;
        }
        if (use.type == DatumType::Flag) {
            const std::optional<bool> flag = flagInCell(written);
            return flag ? std::optional(lua::flagOf(*flag)) : std::nullopt;
        }
        const std::string present = shownText(use.datum());
        const std::string words = !isPadded_ ? row.exactCell(at) : trim(present) == trim(written) ? present : written;
        return Datum(use.type, withLineEnds(words, use.text.find("\r\n") == std::string::npos ? "\n" : "\r\n"));
    }

    static bool holds(const Copy& copy, const Datum& value) {
        if (value.isNumber()) return isSameOrRounded(value.number(), copy.use->value);
        const std::string shown = withLineEnds(shownText(copy, {}), "\n");
        return (copy.use->isComputed() ? trim(shown) : shown) == withLineEnds(value.text(), "\n");
    }

    void takeCell(const csv::Row& row, size_t at, const Cell& cell, const std::string& stamp) {
        const std::string& written = row.cells[at];
        const Use* use = cell.copies().empty() ? nullptr : cell.copies()[0].use;
        const bool takesWords =
            use && !use->isComputed() && (use->type == DatumType::String || use->type == DatumType::Text);
        if (written.empty() && !takesWords) return;
        const bool isFromHere = !options_.isInMod && stamp.starts_with(stampStart_);
        if (!use) {
            if (isFromHere) fail("the script does not write this cell, so it cannot be set");
            return unsettable_.push_back(cell.name());
        }

        const std::optional<Datum> value = valueIn(row, at, *use);
        const auto holdsIt = [&](const Copy& copy) { return value && holds(copy, *value); };
        const bool isUnedited = value && stampHas(stamp, stampPart(cell, *value));
        const bool isEdited = !stamp.empty() && !isUnedited;
        // The sheet shows one copy for all, so only an edit says that copies which differ are to be the same.
        const bool differs =
            isEdited ? !std::ranges::all_of(cell.copies(), holdsIt) : std::ranges::none_of(cell.copies(), holdsIt);
        const bool isSettable = !cell.isInherited() && !use->isComputed();
        if (isUnedited && (isFromHere || !isSettable)) {
            if (differs && isSettable) stale_.push_back(cell.name());
            return;
        }
        // Another edition may lack a string that this game has, and the empty cell does not ask for an empty string.
        if (written.empty() && stampHas(stamp, stampPartOfNoValue(cell))) return;
        const std::string meaning = !value              ? written
                                    : value->isNumber() ? plainFigure(value->number().asDouble())
                                                        : value->text();
        const auto& [earlier, earlierRow] =
            seen_.try_emplace({cell.row, cell.column}, meaning, row.number).first->second;
        if (earlier != meaning) fail("it is also in row {}, with another value", earlierRow);
        // An edit counts even if a mod has given that value since the sheet was written.
        if (!differs && !(isEdited && isSettable)) return;
        if (!isSettable && !isEdited) return unsettable_.push_back(cell.name());
        const bool isFormula = !value && use->type == DatumType::Number;
        const bool isTyped = !value || value->type() == DatumType::Symbol;
        assignments_.push_back(
            {cell.name(), isTyped ? NewValue(isFormula ? plainCell(written, style_) : written) : NewValue::of(*value),
             locationOf(row)});
    }

    const Game& game_;
    const Table& table_;
    const std::string& source_;
    SheetOptions options_;
    const std::string stampStart_ = stampStart(game_);
    SheetStyle style_;
    std::vector<std::string> headings_;
    /// A sheet with spaces around its headings has them around every cell, and they are then no part of the words.
    bool isPadded_ = false;
    std::map<size_t, size_t> columnAt_;
    std::optional<size_t> stampAt_;
    std::map<std::pair<const TableRow*, size_t>, std::pair<std::string, size_t>> seen_;
    std::vector<std::string> stale_;
    std::vector<std::string> unsettable_;
    std::vector<Assignment> assignments_;
};

}  // namespace

std::string wideSheetText(const Game& game, const TableView& view, const Edits& edits) {
    const Table& table = *view.table;
    const bool hasLabels = std::ranges::any_of(view.rows, [](const TableRow* row) { return !row->label.empty(); });
    std::string text = csv::wordsCell(table.name) + (hasLabels ? "," + addedHeading(table, "label") : "");
    for (const size_t column : view.columns) text += "," + csv::wordsCell(table.columns[column].name);
    text += "," + addedHeading(table, "stamp") + "\n";
    const std::string start = stampStart(game);
    for (const TableRow* row : view.rows) {
        std::string stamp = start;
        text += csv::wordsCell(row->name) + (hasLabels ? "," + csv::wordsCell(row->label) : "");
        for (const size_t column : view.columns) {
            const Cell cell{&table, row, column};
            text += ',';
            if (cell.copies().empty()) {
                stamp += stampPartOfNoValue(cell);
                continue;
            }
            const Copy& copy = cell.copies()[0];
            const std::string shown = shownText(copy, edits);
            const bool isComputed = copy.use->isComputed();
            const bool isBare =
                !isComputed && (copy.use->type == DatumType::Number || copy.use->type == DatumType::Flag);
            text += isBare ? shown : csv::wordsCell(shown);
            stamp += stampPart(cell, isComputed ? Datum(DatumType::Symbol, shown) : copy.use->datum());
        }
        text += "," + stamp + "\n";
    }
    return text;
}

const Table* tableOfHeader(const Game& game, const csv::Row& row) {
    const auto isFilled = [](const std::string& cell) { return !cell.empty(); };
    return std::ranges::count_if(row.cells, isFilled) < 2 ? nullptr : game.tables().find(row.cells[0]);
}

std::vector<Assignment> readWideSheet(const Game& game, std::span<const csv::Row> rows, char separator,
                                      const std::string& source, SheetOptions options,
                                      std::vector<std::string>& notes) {
    return WideSheetReader(game, rows[0], separator, source, options).read(rows.subspan(1), notes);
}

}  // namespace lupatch
