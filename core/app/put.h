#pragma once

#include "app/ship.h"
#include "game/script_text.h"

namespace lupatch {

/// The changes that give every copy of the version this text, as a user saved it. None where it says what the script
/// says already. Without `force`, editing a function that was marked inexact is an Error.
std::vector<ScriptChange> planPut(const Game& game, const ScriptVersion& version, ByteView saved, bool force);

}  // namespace lupatch
