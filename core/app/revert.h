// Taking ships back. Neither overwrites what another program wrote unless forced, and then that version is kept.
#pragma once

#include "game/lookup.h"
#include "store/writer.h"

namespace lupatch {

/// Takes back the scope's last ship, whole, and returns it with the names of its files as the user knows them.
ShipRecord undoLastShip(Writer& writer, bool force = false);

/// Brings back the original files, as a ship that can itself be undone. Returns those that changed.
std::vector<std::string> restoreOriginals(Writer& writer, const FileFilter& filter = {}, bool force = false);

}  // namespace lupatch
