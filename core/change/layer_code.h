// Puts one layer's code, or some parts of it, on top of the code of the layers below.
#pragma once

#include <deque>

#include "change/compute.h"
#include "patch/shared_parts.h"

namespace lupatch {

struct LayerCode {
    Claim<CodeChange> claim;
    /// The parts of its patch that are not left out. Absent for all of it.
    std::optional<patch::PartSet> chosen;

    bool isEmpty() const { return chosen && std::ranges::count(*chosen, true) == 0; }
};

struct MergedCode {
    PlacedScript script;
    std::vector<LayerCode> layers;
    /// As in ComputedScript.
    std::map<Place, Place> sharedPlaces;
};

struct MergeAttempt {
    std::optional<MergedCode> merged;
    /// A misfit has an index only if that counts the hunks of the layer's own patch.
    std::vector<patch::Misfit> misfits;
};

/// A script that all of a layer's code fits. The parts of its patch are those that it has there, and so are the places
/// of its values, whatever is left out elsewhere.
struct CodeHome {
    PlacedScript without;
    PlacedScript with;
    /// It has no parts if the code cannot be cut.
    std::shared_ptr<const patch::PatchParts> patch;
};

/// For one script, and the claims on it.
class CodeStacker {
public:
    CodeStacker(ScriptComputer& computer, PlacedScript original, std::span<const Claim<CodeChange>> claims);

    const PlacedScript& original() const { return stages_.front(); }
    /// Call it with the merged script after each claim in turn. A later layer may have been written on any of them.
    void noteStage(PlacedScript script) { stages_.push_back(std::move(script)); }

    /// Null if the code fits in no company.
    const CodeHome* homeOf(const Claim<CodeChange>& claim);
    MergeAttempt add(const MergedCode& below, const LayerCode& code);

private:
    /// The parts of a patch in the original, where they can be compared with those of other patches.
    struct PartsInOriginal {
        std::shared_ptr<const patch::PatchParts> patch;
        patch::PartSet all;
    };

    std::optional<CodeHome> findHome(const Claim<CodeChange>& claim);
    std::optional<patch::ChosenParts> partsInOriginal(const LayerCode& code);
    std::string patchOfSharedCode(const MergedCode& below, const LayerCode& code);
    MergeAttempt addWhole(const MergedCode& below, const LayerCode& code);
    MergeAttempt addSome(const MergedCode& below, const LayerCode& code, const CodeHome& home,
                         const std::string& sharedCode);

    ScriptComputer& computer_;
    std::span<const Claim<CodeChange>> claims_;
    std::deque<PlacedScript> stages_;
    std::map<const CodeChange*, std::optional<CodeHome>> homes_;
    std::map<const CodeChange*, PartsInOriginal> partsInOriginal_;
};

}  // namespace lupatch
