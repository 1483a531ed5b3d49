// Computes a script from its original and the layers. Nothing is ever worked out backwards: to take a layer off is to
// compute again without it.
//
// All code comes first, from the bottom layer up, and each value is followed through it so that it keeps its place.
// Then each value gets what the layers claim for its place. So a code patch always meets the numbers that the original
// had, whatever the layers below have set, and a changed value stays with its own call.
#pragma once

#include "change/follow.h"
#include "change/layers.h"
#include "files/script_code.h"
#include "patch/code_patch.h"
#include "platform/memo.h"

namespace lupatch {

namespace patch {
struct PatchParts;
}

/// A script with the identity of each of its values.
struct PlacedScript {
    Payload payload;
    std::vector<Place> places;
    /// What the code wrote for each value, before any layer sets it. The payload may hold other values there.
    std::vector<Datum> written;
};

/// Some or all of a layer's code, which is not in the computed script. A layer has one for each rival that it loses to.
struct LeftOutCode {
    LayerInfo layer;
    /// The layer whose code conflicts with it and won. Absent if the code lacks something that it needs.
    std::optional<LayerInfo> rival;
    /// Why, in words.
    std::string cause;
    /// As Lua: what is left out, and what the rival would lose if it had lost.
    std::string lines;
    std::string rivalLines;
    /// True if the layer has no code left in the script.
    bool isAll = false;

    /// The cause, and under it the lines.
    std::string explanation() const;
};

struct ComputedScript : PlacedScript {
    /// Those of the payload. Empty while only the code has been applied.
    std::vector<Datum> values;
    std::vector<LeftOutCode> leftOut;
    /// Code that two layers have is there once. By the place that a value has in the later one, the place that it
    /// keeps.
    std::map<Place, Place> sharedPlaces;
};

/// A script with more code in it, or else why that cannot be had.
struct CodeOutcome {
    std::optional<PlacedScript> script;
    std::vector<patch::Misfit> misfits;
};

using ReadBlob = std::function<Bytes(const Blob&)>;

/// Remembers its steps, since one script can have dozens of identical copies. For several threads at once.
class ScriptComputer {
public:
    explicit ScriptComputer(ReadBlob readBlob) : readBlob_(std::move(readBlob)) {}

    /// The script as it is to be in its file.
    ComputedScript compute(const Payload& original, const ScriptClaims& claims);
    /// Only the first half: the code.
    ComputedScript applyCode(const Payload& original, std::span<const Claim<CodeChange>> code);
    /// Raises an Error with the cause if the change does not fit.
    PlacedScript applyOne(const PlacedScript& script, const CodeChange& change);
    /// The same without an Error. With the script's `original`, it also refuses what other code has defined otherwise.
    CodeOutcome tryOne(const PlacedScript& script, const CodeChange& change, const Payload* original = nullptr);
    /// It has no parts unless the patch fits the script.
    std::shared_ptr<const patch::PatchParts> cutIntoParts(const Payload& script, const std::string& patchText);

    /// As textForPatches.
    std::optional<std::string> textOf(const Payload& payload) { return textForPatches(payload, reader); }
    Origins follow(const Payload& before, const Payload& after, patch::Repeated repeated = patch::Repeated::FirstIsOld);
    /// Absent if either script has no text that a patch could be made from.
    std::optional<std::string> makePatch(const Payload& before, const Payload& after);

    Bytes readBlob(const Blob& blob) const { return blob.bytes ? *blob.bytes : readBlob_(blob); }
    /// For blobs that are not in memory.
    const ReadBlob& blobReader() const { return readBlob_; }

    ScriptReader reader;

private:
    struct PatchedBytes {
        Bytes bytes;
        std::vector<patch::Misfit> misfits;
    };

    std::shared_ptr<const PatchedBytes> patched(const Payload& payload, const std::string& patchText,
                                                const Payload* original);
    PlacedScript applyExact(const PlacedScript& script, const ExactCode& code, uint64_t author);
    CodeOutcome applyPatch(const PlacedScript& script, const std::string& patchText, uint64_t author,
                           const Payload* original);

    ReadBlob readBlob_;
    Memo<Origins> origins_;
    Memo<std::optional<std::string>> patches_;
    Memo<PatchedBytes> patchedBytes_;
    Memo<patch::PatchParts> parts_;
};

/// The payload with these values or, if it has no room for them, as it is.
Payload withValuesIfTheyFit(const Payload& payload, const std::vector<Datum>& values, ScriptReader& reader);

}  // namespace lupatch
