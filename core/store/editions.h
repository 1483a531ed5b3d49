// Tells a file that an update of the game has replaced from one of ours that another program has edited.
#pragma once

#include "store/file_version.h"
#include "store/history_view.h"

namespace lupatch {

/// True if the file is no version that the history knows, and holds none of the changes that the ledger has for it. It
/// is then the new original. A file that cannot be read is not.
bool isNewEdition(const HistoryView& history, const Ledger& ledger, const std::string& name, const Digest& present,
                  const Catalog& catalog);

}  // namespace lupatch
