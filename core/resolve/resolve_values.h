// Finds the values that a mod's lines and sheets are for, and what each is to become.
#pragma once

#include "resolve/mods_below.h"
#include "resolve/remarks.h"
#include "resolve/resolve_rows.h"

namespace lupatch {

struct ResolvedValues {
    std::map<ValueKey, ValueChange> changes;
    /// False if other mods can make no difference to it.
    bool dependsOnModsBelow = false;
};

/// `withCode` is the mod's layer, in which its code is resolved already: within a layer code comes first, so a line can
/// name what that code adds. The last line for a value wins.
ResolvedValues resolveValues(Originals& originals, ModsBelow& below, const Mod& mod, const ValueLines& lines,
                             const Layer& withCode, Remarks& remarks);

}  // namespace lupatch
