#include "sheets/sheet.h"

#include "base/encoding.h"
#include "base/limits.h"
#include "base/text.h"
#include "csv/csv.h"
#include "game/suggest.h"
#include "rows/cell_code.h"
#include "sheets/cell_number.h"
#include "sheets/cell_words.h"
#include "sheets/spoiled_cells.h"
#include "sheets/wide_sheet.h"

namespace lupatch {
namespace {

constexpr size_t kRowsBeforeHeader = 100;

/// Tells a cell that was not edited, even once the game has moved on. It starts with a letter, so it stays text.
std::string rowStamp(const Game& game, std::string_view name, Number number) {
    return "s" + digestOf(asBytes(fmt::format("{}|{}|{}", pathText(game.scope().path()), name, number.asDouble())))
                     .substr(0, 10);
}

/// Spreadsheets save a flag in capitals.
std::string wordStamp(const Game& game, std::string_view name, const Datum& word) {
    const std::string text = word.type() == DatumType::Flag ? lowerCase(word.text()) : shownText(word);
    return rowStamp(game, fmt::format("{}={}", name, withLineEnds(text, "\n")), {});
}

std::optional<size_t> columnNamed(const csv::Row& header, std::string_view title) {
    const auto named = [&](const std::string& cell) { return lowerCase(cell) == title; };
    const auto found = std::ranges::find_if(header.cells, named);
    return found == header.cells.end() ? std::nullopt : std::optional<size_t>(found - header.cells.begin());
}

bool isHeader(const csv::Row& row) {
    return columnNamed(row, "name") && columnNamed(row, "value");
}

class SheetReader {
public:
    SheetReader(const Game& game, const std::string& source, SheetOptions options, char separator)
        : game_(game), source_(source), options_(options), style_{separator} {}

    std::vector<Assignment> read(std::string_view text, std::vector<std::string>& notes) {
        const std::vector<csv::Row> rows = within(source_, [&] { return csv::readRows(text, style_.separator); });
        const auto header = std::ranges::find_if(rows, isHeader);
        within(locationOf(*header), [&] { takeHeader(*header); });
        for (auto row = header + 1; row != rows.end(); ++row) style_.learnFrom(cell(*row, "value"));
        for (auto row = header + 1; row != rows.end(); ++row) within(locationOf(*row), [&] { takeRow(*row); });
        within(source_, [&] { spoiled_.requireLettersKept(); });
        if (!retyped_.empty()) notes.push_back(noteOnRetyped(retyped_));
        if (!stale_.empty()) {
            notes.push_back("left alone, as they were not edited in the sheet but have changed in the game since: " +
                            listSome(stale_) + ". Delete the 'stamp' column to apply every row");
        }
        return std::move(assignments_);
    }

private:
    std::string locationOf(const csv::Row& row) const { return fmt::format("{}: row {}", source_, row.number); }

    std::string cell(const csv::Row& row, const std::string& title) const {
        const auto column = columns_.find(title);
        return column != columns_.end() && column->second < row.cells.size() ? row.cells[column->second] : "";
    }

    bool hasStamp(const csv::Row& row, const std::string& stamp) const {
        return !options_.isInMod && cell(row, "stamp") == stamp;
    }

    void takeHeader(const csv::Row& header) {
        width_ = header.cells.size();
        for (size_t i = 0; i < width_; ++i) {
            const std::string title = lowerCase(header.cells[i]);
            if (!columns_.emplace(title, i).second && (title == "name" || title == "value" || title == "container"))
                fail("two columns are called '{}'", title);
        }
    }

    void requireShape(const csv::Row& row) const {
        if (row.hasOpenQuote) fail("a quote is opened and never closed");
        const auto isDigits = [&](size_t column) {
            return column < row.cells.size() && isAllDigits(row.cells[column]);
        };
        const bool isShifted = row.cells.size() > width_ || isAllDigits(cell(row, "kind"));
        if (style_.separator == ',' && isShifted && isDigits(columns_.at("value") + 1)) {
            fail(
                "its cells do not fit the header, so a comma may have split its number. Write 1.5 with a point, and "
                "2500 with no separator");
        }
    }

    std::vector<const Copy*> copiesFor(const Cell& value, const std::string& container) const {
        std::vector<const Copy*> copies;
        for (const std::string& typed : {"./" + container, container, std::string(stemOf(container))}) {
            for (const Copy& copy : value.copies()) {
                if (container.empty() || FileFilter{{typed}}.admits(copy.file->name)) copies.push_back(&copy);
            }
            if (!copies.empty()) return copies;
        }
        fail("{} has no copy in '{}'", value.name(), printable(container));
    }

