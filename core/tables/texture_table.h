// The game's textures as a table, to be listed, filtered and sorted like any other. Its cells only describe them.
#pragma once

#include "game/texture_list.h"
#include "tables/table.h"

namespace lupatch {

constexpr std::string_view kTextureTable = "texture";

/// It is not among the game's tables, since making it means decoding much of the game. `changed` has the hashes of the
/// textures that differ from their originals.
Table textureTable(const TextureList& list, const std::set<uint32_t>& changed);

}  // namespace lupatch
