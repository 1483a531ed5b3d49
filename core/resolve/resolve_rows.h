// Turns a mod's rows and blank cells into its code.
//
// They are made in the original game, so that the mod's code is the same in any company and merges as a patch does.
// The mod's own patches come next. Only what names a row that is still unknown is then made on top of those, and at
// last on top of the mods below.
#pragma once

#include "mods/mod.h"
#include "resolve/mods_below.h"
#include "resolve/remarks.h"

namespace lupatch {

/// What is left of a mod's lines once its rows are made: plain values.
struct ValueLines {
    /// One for each of the mod's values.
    std::vector<Assignment> ofValues;
    std::vector<Assignment> ofSheets;
    bool dependsOnModsBelow = false;
};

/// `code` has the mod's patches, and gets the rest of its code and the text of its new rows.
ValueLines resolveRows(Originals& originals, ModsBelow& below, const Mod& mod, ChangeSet& code, Remarks& remarks);

}  // namespace lupatch
