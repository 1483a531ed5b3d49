// Which containers hold which assets. Their headers say that, so nothing is decoded until an asset is read.
#pragma once

#include "files/asset.h"
#include "game/game.h"

namespace lupatch {

struct AssetCopy {
    AssetId id;
    const GameFile* file = nullptr;
    uint32_t index = 0;
    /// In the container's image.
    uint32_t offset = 0;
};

class GameAssets {
public:
    explicit GameAssets(const Game& game);

    /// In the order of the game's files.
    std::vector<AssetCopy> copiesOf(AssetId id) const;
    /// Those of the type that textures have in either game.
    std::vector<AssetCopy> copiesOfTexture(uint32_t hash) const;
    bool hasContainerOf(lu::Format format) const { return formats_.contains(format); }

private:
    /// Sorted by their ids.
    std::vector<AssetCopy> copies_;
    std::set<lu::Format> formats_;
};

/// Those of one file, which has this header.
std::vector<AssetCopy> assetsIn(const GameFile& file, const lu::Container& header);

/// Calls `work` with the position and the bytes of each copy, on several threads. Few are in memory at a time.
void forEachAsset(const std::vector<AssetCopy>& copies, std::string_view stage, const Feedback& feedback,
                  const std::function<void(size_t, Bytes)>& work);

}  // namespace lupatch
