// The part of a new mod that is no text: changed assets, and containers that the game lacks.
#pragma once

#include "change/comparison.h"
#include "mods/mod.h"

namespace lupatch {

/// The picture that the user imported to get a record with this digest, if that is known.
using PictureOf = std::function<std::optional<Bytes>(const Digest& record)>;

/// Gives the mod the assets that differ, each in the plainest form that gives those very bytes again: the imported
/// picture, a PNG, a DDS, or a difference.
void addChangedAssets(const Game& original, const std::vector<AssetDifference>& differences, const PictureOf& pictureOf,
                      Mod& mod);

/// Gives the mod the containers of `modded` that `original` lacks, with the `.cu` of each.
void addNewContainers(const Game& original, const Game& modded, Mod& mod);

}  // namespace lupatch
