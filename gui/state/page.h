// What the grid can show: one of the game's tables, or a list of values as a table of one column.
#pragma once

#include "app/session.h"
#include "change/value_search.h"

namespace lupatch::gui {

struct PageKey {
    enum class Kind : uint8_t { Scoring, Group, Changed, Numbers, Table, Search };

    Kind kind = Kind::Scoring;
    /// The group's or the table's name, or the words to search for.
    std::string name;
    /// For a group, or for all numbers. Empty for every script.
    std::string script;

    auto operator<=>(const PageKey&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 bug
};

class Page {
public:
    Page() = default;
    /// For any key but a search. A table that the game lacks gives an empty list.
    Page(const Session& session, const PageKey& key);
    explicit Page(std::vector<Cell> cells);

    const Table& table() const { return *table_; }
    bool isList() const { return !gameTable_; }
    /// The game's own table, of which this may be a longer copy. Null for a list.
    const Table* gameTable() const { return gameTable_; }
    /// The game's own row. Null for one that only this page has.
    const TableRow* gameRowOf(const TableRow& row) const;
    /// True for a row that is shown though pending code takes it out. It has no cells.
    bool isRemoved(const TableRow& row) const { return removed_.contains(positionOf(row)); }
    /// True if it shows values that bear on the score.
    bool hasScores() const { return hasScores_; }
    Cell cellAt(const TableRow& row, size_t column) const;

private:
    size_t positionOf(const TableRow& row) const { return static_cast<size_t>(&row - table_->rows.data()); }
    void addRemovedRows(const Session& session);
    void addTopOfLadder(const Game& game);

    const Table* gameTable_ = nullptr;
    std::shared_ptr<const Table> table_ = std::make_shared<const Table>();
    /// The positions of the removed rows.
    std::set<size_t> removed_;
    /// One for each row that follows those of the game's table.
    std::vector<Cell> cells_;
    bool hasScores_ = false;
};

}  // namespace lupatch::gui
