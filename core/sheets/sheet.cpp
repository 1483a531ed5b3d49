#include "sheets/sheet.h"

#include "base/encoding.h"
#include "base/limits.h"
#include "base/text.h"
#include "csv/csv.h"
#include "sheets/cell_number.h"

namespace lupatch {
namespace {

constexpr size_t kRowsBeforeHeader = 100;

/// Tells a cell that was not edited, even once the game has moved on. It starts with a letter, so it stays text.
std::string rowStamp(const Game& game, std::string_view name, Number number) {
    return "s" + digestOf(asBytes(fmt::format("{}|{}|{}", pathText(game.scope().path()), name, number.asDouble())))
                     .substr(0, 10);
}

/// A spreadsheet saves a long number rounded.
bool isSameOrRounded(Number cell, Number number) {
    if (cell.sameAmount(number)) return true;
    if (number.kind() == Kind::Integer && number.asDouble() < 1e15) return false;
    for (int digits = 9; digits <= 15; ++digits) {
        if (Number::parse(fmt::format("{:.{}g}", number.asDouble(), digits)).value_or(Number()).asDouble() ==
            cell.asDouble())
            return true;
    }
    return false;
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
    SheetReader(const Game& game, const std::string& source, bool all, char separator)
        : game_(game), source_(source), all_(all), style_{separator} {}

    std::vector<Assignment> read(std::string_view text, std::vector<std::string>& notes) {
        const std::vector<csv::Row> rows = within(source_, [&] { return csv::readRows(text, style_.separator); });
        const auto header = std::ranges::find_if(rows, isHeader);
        within(placeOf(*header), [&] { takeHeader(*header); });
        for (auto row = header + 1; row != rows.end(); ++row) style_.learnFrom(cell(*row, "value"));
        for (auto row = header + 1; row != rows.end(); ++row) within(placeOf(*row), [&] { takeRow(*row); });
        if (!stale_.empty()) {
            notes.push_back("left alone, as they were not edited in the sheet but have changed in the game since: " +
                            listSome(stale_) + ". Delete the 'stamp' column to apply every row");
        }
        return std::move(assignments_);
    }

private:
    std::string placeOf(const csv::Row& row) const { return fmt::format("{}: row {}", source_, row.number); }

    std::string cell(const csv::Row& row, const std::string& title) const {
        const auto column = columns_.find(title);
        return column != columns_.end() && column->second < row.cells.size() ? row.cells[column->second] : "";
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

    std::vector<const Copy*> copiesFor(const Value& value, const std::string& container) const {
        std::vector<const Copy*> copies;
        for (const std::string& typed : {"./" + container, container, std::string(stemOf(container))}) {
            for (const Copy& copy : value.copies) {
                if (container.empty() || FileFilter{{typed}}.admits(copy.file->name)) copies.push_back(&copy);
            }
            if (!copies.empty()) return copies;
        }
        fail("{} has no copy in '{}'", value.name(), printable(container));
    }

    void takeRow(const csv::Row& row) {
        requireShape(row);
        const std::string name = cell(row, "name");
        const std::string written = cell(row, "value");
        if (written.empty() || isHeader(row) || name.starts_with('#')) return;
        if (name.empty()) fail("the value '{}' has no name", printable(written));
        if (isPattern(name))
            return assignments_.push_back({name, Expression(plainCell(written, style_)), placeOf(row)});

        const Value& value = findValue(game_, name, all_);
        for (const Copy* copy : copiesFor(value, cell(row, "container"))) {
            const std::string text = written == copy->use->text ? written : plainCell(written, style_);
            const std::optional<Number> number = Number::parse(text);
            const bool differs = !number || copy->use->isComputed() || !isSameOrRounded(*number, copy->use->value);
            if (number && cell(row, "stamp") == rowStamp(game_, value.name(), *number)) {
                if (differs && (stale_.empty() || stale_.back() != value.name())) stale_.push_back(value.name());
                continue;
            }
            const std::string meaning = number ? fmt::format("{}", number->asDouble()) : text;
            const auto& [earlier, earlierRow] = seen_.try_emplace(copy, meaning, row.number).first->second;
            if (earlier != meaning) fail("{} is also in row {}, with another value", value.name(), earlierRow);
            if (differs) assignments_.push_back({value.name(), Expression(text), placeOf(row), copy->file->name});
        }
    }

    const Game& game_;
    const std::string& source_;
    bool all_;
    SheetStyle style_;
    std::map<std::string, size_t> columns_;
    size_t width_ = 0;
    std::map<const Copy*, std::pair<std::string, size_t>> seen_;
    std::vector<std::string> stale_;
    std::vector<Assignment> assignments_;
};

std::vector<Assignment> readEditLines(std::string_view text, const std::string& source) {
    const auto lines = std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));
    limits::require(lines, limits::kSheetRows, source + ": the number of lines");
    std::vector<Assignment> assignments;
    size_t number = 0;
    for (const std::string_view whole : splitLines(text)) {
        const std::string place = fmt::format("{}: line {}", source, ++number);
        const std::string_view line = trim(whole.substr(0, whole.find('#')));
        if (line.empty()) continue;
        if (assignments.empty() && line.find('=') == std::string_view::npos)
            fail("{}: expected NAME=VALUE, or a header row with the columns 'name' and 'value'", place);
        assignments.push_back(within(place, [&] { return Assignment::parseLine(whole).value(); }));
        assignments.back().place = place;
    }
    if (assignments.empty()) fail("{}: it holds no edits", source);
    return assignments;
}

}  // namespace

std::string sheetText(const Game& game, const std::vector<Value>& values, const Edits& edits) {
    std::string text = "name,value,kind,original,label,script,container,copies,stamp\n";
    for (const Value& value : values) {
        const auto isAlike = [&](const Copy& copy) { return edits.valueOf(copy) == edits.valueOf(value.copies[0]); };
        const bool oneRow =
            value.copies.size() == game.find(value.name())->copies.size() && std::ranges::all_of(value.copies, isAlike);
        for (const Copy& copy : std::span(value.copies).first(oneRow ? 1 : value.copies.size())) {
            const Use& use = *copy.use;
            const Change shown{copy, edits.valueOf(copy)};
            const size_t copies = oneRow ? value.copies.size() : 1;
            text += join({csv::textCell(use.name),
                          use.isComputed()  ? ""
                          : edits.has(copy) ? shown.text()
                                            : use.text,
                          std::string(use.isComputed() ? "computed" : kindName(shown.value.number().kind())),
                          copy.original && !copy.original->isComputed() ? copy.original->text : "",
                          csv::textCell(use.label), csv::textCell(copy.script->name),
                          copies == 1 ? csv::textCell(copy.file->name) : "", std::to_string(copies),
                          rowStamp(game, use.name, use.value)},
                         ",") +
                    "\n";
        }
    }
    return text;
}

std::vector<Assignment> readSheet(const Game& game, std::string_view text, const std::string& source, bool all,
                                  std::vector<std::string>& notes) {
    if (text.starts_with("PK\x03\x04"))
        fail("{}: this is a workbook or a mod, not text. Save the sheet as CSV", source);
    for (const char separator : {',', ';', '\t', '|'}) {
        const auto firstRows = within(source, [&] { return csv::readRows(text, separator, kRowsBeforeHeader); });
        if (std::ranges::any_of(firstRows, isHeader))
            return SheetReader(game, source, all, separator).read(text, notes);
    }
    return readEditLines(text, source);
}

}  // namespace lupatch
