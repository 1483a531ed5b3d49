// What the grid can show: one of the game's tables, or a list of values as a table of one column.
#pragma once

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
    Page(const Game& game, const PageKey& key, const Edits& edits);
    explicit Page(std::vector<Cell> cells);

    const Table& table() const { return *table_; }
    bool isList() const { return !gameTable_; }
    /// The game's own table, of which this may be a longer copy. Null for a list.
    const Table* gameTable() const { return gameTable_; }
    Cell cellAt(const TableRow& row, size_t column) const;

private:
    void addTopOfLadder(const Game& game);

    const Table* gameTable_ = nullptr;
    std::shared_ptr<const Table> table_ = std::make_shared<const Table>();
    /// One for each row that follows those of the game's table.
    std::vector<Cell> cells_;
};

}  // namespace lupatch::gui
