// Computes a script from its original and the layers. Nothing is ever worked out backwards: to take a layer off is to
// compute again without it.
//
// All code comes first, from the bottom layer up, and each value is followed through it so that it keeps its place.
// Then each value gets what the layers claim for its place. So a code patch always meets the numbers that the original
// had, whatever the layers below have set, and a changed value stays with its own call.
#pragma once

#include "change/follow.h"
#include "change/layers.h"
#include "platform/memo.h"

namespace lupatch {

/// A script with the identity of each of its values.
struct PlacedScript {
    Payload payload;
    std::vector<Place> places;
    /// What the code wrote for each value, before any layer sets it. The payload may hold other values there.
    std::vector<Datum> written;
};

/// A layer's code that is not in the computed script.
struct LeftOutCode {
    LayerInfo layer;
    /// The layer whose code overlaps it and won. Absent if the code fits the script in no company.
    std::optional<LayerInfo> rival;
    /// Why, with the lines of the patch.
    std::string cause;
};

struct ComputedScript : PlacedScript {
    /// Those of the payload. Empty while only the code has been applied.
    std::vector<Datum> values;
    std::vector<LeftOutCode> leftOut;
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

    Origins follow(const Payload& before, const Payload& after);
    /// Absent if either script has no text that a patch could be made from.
    std::optional<std::string> makePatch(const Payload& before, const Payload& after);

    Bytes readBlob(const Blob& blob) const { return blob.bytes ? *blob.bytes : readBlob_(blob); }

private:
    Payload patched(const Payload& payload, const std::string& patchText);

    ReadBlob readBlob_;
    Memo<Origins> origins_;
    Memo<std::optional<std::string>> patches_;
    Memo<Bytes> patchedBytes_;
};

/// The payload with these values or, if it has no room for them, as it is.
Payload withValuesIfTheyFit(const Payload& payload, const std::vector<Datum>& values);

}  // namespace lupatch
