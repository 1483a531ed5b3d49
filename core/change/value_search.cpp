#include "change/value_search.h"

#include "base/text.h"
#include "change/table_view.h"
#include "game/text_search.h"

namespace lupatch {
namespace {

constexpr int kRankOfName = 2;
constexpr int kRankOfLabel = 3;
constexpr int kRankOfRow = 4;
constexpr int kRankOfOtherThanScoring = 10;
constexpr int kRankOfIdentifier = 20;

std::string folded(std::string text) {
    foldLetterCase(text);
    return text;
}

/// What a row is known by, such as a bear's faction.
std::string wordsOfRow(const Table& table, const TableRow& row) {
    std::string words = fmt::format("{} {} {}", table.label, row.label, join(row.aliases, " "));
    for (const TableCell& cell : row.cells) {
        if (cell.copies.empty()) continue;
        const Use& use = *cell.copies[0].use;
        if (use.type == DatumType::Symbol || use.type == DatumType::String) words.append(" ").append(use.text);
        if (!use.hashName.empty()) words.append(" ").append(use.hashName);
    }
    return folded(std::move(words));
}

}  // namespace

std::vector<Cell> allCells(const Game& game) {
    std::vector<Cell> cells = game.tables().numbers().all();
    for (Cell& cell : cells) cell = cell.home();
    std::set<const Use*> seen;
    for (const Table* table : game.tables().all()) {
        for (const Cell& cell : cellsOf(*table)) {
            if (cell.type() && cell.type() != DatumType::Number && seen.insert(&cell.use()).second)
                cells.push_back(cell);
        }
    }
    return cells;
}

ValueSearch::ValueSearch(const Game& game) : game_(game) {
    std::map<const TableRow*, size_t> positionOfRow;
    for (const Cell& cell : allCells(game)) {
        const Use& use = cell.use();
        Entry& entry = entries_.emplace_back(Entry{cell, cell.name()});
        if (use.name != entry.name) entry.scriptName = use.name;
        entry.label = folded(fmt::format("{} {} {}", cell.description(), use.label, use.hashName));
        if (cell.isLoose()) continue;
        const auto [position, isNew] = positionOfRow.try_emplace(cell.row, wordsOfRows_.size());
        if (isNew) wordsOfRows_.push_back(wordsOfRow(*cell.table, *cell.row));
        entry.row = position->second;
    }
}

std::optional<int> ValueSearch::rankOf(const Entry& entry, const std::string& word, const Edits& edits) const {
    const auto holds = [&](const std::string& text) {
        return isPattern(word) ? matchesPattern(word, text) : text.find(word) != std::string::npos;
    };
    if (holds(entry.name) || (!entry.scriptName.empty() && holds(entry.scriptName))) return kRankOfName;
    if (isPattern(word)) return std::nullopt;
    if (holds(entry.label)) return kRankOfLabel;
    const Copy& copy = entry.cell.copies()[0];
    const bool isWords = copy.use->type != DatumType::Number && copy.use->type != DatumType::Flag;
    if (isWords && holds(folded(shownText(copy, edits)))) return kRankOfLabel;
    return holds(wordsOfRows_[entry.row]) ? std::optional(kRankOfRow) : std::nullopt;
}

std::vector<Cell> ValueSearch::find(std::string_view words, const Edits& edits) const {
    const std::string search = folded(std::string(trim(words)));
    std::vector<std::string> parts;
    for (const std::string_view part : split(search, ' ')) {
        if (!part.empty()) parts.emplace_back(part);
    }
    const std::optional<Cell> named = findCell(game_, search);
    const std::string above = search + ".";
    std::vector<std::pair<int, const Cell*>> ranked;
    if (named) ranked.emplace_back(0, &*named);
    for (const Entry& entry : entries_) {
        if (named && entry.cell == *named) continue;
        std::optional<int> worst = 0;
        for (size_t i = 0; worst && i < parts.size(); ++i) {
            const std::optional<int> rank = rankOf(entry, parts[i], edits);
            worst = rank ? std::optional(std::max(*worst, *rank)) : std::nullopt;
        }
        if (!worst) continue;
        if (entry.name.starts_with(above) || entry.scriptName.starts_with(above)) worst = 1;
        if (!isScoring(entry.cell.use().role)) *worst += kRankOfOtherThanScoring;
        if (entry.cell.copies()[0].isProtected()) *worst += kRankOfIdentifier;
        ranked.emplace_back(*worst, &entry.cell);
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
    std::vector<Cell> found;
    for (const auto& entry : ranked) found.push_back(*entry.second);
    return found;
}

}  // namespace lupatch
