// How well the catalog's tables fit a game. It is all counts, under the catalog's own names, so it can be shared.
#pragma once

#include "game/game.h"

namespace lupatch {

/// The counts leave out the rows that only hold a level's own values.
struct ColumnSurvey {
    std::string name;
    size_t filled = 0;
    /// Cells that a script works out, or takes from elsewhere. They are not among the filled ones.
    size_t computed = 0;
    /// Filled cells whose original is outside the catalog's range.
    size_t outOfRange = 0;
    std::set<DatumType> types;
};

struct TableSurvey {
    std::string name;
    size_t rows = 0;
    size_t levelRows = 0;
    /// Rows that are only known by their position, or by a hash for which there is neither a name nor a text.
    size_t unnamedRows = 0;
    /// Those that the catalog names.
    std::vector<ColumnSurvey> columns;
    /// Fields that got a column under the game's own name for them.
    size_t otherColumns = 0;
    /// For a table of calls: how many of the calls end with which argument.
    std::map<size_t, size_t> callsByLastArgument;
    /// Records that have the table's call or function, or values with its prefix, and still make no cell.
    size_t nearMisses = 0;
    /// Scripts that have the name that the table looks for, or that mention its call, and yet have no row.
    size_t scriptsWithoutRows = 0;
};

struct TablesSurvey {
    /// One for each table of the catalog, whether the game has it or not.
    std::vector<TableSurvey> ofCatalog;
    size_t tablesByShape = 0;
    size_t rowsByShape = 0;
};

TablesSurvey surveyTables(const Game& game);

}  // namespace lupatch
