#include "sheets/wide_sheet.h"

#include "base/encoding.h"
#include "base/text.h"
#include "game/suggest.h"
#include "lua/tables/records.h"
#include "lua/words.h"
#include "rows/cell_code.h"
#include "sheets/cell_number.h"
#include "sheets/cell_stamp.h"
#include "sheets/cell_words.h"
#include "sheets/spoiled_cells.h"

namespace lupatch {
namespace {

/// The heading of a column that the sheet adds. A table's own column of that name goes first.
std::string addedHeading(const Table& table, const std::string& name) {
    return Tables::findColumn(table, name) ? "#" + name : name;
}

class WideSheetReader {
public:
    WideSheetReader(const Game& game, const csv::Row& header, size_t keyAt, char separator, const std::string& source,
                    SheetOptions options)
        : game_(game),
          table_(requireTable(game, header.cells[keyAt])),
          keyAt_(keyAt),
          source_(source),
          options_(options),
          style_{separator} {
        within(locationOf(header), [&] { takeHeader(header); });
    }

    std::vector<Assignment> read(std::span<const csv::Row> rows, std::vector<std::string>& notes) {
        for (const csv::Row& row : rows) learnStyleFrom(row);
        for (const csv::Row& row : rows) within(locationOf(row), [&] { takeRow(row); });
        within(source_, [&] { spoiled_.requireLettersKept(); });
        noteUnreadColumns(rows, notes);
        if (!retyped_.empty()) notes.push_back(noteOnRetyped(retyped_));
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
        for (size_t i = 0; i < headings_.size(); ++i) {
            const std::string heading = lowerCase(headings_[i]);
            if (heading == addedHeading(table_, "stamp")) stampAt_ = i;
            if (heading == addedHeading(table_, "label")) labelAt_ = i;
            if (heading == addedHeading(table_, "like")) likeAt_ = i;
            if (i == keyAt_ || heading.starts_with('#') || stampAt_ == i || labelAt_ == i || likeAt_ == i) continue;
            if (const std::optional<size_t> column = Tables::findColumn(table_, heading)) {
                columnAt_[i] = *column;
                if (!seen.insert(*column).second) fail("two columns are called '{}'", heading);
            } else {
                if (!heading.empty()) refuseNearMiss(heading);
                unread_.push_back(i);
            }
        }
        for (const size_t at : unread_) {
            if (columnAt_.empty() && !likeAt_ && !headings_[at].empty()) requireColumn(table_, headings_[at]);
        }
    }

    void refuseNearMiss(const std::string& heading) const {
        std::vector<std::string_view> names = {"stamp"};
        for (const TableColumn& column : table_.columns) names.push_back(column.name);
        if (const std::string hint = suggestFrom(heading, names); !hint.empty()) {
            fail("the table {} has no column '{}'.{} If it holds your notes, put a # in front", table_.name,
                 printable(heading), hint);
        }
    }

    void noteUnreadColumns(std::span<const csv::Row> rows, std::vector<std::string>& notes) const {
        std::vector<std::string> names;
        for (const size_t at : unread_) {
            if (!headings_[at].empty()) {
                names.push_back("'" + printable(headings_[at]) + "'");
            } else if (std::ranges::any_of(rows, [&](const csv::Row& row) { return !cellAt(row, at).empty(); })) {
                names.push_back(fmt::format("column {}, which has no heading", at + 1));
            }
        }
        if (names.empty()) return;
        notes.push_back(fmt::format("{}: not read, as the table {} has no such column: {}", source_, table_.name,
                                    join(names, ", ")));
    }

    static std::string_view cellAt(const csv::Row& row, size_t at) {
        return at < row.cells.size() ? std::string_view(row.cells[at]) : std::string_view();
    }

    void learnStyleFrom(const csv::Row& row) {
        const TableRow* known = game_.tables().findRow(table_, cellAt(row, keyAt_));
        for (const auto& [at, column] : columnAt_) {
            const std::optional<Datum> value = known ? datumOf({&table_, known, column}, {}) : std::nullopt;
            if (value && value->isNumber() && at < row.cells.size()) style_.learnFrom(row.cells[at]);
        }
    }

