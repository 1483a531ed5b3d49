// Reads a history of version 1, which release 0.1.0 wrote.
#pragma once

#include "platform/document.h"
#include "store/store.h"

namespace lupatch {

History migrateHistory(const Json& document, const Store& store, HistoryDepth depth);

}  // namespace lupatch
