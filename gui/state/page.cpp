#include "state/page.h"

#include "score/bear_rules.h"

namespace lupatch::gui {
namespace {

bool belongsOnPage(const Value& value, const PageKey& key) {
    if (!key.script.empty() && value.copies[0].script->name != key.script) return false;
    if (key.kind == PageKey::Kind::Scoring) return value.isScoring();
    return key.kind == PageKey::Kind::Numbers || (key.kind == PageKey::Kind::Group && value.use().group == key.name);
}

std::vector<Target> targetsOnPage(const Game& game, const PageKey& key, const Edits& edits) {
    std::vector<Target> targets;
    if (key.kind == PageKey::Kind::Changed) {
        const auto isChanged = [&](const Copy& copy) { return copy.isChanged() || edits.has(copy); };
        targets = allTargets(game);
        std::erase_if(targets, [&](const Target& target) { return std::ranges::none_of(target.copies, isChanged); });
        return targets;
    }
    for (const Value& value : game.values()) {
        if (belongsOnPage(value, key)) targets.push_back(targetOf(game, value));
    }
    return targets;
}

}  // namespace

Page::Page(std::vector<Target> targets) : targets_(std::move(targets)) {
    Table list{.name = "name", .columns = {{"value"}}};
    for (const Target& target : targets_) {
        TableRow& row = list.rows.emplace_back(TableRow{.name = target.name, .label = target.label()});
        row.cells.push_back({{target.copies.begin(), target.copies.end()}, target.isInherited()});
    }
    table_ = std::make_shared<const Table>(std::move(list));
}

Page::Page(const Game& game, const PageKey& key, const Edits& edits)
    : gameTable_(key.kind == PageKey::Kind::Table ? game.tables().find(key.name) : nullptr) {
    if (!gameTable_) {
        *this = Page(targetsOnPage(game, key, edits));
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
    const std::optional<Cell> threshold = game.tables().cellOf(rules.steps[0].threshold->copies[0]);
    if (!threshold || threshold->table->name != gameTable_->name) return;
    Table longer = *gameTable_;
    TableRow& top = longer.rows.emplace_back(TableRow{.name = "max", .label = rules.comboMax->use().label});
    top.cells.resize(longer.columns.size());
    top.cells[threshold->column].copies = rules.comboMax->copies;
    targets_.push_back(targetOf(game, *rules.comboMax));
    table_ = std::make_shared<const Table>(std::move(longer));
}

Target Page::targetAt(const TableRow& row, size_t column) const {
    const auto position = static_cast<size_t>(&row - table_->rows.data());
    const size_t gameRows = gameTable_ ? gameTable_->rows.size() : 0;
    if (position < gameRows) return targetOf({gameTable_, &gameTable_->rows[position], column});
    if (row.cells[column].copies.empty()) return {Cell{table_.get(), &row, column}.name()};
    return targets_[position - gameRows];
}

}  // namespace lupatch::gui
