// Carries the layers over to the files that an update of the game has replaced.
#pragma once

#include "app/workspace.h"

namespace lupatch {

struct CarriedOver {
    Stack layers;
    /// What no longer fits, in words. The plan names code that does not.
    std::vector<std::string> notes;
};

/// Mods are resolved anew. Any other value goes by its row's key or its anchor, and code by its patch. What finds no
/// place stays in its layer. With no replaced file, the result is empty.
CarriedOver carryOver(const Workspace& workspace);

}  // namespace lupatch
