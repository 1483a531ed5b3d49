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
    return cells;
}

}  // namespace

Page::Page(std::vector<Cell> cells) : cells_(std::move(cells)) {
    Table list{.name = "name", .columns = {{"value"}}};
    for (const Cell& cell : cells_)
        list.rows.push_back(
            {.name = cell.name(), .label = cell.description(), .cells = {cell.row->cells[cell.column]}});
    table_ = std::make_shared<const Table>(std::move(list));
}

Page::Page(const Game& game, const PageKey& key, const Edits& edits)
    : gameTable_(key.kind == PageKey::Kind::Table ? game.tables().find(key.name) : nullptr) {
    if (!gameTable_) {
        *this = Page(cellsOnPage(game, key, edits));
        return;
    }
    // The game owns the table, so this pointer owns nothing.
    table_ = {std::shared_ptr<const Table>(), gameTable_};
    addTopOfLadder(game);
}

/// The top of the combo bar is no step, but it is tuned with the steps' thresholds, so it goes below them.
void Page::addTopOfLadder(const Game& game) {
    const score::BearRules rules(game);
    if (!rules.comboMax || rules.steps.empty() || !rules.steps[0].threshold) return;
    const Cell threshold = rules.steps[0].threshold->home();
    if (threshold.table != gameTable_) return;
    Table longer = *gameTable_;
    TableRow& top = longer.rows.emplace_back(TableRow{.name = "max", .label = rules.comboMax->use().label});
    top.cells.resize(longer.columns.size());
    top.cells[threshold.column].copies = rules.comboMax->copies();
    cells_.push_back(*rules.comboMax);
    table_ = std::make_shared<const Table>(std::move(longer));
}

Cell Page::cellAt(const TableRow& row, size_t column) const {
    const auto position = static_cast<size_t>(&row - table_->rows.data());
    const size_t gameRows = gameTable_ ? gameTable_->rows.size() : 0;
    if (position < gameRows) return {gameTable_, &gameTable_->rows[position], column};
    if (row.cells[column].copies.empty()) return {table_.get(), &row, column};
    return cells_[position - gameRows];
}

}  // namespace lupatch::gui