    void takeRow(const csv::Row& row) {
        if (row.hasOpenQuote) fail("a quote is opened and never closed");
        const std::string_view key = cellAt(row, keyAt_);
        requireNoFormulaError(key);
        const bool isComment = key.starts_with('#') || (key.empty() && row.cells[0].starts_with('#'));
        if (row.cells == headings_ || isComment) return;
        for (size_t at = headings_.size(); at < row.cells.size(); ++at) {
            if (!row.cells[at].empty())
                fail("it has more cells than the header, so a '{}' may have split one of them", style_.separator);
        }
        if (key.empty()) fail("its cell under '{}', which names the row, is empty", table_.name);
        const std::string_view like = likeAt_ ? cellAt(row, *likeAt_) : "";
        const TableRow* existing = game_.tables().findRow(table_, key);
        // A sheet can be applied again, and then has the rows that it added. A step of a ladder is never that row.
        if (!like.empty() && (!existing || existing->isNumbered())) return takeNewRow(row, std::string(key), like);
        if (!existing && takeNewLevelRow(row, key)) return;
        const TableRow& known = existing ? *existing : requireRow(game_, table_, key);
        const std::string stamp = stampAt_ && *stampAt_ < row.cells.size() ? lowerCase(row.cells[*stampAt_]) : "";
        for (const auto& entry : columnAt_) {
            const Cell cell{&table_, &known, entry.second};
            if (entry.first >= row.cells.size()) continue;
            within(cell.name(), [&] { takeCell(row, entry.first, cell, isStamp(stamp) ? stamp : ""); });
        }
    }

    /// Only the cells that differ from the model's are set, so a line that was pasted from it gets the next number in a
    /// column that counts up.
    void takeNewRow(const csv::Row& row, const std::string& key, std::string_view like) {
        assignments_.push_back(Assignment::addingRow(table_.name, key, std::string(like)));
        assignments_.back().location = locationOf(row);
        const auto earlier = modelOfNewRow_.find(tableWord(like));
        const TableRow& model = earlier != modelOfNewRow_.end() ? *earlier->second : requireRow(game_, table_, like);
        modelOfNewRow_.try_emplace(tableWord(key), &model);
        const std::string name = table_.name + "." + tableWord(key);
        takeDifferences(row, name, model);
        const std::string label(labelAt_ ? cellAt(row, *labelAt_) : "");
        if (!label.empty() && label != model.label) {
            const std::string words =
                wordsInCell(row, *labelAt_, {}, [](const std::string& /*words*/) { return false; });
            assignments_.push_back({name + ".label", NewValue::of({DatumType::Text, words}), locationOf(row)});
        }
    }

    /// For a key such as `chubby.ep3_story`, where that level has no values of its own for the row yet.
    bool takeNewLevelRow(const csv::Row& row, std::string_view key) {
        const std::string name = fmt::format("{}.{}", table_.name, lowerCase(key));
        const std::optional<rows::BlankCell> first = rows::findBlankCell(game_, name + "." + table_.columns[0].name);
        if (first) takeDifferences(row, name, *first->row);
        return first.has_value();
    }

    void takeDifferences(const csv::Row& row, const std::string& name, const TableRow& model) {
        for (const auto& entry : columnAt_) {
            const Cell cell{&table_, &model, entry.second};
            const std::string target = name + "." + cell.heading().name;
            const Cell typed = cell.copies().empty() ? firstWrittenCell(cell.column) : cell;
            if (cellAt(row, entry.first).empty() || (!typed.copies().empty() && !typed.type())) continue;
            within(target, [&] {
                const std::optional<Datum> value =
                    cell.copies().empty() ? std::nullopt : valueIn(row, entry.first, cell, "");
                if (!value || !holds(cell.copies()[0], *value))
                    assignments_.push_back({target, newValueIn(row, entry.first, typed), locationOf(row)});
            });
        }
    }

    /// The cell that shows a column's type. It is blank if all are.
    Cell firstWrittenCell(size_t column) const {
        const auto hasIt = [&](const TableRow& row) { return !row.cells[column].copies.empty(); };
        const auto row = std::ranges::find_if(table_.rows, hasIt);
        return {&table_, row == table_.rows.end() ? table_.rows.data() : &*row, column};
    }

    NewValue newValueIn(const csv::Row& row, size_t at, const Cell& typed) const {
        const std::string& written = row.cells[at];
        if (!row.marked.contains(at)) requireNoFormulaError(written);
        if (written == "nil") return NewValue(written);
        if (typed.copies().empty())
            return NewValue(typed.heading().names.empty() ? plainCell(written, style_) : written);
        const std::optional<Datum> value = valueIn(row, at, typed, "");
        if (value && value->type() != DatumType::Symbol) return NewValue::of(*value);
        return NewValue(typed.use().type == DatumType::Number ? plainCell(written, style_) : written);
    }

