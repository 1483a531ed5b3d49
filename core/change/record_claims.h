// What the layers want of assets and of added files. Such a thing is replaced as a whole, so one layer wins it.
#pragma once

#include "change/change.h"
#include "change/layers.h"

namespace lupatch {

/// From the bottom up.
using RecordClaims = std::vector<Claim<RecordChange>>;
using RecordWinners = std::map<RecordKey, Claim<RecordChange>>;

/// Those of the enabled layers.
std::map<RecordKey, RecordClaims> recordClaimsOf(const Stack& stack);
/// The last claim that does not yield to another of them. Null only if there is none.
const Claim<RecordChange>* winnerOf(const RecordClaims& claims);
RecordWinners recordWinnersOf(const Stack& stack);

/// The content of each file that the enabled mods add, by its name.
std::map<std::string, Blob> addedFilesOf(const Stack& stack);

/// The hashes of the textures that the layers make other than their originals.
std::set<uint32_t> changedTexturesOf(const Stack& stack);

/// What people are shown for a change's bytes. Null stands for the game's own.
std::string versionText(const RecordChange* change);
/// A change for each asset and file that differs. It has the file's name in the history.
std::vector<std::pair<RecordKey, Change>> changesBetween(const RecordWinners& before, const RecordWinners& after);

}  // namespace lupatch
