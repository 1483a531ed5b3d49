// A game's tables, and the ways into them: by name, and from a copy of a value to its cell.
#pragma once

#include <map>
#include <mutex>

#include "tables/table.h"

namespace lupatch {

constexpr std::string_view kTextTable = "text";

/// One cell of a table. It points into the game.
struct Cell {
    const Table* table = nullptr;
    const TableRow* row = nullptr;
    size_t column = 0;

    std::string name() const;
    const TableColumn& heading() const { return table->columns[column]; }
    const std::vector<Copy>& copies() const { return row->cells[column].copies; }
    bool isInherited() const { return row->cells[column].isInherited; }
    /// False if it is inherited, or if the script does not write it.
    bool hasOwnValue() const { return !isInherited() && !copies().empty(); }
};

/// Get it from `Game::tables()`. The scripts' tables and the text are each made when they are first needed.
class Tables {
public:
    explicit Tables(const Game& game) : game_(game) {}

    const std::vector<Table>& ofScripts() const { return scripts().tables; }
    /// Only the catalog's, which take far less time to make. They are in no particular order.
    std::vector<const Table*> ofCatalog() const;
    /// Those of the scripts, and then the text if the game has any.
    std::vector<const Table*> all() const;

    /// These take any letter case, and give null or none for an unknown name. A row also answers to its aliases.
    const Table* find(std::string_view name) const;
    const TableRow* findRow(const Table& table, std::string_view name) const;
    static std::optional<size_t> findColumn(const Table& table, std::string_view name);

    /// The cell that has this copy as its own. Of several, it is the one in the earliest table.
    std::optional<Cell> cellOf(const Copy& copy) const;
    /// Empty for a copy that is in no cell.
    std::string cellNameOf(const Copy& copy) const;
    /// The names of the further cells that this copy's one literal is in.
    std::vector<std::string> otherCellsOf(const Copy& copy) const;
    /// The script's flags, strings and symbols that are cells, in the order of their positions.
    std::vector<Copy> wordsIn(const Script& script) const;

private:
    struct Indexed {
        std::vector<Table> tables;
        std::unordered_map<std::string, const Table*> tableOfName;
        std::unordered_map<const Table*, std::unordered_map<std::string, const TableRow*>> rowOfName;
        /// By the position of the value. One literal can be in several cells.
        std::unordered_map<const Script*, std::multimap<uint32_t, std::pair<Cell, const Copy*>>> cellsOfScript;

        void take(std::vector<Table> found);
    };

    const Indexed& scripts() const;
    const Indexed& text() const;
    /// The catalog's tables that need no text, which are quick to make. They hold every scoring value that has a cell.
    const Indexed& quickPart() const;
    const Indexed& partNamed(const std::string& table) const;
    const Indexed& partWith(const Copy& copy) const;

    const Game& game_;
    mutable std::once_flag scriptsOnce_;
    mutable std::once_flag textOnce_;
    mutable std::once_flag quickOnce_;
    mutable std::once_flag namedByTextOnce_;
    mutable Indexed quick_;
    /// The rest of the catalog's tables.
    mutable std::vector<Table> namedByText_;
    mutable Indexed scripts_;
    mutable Indexed text_;
};

}  // namespace lupatch
