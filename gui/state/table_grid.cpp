#include "state/table_grid.h"

#include "base/text.h"

namespace lupatch::gui {
namespace {

/// A bare number must be equal, and a bare word need only occur.
RowCondition conditionOfFilter(const std::string& column, std::string_view filter) {
    if (std::string_view("=!<>").find(filter[0]) != std::string_view::npos) {
        RowCondition condition = RowCondition::parse(fmt::format("column{}", filter));
        condition.column = column;
        return condition;
    }
    const bool isWhole = isPattern(filter) || (Number::parse(filter) && column != "row" && column != "label");
    return {column, RowCondition::Test::Equals, isWhole ? std::string(filter) : fmt::format("*{}*", filter)};
}

bool isInTable(const Table& table, const std::string& column) {
    return column == "row" || column == "label" || Tables::findColumn(table, column);
}

/// The catalog's choice comes first.
void putUsefulColumnsFirst(TableView& view) {
    const std::vector<std::string>& first = view.table->first;
    std::ranges::stable_sort(view.columns, {}, [&](size_t column) {
        return std::ranges::find(first, view.table->columns[column].name) - first.begin();
    });
}

/// Strings with a name come first, by that name, which keeps those of a kind together. The rest go by their words.
void sortText(TableView& view) {
    const auto wordsOf = [&](const TableRow& row) -> std::string_view {
        const std::vector<Copy>& copies = row.cells[view.columns[0]].copies;
        return !row.label.empty() || copies.empty() ? row.label : copies[0].use->text;
    };
    std::ranges::stable_sort(view.rows, [&](const TableRow* a, const TableRow* b) {
        return a->label.empty() != b->label.empty() ? b->label.empty() : naturalLess(wordsOf(*a), wordsOf(*b));
    });
}

size_t stepWithin(size_t from, ptrdiff_t step, size_t count) {
    const auto last = static_cast<ptrdiff_t>(std::max<size_t>(count, 1) - 1);
    return static_cast<size_t>(std::clamp<ptrdiff_t>(static_cast<ptrdiff_t>(from) + step, 0, last));
}

}  // namespace

void TableGrid::turnTo(const PageKey& key) {
    if (key == key_) return;
    if (key_.kind != PageKey::Kind::Search) queriesOfPages_[key_] = query;
    key_ = key;
    const auto kept = queriesOfPages_.find(key);
    query = kept == queriesOfPages_.end() ? Query() : kept->second;
}

void TableGrid::forgetQueries() {
    queriesOfPages_.clear();
    query = {};
    builtKey_.reset();
}

void TableGrid::makePage(const Session& session) {
    if (game_ != session.gamePointer()) search_.reset();
    if (key_.kind == PageKey::Kind::Search) {
        if (!search_) search_ = std::make_shared<const ValueSearch>(session.game());
        page_ = Page(search_->find(key_.name, session.edits()));
    } else {
        page_ = Page(session, key_);
    }
    game_ = session.gamePointer();
    builtKey_ = key_;
    builtPendingCount_ = session.pendingCount();
    ++generation_;
}

void TableGrid::applyQuery(const Edits& edits) {
    const Table& table = page_.table();
    builtQuery_ = query;
    conditions_.clear();
    problem_.clear();
    try {
        TableQuery wanted{.onlyChanged = query.onlyChanged};
        for (const auto& [column, filter] : query.filters) {
            // Pending code can take a column away.
            if (trim(filter).empty() || !isInTable(table, column)) continue;
            conditions_.push_back(wanted.where.emplace_back(conditionOfFilter(column, trim(filter))).text());
        }
        if (isInTable(table, query.sortBy)) wanted.order.push_back({query.sortBy, query.descends});
        view_ = viewOf(table, wanted, edits);
    } catch (const Error& error) {
        // The columns stay, since the filter that is at fault is typed in one of them.
        problem_ = error.what();
        view_ = viewOf(table, {});
        view_.rows.clear();
    }
    putUsefulColumnsFirst(view_);
    if (table.origin == Table::Origin::Text && query.sortBy.empty() && !view_.columns.empty()) sortText(view_);
    std::erase_if(view_.columns, [&](size_t column) { return query.hidden.contains(table.columns[column].name); });
}

void TableGrid::refresh(const Session& session) {
    const bool isSamePage = builtKey_ == key_;
    const bool listsOtherChanges = key_.kind == PageKey::Kind::Changed && builtPendingCount_ != session.pendingCount();
    const bool needsPage = !isSamePage || game_ != session.gamePointer() || listsOtherChanges;
    if (!needsPage && builtQuery_ == query) return;

    const Spot before = isSamePage ? cursor() : Spot();
    const std::string row = isSamePage && hasCells() ? rowAt(before.row).name : "";
    const std::string column = isSamePage && hasCells() ? columnAt(before.column).name : "";
    const bool keepsRows = isSamePage && builtQuery_.filters == query.filters && builtQuery_.sortBy == query.sortBy &&
                           builtQuery_.descends == query.descends;
    if (needsPage) makePage(session);
    applyQuery(session.edits());
    // What cannot be seen must not take an edit, so only the cursor is kept.
    if (keepsRows && selectByNames(row, column)) return;
    const Spot spot{keepsRows ? before.row : 0, before.column};
    blocks_ = {{spot, spot}};
    move(0, 0);
    // Scrolling sideways would take away the filter that is being typed in.
    if (isSamePage) toReveal->column = SIZE_MAX;
}

bool TableGrid::selectByNames(const std::string& row, const std::string& column) {
    Spot spot;
    while (spot.row < rowCount() && rowAt(spot.row).name != row) ++spot.row;
    while (spot.column < columnCount() && columnAt(spot.column).name != column) ++spot.column;
    if (spot.row == rowCount() || spot.column == columnCount()) return false;
    select(spot, spot);
    return true;
}

void TableGrid::goTo(const Session& session, const Cell& cell) {
    if (!cell.isLoose()) {
        turnTo({PageKey::Kind::Table, cell.table->name});
    } else if (isScoring(cell.use().role)) {
        turnTo({PageKey::Kind::Scoring});
    } else {
        turnTo({PageKey::Kind::Numbers, {}, cell.copies()[0].script->name});
    }
    const std::string& row = cell.row->name;
    const std::string& column = cell.heading().name;
    query.hidden.erase(column);
    refresh(session);
    if (!selectByNames(row, column)) {
        query.filters.clear();
        query.onlyChanged = false;
        refresh(session);
        selectByNames(row, column);
    }
    toReveal = cursor();
}

bool TableGrid::isSelected(Spot spot) const {
    return std::ranges::any_of(blocks_, [&](const Block& block) {
        const Spot first = block.topLeft();
        const Spot last = block.bottomRight();
        return spot.row >= first.row && spot.row <= last.row && spot.column >= first.column &&
               spot.column <= last.column;
    });
}

std::vector<TableGrid::Spot> TableGrid::selection() const {
    std::vector<Spot> spots;
    if (!hasCells()) return spots;
    for (const Block& block : blocks_) {
        for (size_t row = block.topLeft().row; row <= block.bottomRight().row; ++row) {
            for (size_t column = block.topLeft().column; column <= block.bottomRight().column; ++column)
                spots.push_back({row, column});
        }
    }
    std::sort(spots.begin(), spots.end());
    spots.erase(std::unique(spots.begin(), spots.end()), spots.end());
    return spots;
}

void TableGrid::select(Spot from, Spot to, bool add) {
    if (!add) blocks_.clear();
    blocks_.push_back({from, to});
}

void TableGrid::move(ptrdiff_t rows, ptrdiff_t columns, bool stretches) {
    const Spot from = stretches ? blocks_.back().to : cursor();
    const Spot spot{stepWithin(from.row, rows, rowCount()), stepWithin(from.column, columns, columnCount())};
    if (stretches) {
        stretchTo(spot);
    } else {
        select(spot, spot);
    }
    toReveal = spot;
}

void TableGrid::moveOn(bool backwards) {
    if (!hasCells()) return;
    const size_t next =
        stepWithin(cursor().row * columnCount() + cursor().column, backwards ? -1 : 1, rowCount() * columnCount());
    toReveal = {next / columnCount(), next % columnCount()};
    select(*toReveal, *toReveal);
}

}  // namespace lupatch::gui
