// Reads the histories of earlier releases.
#pragma once

#include "platform/document.h"
#include "store/store.h"

namespace lupatch {

/// From version 1, which release 0.1.0 wrote.
History migrateHistory(const Json& document, const Store& store, HistoryDepth depth);

/// Version 2 kept only a mod's patterns and conditions as they were written, and called them rules. They become the
/// layer's operations. Its other changes stay where that version placed them, until the mod is applied again.
void migrateRules(const std::vector<std::string>& rules, Layer& layer);

}  // namespace lupatch
