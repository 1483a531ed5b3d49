// Puts the uses of all scripts together by their names, into values with copies.
#pragma once

#include "game/game.h"

namespace lupatch {

enum class ValueChoice : uint8_t { Scoring, Others, All };

/// Appends the chosen values in the order of `Game::values()`, and returns them by name. `values` must have room.
std::unordered_map<std::string_view, const Value*> gatherValues(const std::vector<GameFile>& files,
                                                                const Catalog& catalog, ValueChoice choice,
                                                                std::vector<Value>& values);

}  // namespace lupatch