    void takeWord(const csv::Row& row, const Cell& value) {
        const DatumType type = value.use().type;
        const size_t at = columns_.at("value");
        const bool isLiteral = type == DatumType::String || type == DatumType::Text;
        const std::vector<const Copy*> copies = copiesFor(value, cell(row, "container"));
        const auto isStamped = [&](const std::string& words) {
            return hasStamp(row, wordStamp(game_, game_.tables().scriptNameOf(*copies[0]), {type, words}));
        };
        std::string written = isLiteral ? wordsInCell(row, at, shownText(*copies[0], {}), isStamped) : row.cells[at];
        if (const std::optional<bool> flag = flagInCell(written); flag && type == DatumType::Flag)
            written = *flag ? "true" : "false";
        const bool isUnedited = isStamped(written);
        if (!isUnedited && !row.marked.contains(at) && written != copies[0]->use->text) requireNoFormulaError(written);
        if (isLiteral && wasRetyped(row, at, written)) retyped_.push_back(value.name());
        if (isLiteral) spoiled_.add(*copies[0], written, isUnedited);
        for (const Copy* copy : copies) {
            if (withLineEnds(shownText(*copy, {}), "\n") == withLineEnds(written, "\n")) continue;
            if (isUnedited) return stale_.push_back(value.name());
            assignments_.push_back({value.name(), isLiteral ? NewValue::of({type, written}) : NewValue(written),
                                    locationOf(row), copy->file->name});
        }
    }

    /// An empty cell leaves any other value alone.
    void takeEmptyString(const csv::Row& row, const std::string& name) {
        const std::optional<Cell> value = findCell(game_, name);
        if (!value || !value->hasOwnValue() || columns_.at("value") >= row.cells.size()) return;
        if (value->type() == DatumType::String || value->type() == DatumType::Text) takeWord(row, *value);
    }

    void takeRow(const csv::Row& row) {
        requireShape(row);
        const std::string name = cell(row, "name");
        const std::string written = cell(row, "value");
        requireNoFormulaError(name);
        if (isHeader(row) || name.starts_with('#')) return;
        if (written.empty()) return takeEmptyString(row, name);
        if (name.empty()) fail("the value '{}' has no name", printable(written));
        if (const std::optional<rows::BlankCell> blank = rows::findBlankCell(game_, name)) {
            requireNoFormulaError(written);
            const bool isAmount = written.find_first_not_of("0123456789+-.,' ") == std::string::npos;
            return assignments_.push_back(
                {name, NewValue(isAmount ? plainCell(written, style_) : written), locationOf(row)});
        }
        if (isPattern(name)) {
            requireNoFormulaError(written);
            return assignments_.push_back({name, NewValue(plainCell(written, style_)), locationOf(row)});
        }

        const Cell value = requireCell(game_, name, options_.all);
        if (value.use().type != DatumType::Number) return takeWord(row, value);
        requireNoFormulaError(written);
        for (const Copy* copy : copiesFor(value, cell(row, "container"))) {
            if (isShortened(written, copy->use->value)) continue;
            const std::string text = written == copy->use->text ? written : plainCell(written, style_);
            const std::optional<Number> number = Number::parse(text);
            const bool differs = !number || copy->use->isComputed() || !isSameOrRounded(*number, copy->use->value);
            const bool wasOriginal =
                copy->original && hasStamp(row, rowStamp(game_, copy->use->name, copy->original->value));
            if (number && (hasStamp(row, rowStamp(game_, copy->use->name, *number)) ||
                           (wasOriginal && isSameOrRounded(*number, copy->original->value)))) {
                if (differs && (stale_.empty() || stale_.back() != value.name())) stale_.push_back(value.name());
                continue;
            }
            const std::string meaning = number ? fmt::format("{}", number->asDouble()) : text;
            const auto& [earlier, earlierRow] = seen_.try_emplace(copy, meaning, row.number).first->second;
            if (earlier != meaning) fail("{} is also in row {}, with another value", value.name(), earlierRow);
            // An edit counts even if a mod has given that number since the sheet was written.
            if (differs || wasOriginal)
                assignments_.push_back({value.name(), Expression(text), locationOf(row), copy->file->name});
        }
    }

