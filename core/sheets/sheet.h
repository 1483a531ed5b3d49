// Values to a spreadsheet, and edits back from one. docs/sheets.md describes the columns.
#pragma once

#include "change/assignment.h"
#include "change/edits.h"

namespace lupatch {

/// One row a value, or one a copy where its copies differ or only some are given.
/// Each entry of `copiesOfCells` holds some or all of one cell's copies.
std::string sheetText(const Game& game, const std::vector<std::vector<Copy>>& copiesOfCells, const Edits& edits = {});

struct SheetOptions {
    /// Lets short names reach other than scoring values.
    bool all = false;
    /// A mod must do the same in its author's folder as in any other, so there every cell that differs applies.
    bool isInMod = false;
};

/// From a sheet with `name` and `value` columns or from a wide sheet, the edited cells only; or else from NAME=VALUE
/// lines. `source` names it in errors, and `notes` gets what the user should know.
std::vector<Assignment> readSheet(const Game& game, std::string_view text, const std::string& source,
                                  SheetOptions options, std::vector<std::string>& notes);

}  // namespace lupatch
