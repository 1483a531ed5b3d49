#include "state/page.h"

#include "score/bear_rules.h"

namespace lupatch::gui {
namespace {

bool belongsOnPage(const Cell& number, const PageKey& key) {
    if (!key.script.empty() && number.copies()[0].script->name != key.script) return false;
    if (key.kind == PageKey::Kind::Scoring) return isScoring(number.use().role);
    return key.kind == PageKey::Kind::Numbers || (key.kind == PageKey::Kind::Group && number.use().group == key.name);
}

std::vector<Cell> cellsOnPage(const Game& game, const PageKey& key, const Edits& edits) {
    std::vector<Cell> cells;
    if (key.kind == PageKey::Kind::Changed) {
        const auto isChanged = [&](const Copy& copy) { return copy.isChanged() || edits.has(copy); };
        cells = allCells(game);
        std::erase_if(cells, [&](const Cell& cell) { return std::ranges::none_of(cell.copies(), isChanged); });
        return cells;
    }
    for (const Cell& number : game.tables().numbers().all()) {
        if (belongsOnPage(number, key)) cells.push_back(number.home());
    }
    // The cells of a table go together and in its order, so that silver follows bronze.
    std::map<const Table*, size_t> startOf;
    std::map<Cell, std::tuple<size_t, const TableRow*, size_t>> rankOf;
    for (const Cell& cell : cells) {
        const size_t own = rankOf.size();
        rankOf[cell] = {cell.isLoose() ? own : startOf.try_emplace(cell.table, own).first->second, cell.row,
                        cell.column};
    }
    std::ranges::stable_sort(cells, {}, [&](const Cell& cell) { return rankOf.at(cell); });
    return cells;
}

bool isScoringCell(const TableCell& cell) {
    return !cell.copies.empty() && isScoring(cell.copies[0].use->role);
}

/// A numbered row gives its name to the next, so only the note of its removal tells that it is gone.
bool isTakenOut(const Session& session, const Table& now, const TableRow& shipped) {
    if (!shipped.isNumbered()) return false;
    const RowNote removal{now.name + "." + shipped.name};
    return std::ranges::any_of(session.pending().code,
                               [&](const auto& entry) { return std::ranges::count(entry.second.rows, removal) != 0; });
}

}  // namespace

Page::Page(std::vector<Cell> cells) : cells_(std::move(cells)) {
    Table list{.name = "name", .columns = {{"value"}}};
    for (const Cell& cell : cells_)
        list.rows.push_back(
            {.name = cell.name(), .label = cell.description(), .cells = {cell.row->cells[cell.column]}});
    hasScores_ = !list.rows.empty() && isScoringCell(list.rows[0].cells[0]);
    table_ = std::make_shared<const Table>(std::move(list));
}

Page::Page(const Session& session, const PageKey& key)
    : gameTable_(key.kind == PageKey::Kind::Table ? session.game().tables().find(key.name) : nullptr) {
    if (!gameTable_) {
        *this = Page(cellsOnPage(session.game(), key, session.edits()));
        return;
    }
    // The game owns the table, so this pointer owns nothing.
    table_ = {std::shared_ptr<const Table>(), gameTable_};
    hasScores_ = !gameTable_->rows.empty() && std::ranges::any_of(gameTable_->rows[0].cells, isScoringCell);
    if (!session.pending().code.empty()) addRemovedRows(session);
    addTopOfLadder(session.game());
}

void Page::addRemovedRows(const Session& session) {
    const Table* shipped = session.workspace()->game().tables().find(gameTable_->name);
    if (!shipped) return;
    std::map<std::string_view, size_t> positionNow;
    for (const TableRow& row : gameTable_->rows) positionNow.emplace(row.name, positionNow.size());
    // By the position of the row that they are shown above.
    std::multimap<size_t, const TableRow*> gone;
    size_t next = 0;
    for (const TableRow& row : shipped->rows) {
        const auto now = positionNow.find(row.name);
        if (row.isNumbered() ? isTakenOut(session, *gameTable_, row) : now == positionNow.end())
            gone.emplace(next, &row);
        if (now != positionNow.end()) next = now->second + 1;
    }
    if (gone.empty()) return;
    Table longer = *gameTable_;
    longer.rows.clear();
    for (size_t position = 0; position <= gameTable_->rows.size(); ++position) {
        for (auto [one, end] = gone.equal_range(position); one != end; ++one) {
            removed_.insert(longer.rows.size());
            longer.rows.push_back({.name = one->second->name + " (removed)",
                                   .label = one->second->label,
                                   .cells = std::vector<TableCell>(longer.columns.size())});
        }
        if (position < gameTable_->rows.size()) longer.rows.push_back(gameTable_->rows[position]);
    }
    table_ = std::make_shared<const Table>(std::move(longer));
}

/// The top of the combo bar is no step, but it is tuned with the steps' thresholds, so it goes below them.
void Page::addTopOfLadder(const Game& game) {
    const score::BearRules rules(game);
    if (!rules.comboMax || rules.steps.empty() || !rules.steps[0].threshold) return;
    const Cell threshold = rules.steps[0].threshold->home();
    if (threshold.table != gameTable_) return;
    Table longer = *table_;
    TableRow& top = longer.rows.emplace_back(TableRow{.name = "max", .label = rules.comboMax->use().label});
    top.cells.resize(longer.columns.size());
    top.cells[threshold.column].copies = rules.comboMax->copies();
    cells_.push_back(*rules.comboMax);
    table_ = std::make_shared<const Table>(std::move(longer));
}

const TableRow* Page::gameRowOf(const TableRow& row) const {
    if (!gameTable_ || isRemoved(row)) return nullptr;
    const size_t position = positionOf(row) - std::distance(removed_.begin(), removed_.lower_bound(positionOf(row)));
    return position < gameTable_->rows.size() ? &gameTable_->rows[position] : nullptr;
}

Cell Page::cellAt(const TableRow& row, size_t column) const {
    if (const TableRow* own = gameRowOf(row)) return {gameTable_, own, column};
    if (isList()) return cells_[positionOf(row)];
    return row.cells[column].copies.empty() ? Cell{table_.get(), &row, column} : cells_.back();
}

}  // namespace lupatch::gui
