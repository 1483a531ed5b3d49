#include "change/compute.h"

#include "base/encoding.h"
#include "change/exact_code.h"
#include "change/text_changes.h"
#include "files/payload.h"
#include "patch/code_patch.h"

namespace lupatch {
namespace {

/// Patches are UTF-8, whatever the script's own encoding is.
std::optional<std::string> textForPatches(const Payload& payload) {
    std::optional<CodeText> code = codeTextOf(payload);
    if (!code) return std::nullopt;
    return payload.language == Language::Bytecode ? std::move(code->text) : decodeText(payload.bytes);
}

/// Gives each value of `after` the place of its origin, or else a new place from `author`.
std::vector<Place> carryPlaces(const PlacedScript& before, const Origins& origins, uint64_t author) {
    std::vector<Place> places;
    uint32_t added = 0;
    for (const std::optional<uint32_t>& origin : origins) {
        if (origin && *origin >= before.places.size()) fail("the kept code is damaged");
        places.push_back(origin ? before.places[*origin] : Place{author, added++});
    }
    return places;
}

using CodeClaims = std::vector<Claim<CodeChange>>;

/// Decides whose code goes into one script. Code that fits on top of what is there is simply added. Code that does not
/// is tried against each earlier layer in turn, to find those that it overlaps. Then the later layer wins, unless the
/// user chose otherwise, and the loser's code is left out of this script as a whole: half of a patch may make no sense.
class CodeMerge {
public:
    CodeMerge(ScriptComputer& computer, PlacedScript original)
        : computer_(computer), original_(std::move(original)), script_(original_) {}

    void add(const Claim<CodeChange>& claim) {
        // The author of a mod who installs it has the same code twice, and means it once.
        const uint64_t author = claim.change->author();
        if (std::ranges::any_of(accepted_, [&](const auto& other) { return other.change->author() == author; })) return;
        try {
            script_ = computer_.applyOne(script_, *claim.change);
            accepted_.push_back(claim);
        } catch (const Error& error) {
            settleOverlap(claim, error.what());
        }
    }

    ComputedScript finish() { return {std::move(script_), {}, std::move(leftOut_)}; }

private:
    std::optional<PlacedScript> tryOn(const PlacedScript& script, const Claim<CodeChange>& claim) {
        try {
            return computer_.applyOne(script, *claim.change);
        } catch (const Error&) {
            return std::nullopt;
        }
    }

    void settleOverlap(const Claim<CodeChange>& claim, const std::string& cause) {
        PlacedScript below = original_;
        std::optional<PlacedScript> result = tryOn(below, claim);
        CodeClaims compatible;
        CodeClaims rivals;
        for (const Claim<CodeChange>& earlier : accepted_) {
            std::optional<PlacedScript> withEarlier = tryOn(below, earlier);
            std::optional<PlacedScript> withBoth = withEarlier ? tryOn(*withEarlier, claim) : std::nullopt;
            // Until the claim fits at all, an earlier layer may be what it needs.
            if (!withEarlier || (result && !withBoth)) {
                rivals.push_back(earlier);
                continue;
            }
            compatible.push_back(earlier);
            below = std::move(*withEarlier);
            result = std::move(withBoth);
        }
        if (!result) return leftOut_.push_back({*claim.layer, std::nullopt, cause});
        for (const Claim<CodeChange>& rival : rivals) {
            if (std::ranges::count(claim.change->yieldsTo, rival.layer->id()) != 0)
                return leftOut_.push_back({*claim.layer, *rival.layer, cause});
        }
        for (const Claim<CodeChange>& rival : rivals) leftOut_.push_back({*rival.layer, *claim.layer, cause});
        script_ = std::move(*result);
        accepted_ = std::move(compatible);
        accepted_.push_back(claim);
    }

