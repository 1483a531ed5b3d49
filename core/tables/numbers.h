// Every number under the name that its script gives it, as tables of one column. The loose numbers, which are in no
// other table, have their cells here. The rest are listed too, so that a script name is found, and a play is scored,
// without any other table being built. `Cell::home` leads from here to that other table.
#pragma once

#include "platform/lazy.h"
#include "tables/cell.h"

namespace lupatch {

/// Get it from `Tables::numbers()`.
class Numbers {
public:
    explicit Numbers(const Game& game);
    Numbers(const Numbers&) = delete;
    Numbers& operator=(const Numbers&) = delete;

    /// By group, by script and by place in the script.
    const std::vector<Cell>& scoring() const { return scoring_.cells; }
    /// The scoring ones, and then the others. Those are many, and are only gathered when one of them is asked for.
    std::vector<Cell> all() const;
    /// By its exact script name.
    std::optional<Cell> find(std::string_view name) const;

private:
    struct List {
        std::shared_ptr<const Table> table;
        std::vector<Cell> cells;
        std::unordered_map<std::string_view, Cell> byName;
    };

    List listOf(std::vector<std::vector<Copy>> numbers) const;
    const List& others() const;

    const Game& game_;
    List scoring_;
    Lazy<List> others_;
    /// The hashes of the others' names, sorted, which tell without gathering them that a name is not among them.
    Lazy<std::vector<uint64_t>> otherNames_;
};

}  // namespace lupatch
