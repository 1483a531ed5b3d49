// What a `.lupatch` folder remembers: the present state, and the ships that led to it.
#pragma once

#include "change/change.h"
#include "store/ledger.h"

namespace lupatch {

/// A version of a file that is kept for good: one that another program made, or the original of an earlier edition.
struct KeptVersion {
    std::string file;
    Digest digest;
    bool isEarlierOriginal = false;

    bool operator==(const KeptVersion&) const = default;
};

struct ShippedFile {
    std::string name;
    /// Empty where there was no file.
    Digest before;
    Digest after;
};

struct ShipRecord {
    uint64_t number = 0;
    /// Microseconds since 1970.
    int64_t time = 0;
    /// The command that made it: "set", "restore"...
    std::string title;
    /// For people to read. Only their names, texts and numbers of copies are kept.
    std::vector<Change> values;
    std::vector<Change> code;
    std::vector<ShippedFile> files;
    LedgerPart before;
    LedgerPart after;

    /// The files that it wrote, and those for which it only changed a layer.
    std::set<std::string> fileNames() const;
    void renameFiles(const RenameFile& newName);
};

struct History {
    /// Tells this history from others, so that one which was taken over is not taken twice.
    std::string id;
    std::vector<std::string> adopted;
    Ledger ledger;
    std::vector<KeptVersion> kept;
    /// Each ship is a blob of its own, which is read only when it is needed. Oldest first.
    std::vector<Blob> ships;
    /// The ships that were undone, the last one undone last. A new ship sets them aside.
    std::vector<Blob> undone;
    /// Oldest first. `redo` no longer leads to these, but each can be made again by its number.
    std::vector<Blob> setAside;
    /// What those ships refer to.
    std::map<Digest, Blob> blobsOfShips;
    std::set<Digest> versionsOfShips;
    /// True if `history.json` is gone, so that nothing is known but the originals.
    bool isLost = false;

    /// Turns a ship into a blob, and notes what it refers to.
    Blob keep(const ShipRecord& ship);
    std::set<Digest> neededVersions() const;
    std::map<Digest, Blob> neededBlobs() const;
};

/// UTC, as in 2026-03-01 14:05:09.
std::string timeText(int64_t microseconds);

}  // namespace lupatch
