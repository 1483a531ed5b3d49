// The stack of layers that, on top of the originals, makes a game's files; and who wins where layers disagree.
#pragma once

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
    /// These four are only for mods.
    std::string name;
    std::string version;
    std::string author;
    std::string description;
    bool enabled = true;
    /// A mod's lines that name many values, by a pattern or a condition. What they reach depends on the layers below,
    /// so the changes that they make are worked out again whenever the list of mods changes.
    std::vector<std::string> rules;

    /// Unique in a stack. Two mods are the same if their names differ only in letter case.
    std::string id() const;
    /// A mod's name, or words such as "your own edit".
    std::string title() const;
    bool operator==(const LayerInfo&) const = default;
};

struct Layer {
    LayerInfo info;
    ChangeSet changes;

    bool operator==(const Layer&) const = default;
};

/// From the bottom up. Above the mods there is always one layer for other programs, and then the user's own.
struct Stack {
    std::vector<Layer> layers = {{{LayerKind::OtherProgram}}, {{LayerKind::Own}}};

    size_t positionOf(LayerKind kind) const;
    size_t modCount() const { return positionOf(LayerKind::OtherProgram); }
    ChangeSet& own() { return layers[positionOf(LayerKind::Own)].changes; }
    const ChangeSet& own() const { return layers[positionOf(LayerKind::Own)].changes; }
    /// Null if there is none.
    Layer* find(std::string_view id);
    /// Puts it above the other mods.
    Layer& addMod(Layer mod);
    void dropEmptyMods();
    /// A mod that this leaves with no change is dropped.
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
    /// The layer that decides the value at this place, or else the one whose code wrote it. Null for an original value.
    const LayerInfo* holderOf(Place place) const;
};

std::map<ScriptKey, ScriptClaims> claimsOf(const Stack& stack);
/// Those on one script, which may be none.
const ScriptClaims& claimsIn(const std::map<ScriptKey, ScriptClaims>& all, const ScriptKey& script);
ScriptClaims claimsOn(const Stack& stack, const ScriptKey& script);

/// The last claim that does not yield to another of them. Null only if there is none.
const Claim<ValueChange>* winnerOf(const ValueClaims& claims);
/// Whether the claim has a part in the value: it wins, or the winner is a formula that builds on it.
bool countsTowards(const ValueClaims& claims, const Claim<ValueChange>& claim);
/// The same for each of the claims, in the time that one takes.
std::vector<bool> findCountingClaims(const ValueClaims& claims);
/// What these claims make of a value that would otherwise be `base`.
Datum valueUnder(const ValueClaims& claims, const Datum& base);

}  // namespace lupatch
