// The stack of layers that, on top of the originals, makes a game's files; and who wins where layers disagree.
#pragma once

#include <unordered_map>
#include "change/change_set.h"

namespace lupatch {

/// In the order in which they lie in a stack.
enum class LayerKind : uint8_t {
    Mod,
    /// What other programs have changed in files after lupatch wrote them.
    OtherProgram,
    Own,
    /// The user's edits that are not shipped yet. Such a layer is never stored.
    Pending,
};

/// All about a layer but its changes.
struct LayerInfo {
    LayerKind kind = LayerKind::Mod;
    /// The rest is only for mods.
    std::string name;
    std::string version;
    std::string author;
    std::string description;
    bool enabled = true;
    /// The mod as its author wrote it, in the form of its file. A mod that an earlier release applied may have none.
    Blob operations;
    /// The file, or the folder with a final slash, that it was applied to. Empty for the whole game.
    std::string appliedTo;
    /// The files that have been restored since it was applied. It stays out of them.
    std::set<std::string> restored;
    /// Conflicts that the user has settled, for what the mod does not reach at present. See resolve/resolve.cpp.
    std::map<std::string, YieldsTo> idleChoices;
    /// What its operations were last resolved over: kOverOriginals if no other mod matters to them, and otherwise a
    /// digest of the mods below. Empty if they are still to be resolved.
    std::string resolvedOver;
    /// The values that the player has chosen for its options, by their names.
    std::map<std::string, std::string> options;
    /// As ModRequirement::text gives them.
    std::vector<std::string> requirements;

    // These two are only for the user's own layer.

    /// Each is a file of mods/profile.h, by its name.
    std::map<std::string, Blob> profiles;
    /// The latest lines with a formula that were given to `set`. A mod's source can hold them in place of their
    /// results.
    std::vector<std::string> typedFormulas;

    static constexpr std::string_view kOverOriginals = "originals";

    bool hasOperations() const { return !operations.digest.empty(); }
    bool dependsOnModsBelow() const { return hasOperations() && resolvedOver != kOverOriginals; }
    void renameFiles(const RenameFile& newName);
    /// Unique in a stack. Two mods are the same if their names differ only in letter case.
    std::string id() const;
    /// A mod's name, or words such as "your own edit".
    std::string title() const;
    bool operator==(const LayerInfo&) const = default;
};

struct Layer {
    LayerInfo info;
    ChangeSet changes;

    std::vector<Blob> blobs() const;
    bool operator==(const Layer&) const = default;
};

/// From the bottom up. Above the mods there is always one layer for other programs, and then the user's own.
struct Stack {
    std::vector<Layer> layers = {{{LayerKind::OtherProgram}}, {{LayerKind::Own}}};

    size_t positionOf(LayerKind kind) const;
    size_t modCount() const { return positionOf(LayerKind::OtherProgram); }
    LayerInfo& ownInfo() { return layers[positionOf(LayerKind::Own)].info; }
    const LayerInfo& ownInfo() const { return layers[positionOf(LayerKind::Own)].info; }
    ChangeSet& own() { return layers[positionOf(LayerKind::Own)].changes; }
    const ChangeSet& own() const { return layers[positionOf(LayerKind::Own)].changes; }
    std::span<Layer> mods() { return std::span(layers).first(modCount()); }
    std::span<const Layer> mods() const { return std::span(layers).first(modCount()); }
    std::vector<const Layer*> enabledMods() const;
    /// By their ids.
    std::unordered_map<std::string, size_t> positionsOfMods() const;
    /// Null if there is none.
    Layer* find(std::string_view id);
    /// Puts it above the other mods.
    Layer& addMod(Layer mod);
    /// Also forgets that the user chose it over others, so that it starts afresh if it is ever applied again.
    void removeMod(const std::string& id);
    /// Drops the mods that have no change.
    void dropEmptyMods();
    /// Takes these files out of every layer, and keeps the mods out of them. A mod that loses its last change is
    /// dropped.
    void restoreFiles(const std::set<std::string>& names);
    void renameFiles(const RenameFile& newName);

    bool operator==(const Stack&) const = default;
};

/// One layer's change to one thing. It points into a stack, and holds only while that is not changed.
template <class Change>
struct Claim {
    const LayerInfo* layer = nullptr;
    const Change* change = nullptr;
};

/// From the bottom up.
using ValueClaims = std::vector<Claim<ValueChange>>;

/// What the enabled layers want of one script.
struct ScriptClaims {
    std::vector<Claim<CodeChange>> code;
    std::map<Place, ValueClaims> values;

    bool empty() const { return code.empty() && values.empty(); }
    /// The same for two sets of claims that make the same script.
    Digest digest() const;
    /// As in Script.
    std::vector<std::string> givenNames() const;
    /// The layer whose code wrote the value at this place. Null for an original value.
    const LayerInfo* writerOf(Place place) const;
    /// The layer that decides the value at this place, or else the one whose code wrote it. Null for an original value.
    const LayerInfo* holderOf(Place place) const;
};

std::map<ScriptKey, ScriptClaims> claimsOf(const Stack& stack);
/// Those on one script, which may be none.
const ScriptClaims& claimsIn(const std::map<ScriptKey, ScriptClaims>& all, const ScriptKey& script);
ScriptClaims claimsOn(const Stack& stack, const ScriptKey& script);
/// The same without the values.
ScriptClaims codeClaimsOn(const Stack& stack, const ScriptKey& script);

/// The last claim that does not yield to another of them. Null only if there is none.
const Claim<ValueChange>* winnerOf(const ValueClaims& claims);
/// Whether each claim has a part in the value. The first that has is the winner, and the others build on it.
std::vector<bool> findCountingClaims(const ValueClaims& claims);

/// A formula that has no result, as when it divides by zero.
struct FormulaFault {
    const LayerInfo* layer = nullptr;
    std::string cause;
};

/// What these claims make of a value that would otherwise be `base`. A formula with no result is passed over, so that
/// it cannot stop the mod below it from coming off.
Datum valueUnder(const ValueClaims& claims, const Datum& base, std::vector<FormulaFault>* faults = nullptr);

}  // namespace lupatch
