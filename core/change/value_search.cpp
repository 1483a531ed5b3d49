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

std::vector<Target> allTargets(const Game& game) {
    std::vector<Target> targets;
    for (const Value& value : game.values()) targets.push_back(targetOf(game, value));
    std::set<const Use*> seen;
    for (const Table* table : game.tables().all()) {
        for (const TableRow& row : table->rows) {
            for (size_t column = 0; column < row.cells.size(); ++column) {
                const Cell cell{table, &row, column};
                if (!cell.hasOwnValue()) continue;
                const Use& use = *cell.copies()[0].use;
                if (use.type != DatumType::Number && !use.isComputed() && seen.insert(&use).second)
                    targets.push_back(targetOf(cell));
            }
        }
    }
    return targets;
}

ValueSearch::ValueSearch(const Game& game) : game_(game) {
    std::map<const TableRow*, size_t> positionOfRow;
    for (Target& target : allTargets(game)) {
        const Use& use = *target.copies[0].use;
        Entry& entry = entries_.emplace_back();
        if (use.name != target.name) entry.otherName = use.name;
        entry.label = folded(fmt::format("{} {} {}", target.label(), use.label, use.hashName));
        if (const std::optional<Cell>& cell = target.cell) {
            const auto [position, isNew] = positionOfRow.try_emplace(cell->row, wordsOfRows_.size());
            if (isNew) wordsOfRows_.push_back(wordsOfRow(*cell->table, *cell->row));
            entry.row = position->second;
        }
        entry.target = std::move(target);
    }
}

std::optional<int> ValueSearch::rankOf(const Entry& entry, const std::string& word, const Edits& edits) const {
    const auto holds = [&](const std::string& text) {
        return isPattern(word) ? matchesPattern(word, text) : text.find(word) != std::string::npos;
    };
    if (holds(entry.target.name) || (!entry.otherName.empty() && holds(entry.otherName))) return kRankOfName;
    if (isPattern(word)) return std::nullopt;
    if (holds(entry.label)) return kRankOfLabel;
    const Copy& copy = entry.target.copies[0];
    const bool isWords = copy.use->type != DatumType::Number && copy.use->type != DatumType::Flag;
    if (isWords && holds(folded(shownText(copy, edits)))) return kRankOfLabel;
    return holds(wordsOfRows_[entry.row]) ? std::optional(kRankOfRow) : std::nullopt;
}

std::vector<Target> ValueSearch::find(std::string_view words, const Edits& edits) const {
    const std::string search = folded(std::string(trim(words)));
    std::vector<std::string> parts;
    for (const std::string_view part : split(search, ' ')) {
        if (!part.empty()) parts.emplace_back(part);
    }
    const std::optional<Target> named = findTarget(game_, search);
    const std::string above = search + ".";
    std::vector<std::pair<int, const Target*>> ranked;
    if (named) ranked.emplace_back(0, &*named);
    for (const Entry& entry : entries_) {
        if (named && entry.target.name == named->name) continue;
        std::optional<int> worst = 0;
        for (size_t i = 0; worst && i < parts.size(); ++i) {
            const std::optional<int> rank = rankOf(entry, parts[i], edits);
            worst = rank ? std::optional(std::max(*worst, *rank)) : std::nullopt;
        }
        if (!worst) continue;
        if (entry.target.name.starts_with(above) || entry.otherName.starts_with(above)) worst = 1;
        const Use& use = *entry.target.copies[0].use;
        if (!isScoring(use.role)) *worst += kRankOfOtherThanScoring;
        if (use.isProtected()) *worst += kRankOfIdentifier;
        ranked.emplace_back(*worst, &entry.target);
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
    std::vector<Target> found;
    for (const auto& entry : ranked) found.push_back(*entry.second);
    return found;
}

}  // namespace lupatch
