// The state of a modded game as lupatch last left it: the layers, and what they came to in each file. File names are
// relative to the folder that holds `.lupatch`.
#pragma once

#include "change/compute.h"
#include "lu/rewrite.h"

namespace lupatch {

/// A file that lupatch has written.
struct TrackedFile {
    Digest original;
    /// As lupatch last left it.
    Digest shipped;
    /// The version into which the computed scripts and records are written. It is the original, until another program
    /// or `pack` replaces the file as a whole: then all that lupatch does not understand comes from that version.
    Digest base;
    /// True if another program made the base.
    bool foreign = false;
    /// How its changed segments are stored, so that the same layers give the same bytes again.
    lu::Compression compression;
    /// The assets that layers had replaced when another program made the base, by their indexes in the original. The
    /// base may hold a layer's bytes there, so these always come from the layers or else from the original.
    std::map<uint32_t, AssetId> assetsOfLayers;
    /// True for a file that a mod has brought. Its original is the mod's file, and it is `shipped` as no digest while
    /// that mod is off.
    bool isAdded = false;

    static TrackedFile untouched(const Digest& original) { return {original, original, original}; }
    static TrackedFile added(const Digest& content) { return {content, {}, content, false, {}, {}, true}; }
    /// As it is with no layer: the original, or for an added file none.
    TrackedFile withoutLayers() const { return isAdded ? added(original) : untouched(original); }
    bool operator==(const TrackedFile&) const = default;
};

/// A script that some layer changes. With this, reading a game needs no computing, and a script that another program
/// has changed is known by its digest.
struct ShippedScript {
    Digest digest;
    Places places;
    /// The ids of the layers whose code is not all in it.
    std::vector<std::string> leftOut;

    static ShippedScript of(const ComputedScript& script);
    bool operator==(const ShippedScript&) const = default;
};

struct Ledger {
    std::map<std::string, TrackedFile> files;
    std::map<ScriptKey, ShippedScript> scripts;
    Stack stack;

    /// Takes these files out of every layer, as if they had their original bytes.
    void resetFiles(const std::set<std::string>& names);
    void renameFiles(const RenameFile& newName);
};

/// The entries in which one ledger differs from another. A ship is remembered as the part that it took out and the
/// part that it put in, so the history grows only by the size of each change.
struct LedgerPart {
    struct LayerAt {
        size_t position = 0;
        /// With only those of its changes that differ.
        Layer layer;
    };

    std::map<std::string, TrackedFile> files;
    std::map<ScriptKey, ShippedScript> scripts;
    std::vector<LayerAt> layers;
    /// The ids of all layers, if the two ledgers have them in different orders.
    std::vector<std::string> order;

    std::set<std::string> fileNames() const;
    void renameFiles(const RenameFile& newName);
};

LedgerPart partNotIn(const Ledger& ledger, const Ledger& other);
void replacePart(Ledger& ledger, const LedgerPart& out, const LedgerPart& in);

}  // namespace lupatch