    ScriptComputer& computer_;
    const PlacedScript original_;
    PlacedScript script_;
    CodeClaims accepted_;
    std::vector<LeftOutCode> leftOut_;
};

}  // namespace

Payload withValuesIfTheyFit(const Payload& payload, const std::vector<Datum>& values) {
    try {
        return withBytes(payload, withValues(payload, values));
    } catch (const Error&) {
        return payload;
    }
}

Origins ScriptComputer::follow(const Payload& before, const Payload& after) {
    return *origins_.get(digestOf(before.bytes) + digestOf(after.bytes), [&] { return followValues(before, after); });
}

std::optional<std::string> ScriptComputer::makePatch(const Payload& before, const Payload& after) {
    return *patches_.get(digestOf(before.bytes) + digestOf(after.bytes), [&]() -> std::optional<std::string> {
        const std::optional<std::string> oldText = textForPatches(before);
        const std::optional<std::string> newText = textForPatches(after);
        if (!oldText || !newText || before.language != after.language) return std::nullopt;
        return patch::makePatch(*oldText, *newText);
    });
}

Payload ScriptComputer::patched(const Payload& payload, const std::string& patchText) {
    const std::string key = fmt::format("{} {} {}", digestOf(payload.bytes), payload.fixedSize, patchText);
    return withBytes(payload, *patchedBytes_.get(key, [&] {
        const std::optional<std::string> text = textForPatches(payload);
        if (!text) fail("the script cannot be read as Lua");
        const patch::Patched result = patch::applyPatch(patchText, *text);
        if (!result.misfits.empty()) fail("{}:\n{}", result.misfits[0].cause, result.misfits[0].hunk);
        return scriptFromText(payload, asBytes(result.text), false).bytes;
    }));
}

PlacedScript ScriptComputer::applyOne(const PlacedScript& script, const CodeChange& change) {
    if (change.exact && change.exact->from == digestOf(script.payload.bytes)) {
        ExactScript exact = followRecipe(script.payload, readBlob(change.exact->recipe));
        PlacedScript result{std::move(exact.payload), carryPlaces(script, exact.origins, change.author())};
        result.written = valuesIn(result.payload);
        if (result.written.size() != result.places.size()) fail("the kept code is damaged");
        for (size_t i = 0; i < exact.origins.size(); ++i) {
            if (const auto origin = exact.origins[i]) result.written[i] = script.written[*origin];
        }
        return result;
    }
    if (!change.patch) fail("it replaces the script as a whole, and the script under it has changed");
    if (change.patch->empty()) return script;

    const Payload before = withValuesIfTheyFit(script.payload, script.written);
    PlacedScript result{patched(before, *change.patch)};
    result.written = valuesIn(result.payload);
    Origins origins = follow(before, result.payload);
    for (size_t i = 0; i < origins.size(); ++i) {
        // Another name or string in the same spot is other code, not another value.
        const auto origin = origins[i];
        if (origin && !result.written[i].isNumber() && result.written[i] != script.written[*origin]) origins[i].reset();
    }
    result.places = carryPlaces(script, origins, change.author());
    return result;
}

ComputedScript ScriptComputer::applyCode(const Payload& original, std::span<const Claim<CodeChange>> code) {
    PlacedScript start{original, {}, valuesIn(original)};
    for (uint32_t i = 0; i < start.written.size(); ++i) start.places.push_back({Place::kOriginal, i});
    CodeMerge merge(*this, std::move(start));
    for (const Claim<CodeChange>& claim : code) merge.add(claim);
    return merge.finish();
}

ComputedScript ScriptComputer::compute(const Payload& original, const ScriptClaims& claims) {
    if (original.language == Language::Text) return computeText(original, claims);
    ComputedScript script = applyCode(original, claims.code);
    std::vector<Datum> values = script.written;
    for (size_t i = 0; i < values.size(); ++i) {
        if (const auto found = claims.values.find(script.places[i]); found != claims.values.end())
            values[i] = valueUnder(found->second, values[i]);
    }
    script.payload.bytes = withValues(script.payload, values);
    script.values = std::move(values);
    return script;
}

}  // namespace lupatch
