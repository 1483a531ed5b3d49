// What `.lupatch/history.json` says. File names are relative to the folder that holds `.lupatch`.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/hash.h"
#include "base/number.h"

namespace lupatch {

/// Undo reaches back this many ships. Originals are kept whatever their age.
constexpr size_t kKeptShips = 20;

struct TrackedFile {
    Digest original;
    /// As lupatch last left it.
    Digest shipped;
    /// Another tool changed it, and a later ship built on that.
    bool foreign = false;
};

/// A version that another tool made. It is kept for good.
struct KeptVersion {
    std::string file;
    Digest digest;
};

/// One copy of a value that a mod set.
struct ModdedCopy {
    std::string name;
    std::string file;
    Number value;
    /// What it would be without any mod.
    Number base;

    bool operator==(const ModdedCopy&) const = default;
};

struct AppliedMod {
    std::string name;
    std::string author;
    std::string description;
    std::vector<ModdedCopy> copies;

    bool operator==(const AppliedMod&) const = default;
};

struct ShippedFile {
    std::string name;
    /// Empty where there was no file.
    Digest before;
    Digest after;
    TrackedFile trackedBefore;
};

struct ShippedValue {
    std::string name;
    std::string before;
    std::string after;
    size_t copies = 0;
};

struct ShipRecord {
    uint64_t number = 0;
    /// Microseconds since 1970.
    int64_t time = 0;
    /// The command that made it: "set", "restore"...
    std::string title;
    std::vector<ShippedValue> values;
    std::vector<ShippedFile> files;
    /// Where the ship changed which mods are applied: the mods that it took away, and the names of those it added.
    std::vector<AppliedMod> modsRemoved;
    std::vector<std::string> modsAdded;
};

struct History {
    /// Tells this history from others, so that one which was taken over is not taken twice.
    std::string id;
    std::vector<std::string> adopted;
    std::map<std::string, TrackedFile> files;
    std::vector<KeptVersion> kept;
    std::vector<ShipRecord> ships;
    std::vector<AppliedMod> mods;

    /// Takes in the history of a subfolder. `prefix` is that folder's name with a final slash.
    void adopt(History inner, const std::string& prefix);
    void renameFile(const std::string& from, const std::string& to);
    /// Numbers and dates the ship, and forgets those past kKeptShips.
    void record(ShipRecord ship);
    /// Notes in `ship` how to get the present mods back.
    void replaceMods(std::vector<AppliedMod> newMods, ShipRecord& ship);
    std::vector<Digest> neededVersions() const;
};

/// UTC, as in 2026-03-01 14:05:09.
std::string timeText(int64_t microseconds);

}  // namespace lupatch
