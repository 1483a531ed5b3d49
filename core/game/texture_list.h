// What textures a game has. None has a name, so all is noted that helps to find one.
#pragma once

#include "game/game_assets.h"
#include "texture/record.h"

namespace lupatch {

struct ListedTexture {
    uint32_t hash = 0;
    /// That of the first copy.
    texture::Shape shape;
    /// Only those that are understood, in the order of the game's files.
    std::vector<AssetCopy> copies;
    /// The hashes of the meshes that use it.
    std::set<uint32_t> meshes;

    /// Its hash in eight hex digits.
    std::string name() const { return fmt::format("{:08x}", hash); }
    /// Without their folders and extensions.
    std::vector<std::string> containers() const;
};

struct TextureList {
    /// By their hashes.
    std::vector<ListedTexture> textures;
    /// The containers whose textures cannot be read.
    std::vector<Problem> problems;
};

/// It decodes only as far as the start of each texture and the end of each mesh, and keeps the result in the index.
TextureList listTextures(const Game& game, const Feedback& feedback = {});

/// From eight hex digits at the start, with or without `0x`, as in `26ca1642 fur.png`.
std::optional<uint32_t> hashAtStartOf(std::string_view name);

}  // namespace lupatch