    const Game& game_;
    const std::string& source_;
    SheetOptions options_;
    SheetStyle style_;
    std::map<std::string, size_t> columns_;
    size_t width_ = 0;
    std::map<const Copy*, std::pair<std::string, size_t>> seen_;
    SpoiledCells spoiled_;
    std::vector<std::string> retyped_;
    std::vector<std::string> stale_;
    std::vector<Assignment> assignments_;
};

/// A program that garbles a sheet also turns its byte order mark into letters in front of the first heading.
void requireUngarbledStart(const Game& game, std::string_view text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    const std::string first = replaceAll(std::string(line.substr(0, line.find_first_of(",;\t|"))), "\"", "");
    const std::string heading(std::ranges::find_if(first, [](char c) { return c != '?' && (c & 0x80) == 0; }),
                              first.end());
    if (heading != first && (heading == "name" || game.tables().find(heading)))
        failGarbled(fmt::format("its first heading has become '{}'", printable(first)));
}

[[noreturn]] void failNoHeader(const Game& game, std::string_view line, const std::string& place) {
    std::vector<std::string_view> tables;
    for (const Table* table : game.tables().all()) tables.push_back(table->name);
    const std::string first = replaceAll(std::string(line.substr(0, line.find_first_of(",;\t|"))), "\"", "");
    fail(
        "{}: expected NAME=VALUE, or a header row with the columns 'name' and 'value', or one with a "
        "table's name above the keys.{}",
        place, suggestFrom(first, tables));
}

std::vector<Assignment> readEditLines(const Game& game, std::string_view text, const std::string& source) {
    const auto lines = std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));
    limits::require(lines, limits::kSheetRows, source + ": the number of lines");
    std::vector<Assignment> assignments;
    size_t number = 0;
    for (const std::string_view whole : splitLines(text)) {
        const std::string place = fmt::format("{}: line {}", source, ++number);
        const std::string_view line = trim(whole.substr(0, whole.find('#')));
        if (line.empty()) continue;
        if (assignments.empty() && line.find('=') == std::string_view::npos && !Assignment::isRowLine(line))
            failNoHeader(game, line, place);
        assignments.push_back(within(place, [&] { return Assignment::parseLine(whole).value(); }));
        assignments.back().location = place;
    }
    if (assignments.empty()) fail("{}: it holds no edits", source);
    return assignments;
}

}  // namespace

std::string sheetText(const Game& game, const std::vector<std::vector<Copy>>& copiesOfCells, const Edits& edits) {
    std::string text = "name,value,kind,original,label,script,container,copies,stamp,cell\n";
    for (const std::vector<Copy>& chosen : copiesOfCells) {
        const auto isAlike = [&](const Copy& copy) { return edits.datumOf(copy) == edits.datumOf(chosen[0]); };
        // A row with no container is read as meaning every copy that its name reaches.
        const std::optional<Cell> named = findCell(game, game.tables().scriptNameOf(chosen[0]));
        const bool oneRow = named && named->copies().size() == chosen.size() && std::ranges::all_of(chosen, isAlike);
        for (const Copy& copy : std::span(chosen).first(oneRow ? 1 : chosen.size())) {
            const Cell cell = game.tables().cellOf(copy);
            const Use& use = *copy.use;
            const bool isNumber = use.type == DatumType::Number;
            const auto cellOf = [&](const Use& one, const std::string& shown) {
                if (one.isComputed()) return std::string();
                return isNumber || use.type == DatumType::Flag ? shown : csv::wordsCell(shown);
            };
            const std::string name = game.tables().scriptNameOf(copy);
            const std::string_view kind = isNumber ? kindName(edits.valueOf(copy).kind()) : typeName(use.type);
            const size_t copies = oneRow ? chosen.size() : 1;
            text += join({csv::textCell(name), cellOf(use, shownText(copy, edits)),
                          std::string(use.isComputed() ? "computed" : kind),
                          copy.original ? cellOf(*copy.original, shownText({copy.file, copy.script, copy.original}, {}))
                                        : "",
                          csv::textCell(use.label.empty() ? cell.label() : use.label), csv::textCell(copy.script->name),
                          copies == 1 ? csv::textCell(copy.file->name) : "", std::to_string(copies),
                          isNumber ? rowStamp(game, name, use.value) : wordStamp(game, name, use.datum()),
                          csv::textCell(cell.nameInTable())},
                         ",") +
                    "\n";
        }
    }
    return text;
}

std::vector<Assignment> readSheet(const Game& game, std::string_view text, const std::string& source,
                                  SheetOptions options, std::vector<std::string>& notes) {
    if (text.starts_with("PK\x03\x04"))
        fail("{}: this is a workbook or a mod, not text. Save the sheet as CSV", source);
    within(source, [&] { requireUngarbledStart(game, text); });
    for (const char separator : {',', ';', '\t', '|'}) {
        const auto firstRows = within(source, [&] { return csv::readRows(text, separator, kRowsBeforeHeader); });
        // A table can have columns called `name` and `value`, but a list's keys are under `name`.
        const auto header = std::ranges::find_if(firstRows, isHeader);
        const auto isWide = [&](const csv::Row& row) {
            const std::optional<size_t> key = keyColumnOf(game, row);
            return key && (!isHeader(row) || (*key == 0 && lowerCase(row.cells[0]) != "name"));
        };
        if (header != firstRows.end() && !isWide(*header))
            return SheetReader(game, source, options, separator).read(text, notes);
        if (const auto wide = std::ranges::find_if(firstRows, isWide); wide != firstRows.end()) {
            const std::vector<csv::Row> rows = within(source, [&] { return csv::readRows(text, separator); });
            return readWideSheet(game, std::span(rows).subspan(wide - firstRows.begin()), separator, source, options,
                                 notes);
        }
    }
    return readEditLines(game, text, source);
}

}  // namespace lupatch