    /// None for a formula such as `old*2`, and for what is no value at all.
    std::optional<Datum> valueIn(const csv::Row& row, size_t at, const Cell& cell, const std::string& stamp) const {
        const Use& use = *cell.copies()[0].use;
        const std::string& written = row.cells[at];
        if (use.isComputed() || use.type == DatumType::Symbol) return Datum(DatumType::Symbol, written);
        if (use.type == DatumType::Number) {
            if (isShortened(written, use.value)) return use.datum();
            const auto number = Number::parse(written == use.text ? written : plainCell(written, style_));
            return number ? std::optional<Datum>(*number) : std::nullopt;
        }
        if (use.type == DatumType::Flag) {
            const std::optional<bool> flag = flagInCell(written);
            return flag ? std::optional(lua::flagOf(*flag)) : std::nullopt;
        }
        const std::string present = shownText(use.datum());
        if (isPadded_) return Datum(use.type, trim(present) == trim(written) ? present : written);
        const auto isStamped = [&](const std::string& words) {
            return stampHas(stamp, stampPart(cell, {use.type, words}));
        };
        return Datum(use.type, wordsInCell(row, at, present, isStamped));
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
        if (!use && table_.origin == Table::Origin::Text) {
            if (isFromHere) fail("the game has no such string in that language. Add it, with its container");
            return unsettable_.push_back(cell.name());
        }
        if (!use || (written == "nil" && use->type != DatumType::Text && use->text != written)) {
            const Cell typed = use ? cell : firstWrittenCell(cell.column);
            if (!typed.copies().empty() && !typed.type()) return unsettable_.push_back(cell.name());
            return assignments_.push_back({cell.name(), newValueIn(row, at, typed), locationOf(row)});
        }
        const std::optional<Datum> value = valueIn(row, at, cell, stamp);
        const auto holdsIt = [&](const Copy& copy) { return value && holds(copy, *value); };
        const bool isUnedited = value && stampHas(stamp, stampPart(cell, *value));
        if (!isUnedited && !row.marked.contains(at) && written != use->text) requireNoFormulaError(written);
        if (takesWords && value && !isPadded_ && wasRetyped(row, at, value->text())) retyped_.push_back(cell.name());
        if (takesWords && value) spoiled_.add(cell.copies()[0], value->text(), isUnedited);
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
    size_t keyAt_;
    const std::string& source_;
    SheetOptions options_;
    const std::string stampStart_ = stampStart(game_);
    SheetStyle style_;
    std::vector<std::string> headings_;
    /// A sheet with spaces around its headings has them around every cell, and they are then no part of the words.
    bool isPadded_ = false;
    std::map<size_t, size_t> columnAt_;
    std::optional<size_t> stampAt_;
    std::optional<size_t> labelAt_;
    std::optional<size_t> likeAt_;
    /// A copy of a new row is a copy of that row's model.
    std::map<std::string, const TableRow*> modelOfNewRow_;
    std::vector<size_t> unread_;
    SpoiledCells spoiled_;
    std::map<std::pair<const TableRow*, size_t>, std::pair<std::string, size_t>> seen_;
    std::vector<std::string> retyped_;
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

std::optional<size_t> keyColumnOf(const Game& game, const csv::Row& row) {
    const auto filled = std::ranges::count_if(row.cells, [](const std::string& cell) { return !cell.empty(); });
    // A column can have the name of another table, as a bear's `hat` has. The key's table has most of the headings.
    std::optional<size_t> best;
    std::ptrdiff_t mostKnown = -1;
    std::set<const Table*> seen;
    for (size_t at = 0; filled >= 2 && at < row.cells.size(); ++at) {
        const Table* table = game.tables().find(row.cells[at]);
        if (!table || !seen.insert(table).second) continue;
        const auto known = std::ranges::count_if(row.cells, [&](const std::string& cell) {
            return Tables::findColumn(*table, cell) || lowerCase(cell) == "like";
        });
        if (known <= mostKnown || (at != 0 && 5 * known < filled)) continue;
        best = at;
        mostKnown = known;
    }
    return best;
}

std::vector<Assignment> readWideSheet(const Game& game, std::span<const csv::Row> rows, char separator,
                                      const std::string& source, SheetOptions options,
                                      std::vector<std::string>& notes) {
    return WideSheetReader(game, rows[0], keyColumnOf(game, rows[0]).value_or(0), separator, source, options)
        .read(rows.subspan(1), notes);
}

}  // namespace lupatch
