#include "change/compute.h"

#include "base/encoding.h"
#include "base/text.h"
#include "change/code_merge.h"
#include "change/exact_code.h"
#include "change/text_changes.h"
#include "files/payload.h"
#include "patch/patch_hashes.h"
#include "patch/patch_parts.h"
#include "patch/patch_version.h"

namespace lupatch {
namespace {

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

CodeOutcome refusedCode(std::string cause) {
    return {std::nullopt, {{std::move(cause), {}, std::nullopt}}};
}

std::string causeWithLines(const std::string& cause, std::string_view lines) {
    return lines.empty() ? cause : cause + ":\n    " + replaceAll(std::string(trim(lines)), "\n", "\n    ");
}

/// A value in code that several layers have is claimed under the place that it has in any of them.
std::map<Place, ValueClaims> claimsOnSharedValues(const ComputedScript& script, const ScriptClaims& claims) {
    std::map<Place, ValueClaims> joined;
    for (const auto& [other, place] : script.sharedPlaces) {
        if (const auto found = claims.values.find(other); found != claims.values.end())
            std::ranges::copy(found->second, std::back_inserter(joined[place]));
    }
    for (auto& [place, onValue] : joined) {
        if (const auto found = claims.values.find(place); found != claims.values.end())
            std::ranges::copy(found->second, std::back_inserter(onValue));
        // The layers lie in one array, so their addresses are in the order of the stack.
        std::ranges::stable_sort(onValue, {}, &Claim<ValueChange>::layer);
    }
    return joined;
}

}  // namespace

std::string LeftOutCode::explanation() const {
    return causeWithLines(cause, lines);
}

Payload withValuesIfTheyFit(const Payload& payload, const std::vector<Datum>& values, ScriptReader& reader) {
    try {
        return withBytes(payload, withValues(payload, values, reader));
    } catch (const Error&) {
        return payload;
    }
}

Origins ScriptComputer::follow(const Payload& before, const Payload& after, patch::Repeated repeated) {
    return *origins_.get(digestOf(before.bytes) + digestOf(after.bytes) + static_cast<char>(repeated),
                         [&] { return followValues(before, after, reader, repeated); });
}

std::optional<std::string> ScriptComputer::makePatch(const Payload& before, const Payload& after) {
    return *patches_.get(digestOf(before.bytes) + digestOf(after.bytes), [&]() -> std::optional<std::string> {
        const std::optional<std::string> oldText = textOf(before);
        const std::optional<std::string> newText = textOf(after);
        if (!oldText || !newText || before.language != after.language) return std::nullopt;
        return patch::makePatch(*oldText, *newText);
    });
}

std::shared_ptr<const patch::PatchParts> ScriptComputer::cutIntoParts(const Payload& script,
                                                                      const std::string& patchText) {
    return parts_.get(digestOf(script.bytes) + patchText, [&] {
        const std::optional<std::string> text = textOf(script);
        return text ? patch::cutIntoParts(patch::expandHashCalls(patchText, *text, lua::HashForm::Number), *text)
                    : patch::PatchParts();
    });
}

std::shared_ptr<const ScriptComputer::PatchedBytes> ScriptComputer::patched(const Payload& payload,
                                                                            const std::string& patchText,
                                                                            const Payload* original) {
    const bool hasOtherCode = original && original->bytes != payload.bytes;
    const std::string key = fmt::format("{} {} {} {}", digestOf(payload.bytes), payload.fixedSize,
                                        hasOtherCode ? digestOf(original->bytes) : "", patchText);
    return patchedBytes_.get(key, [&]() -> PatchedBytes {
        const std::optional<std::string> text = textOf(payload);
        if (!text) fail("the script cannot be read as Lua");
        const std::optional<std::string> originalText = hasOtherCode ? textOf(*original) : std::nullopt;
        patch::Patched result =
            patch::applyPatch(patch::expandHashCalls(patchText, *text, lua::HashForm::Number), *text, originalText);
        if (!result.misfits.empty()) return {{}, std::move(result.misfits)};
        return {scriptFromText(payload, asBytes(result.text), false, reader).bytes, {}};
    });
}

PlacedScript ScriptComputer::applyExact(const PlacedScript& script, const ExactCode& code, uint64_t author) {
    ExactScript exact = followRecipe(script.payload, readBlob(code.recipe));
    PlacedScript result{std::move(exact.payload), carryPlaces(script, exact.origins, author)};
    result.written = *reader.valuesOf(result.payload);
    if (result.written.size() != result.places.size()) fail("the kept code is damaged");
    for (size_t i = 0; i < exact.origins.size(); ++i) {
        if (const auto origin = exact.origins[i]) result.written[i] = script.written[*origin];
    }
    return result;
}

CodeOutcome ScriptComputer::applyPatch(const PlacedScript& script, const std::string& patchText, uint64_t author,
                                       const Payload* original) {
    const Payload before = withValuesIfTheyFit(script.payload, script.written, reader);
    const std::shared_ptr<const PatchedBytes> after = patched(before, patchText, original);
    if (!after->misfits.empty()) return {std::nullopt, after->misfits};
    PlacedScript result{withBytes(before, after->bytes)};
    result.written = *reader.valuesOf(result.payload);
    Origins origins =
        follow(before, result.payload,
               patch::isOfFirstVersion(patchText) ? patch::Repeated::AllAreNew : patch::Repeated::FirstIsOld);
    for (size_t i = 0; i < origins.size(); ++i) {
        // Another name or string in the same spot is other code, not another value.
        const auto origin = origins[i];
        if (origin && !result.written[i].isNumber() && result.written[i] != script.written[*origin]) origins[i].reset();
    }
    result.places = carryPlaces(script, origins, author);
    return {std::move(result), {}};
}

CodeOutcome ScriptComputer::tryOne(const PlacedScript& script, const CodeChange& change, const Payload* original) {
    try {
        if (change.exact && change.exact->from == digestOf(script.payload.bytes))
            return {applyExact(script, *change.exact, change.author()), {}};
        if (!change.patch) return refusedCode("it replaces the script as a whole, and the script under it has changed");
        if (change.patch->empty()) return {script, {}};
        return applyPatch(script, *change.patch, change.author(), original);
    } catch (const Error& error) {
        return refusedCode(error.what());
    }
}

PlacedScript ScriptComputer::applyOne(const PlacedScript& script, const CodeChange& change) {
    CodeOutcome outcome = tryOne(script, change);
    if (!outcome.script) fail("{}", causeWithLines(outcome.misfits[0].cause, outcome.misfits[0].hunk));
    return std::move(*outcome.script);
}

ComputedScript ScriptComputer::applyCode(const Payload& original, std::span<const Claim<CodeChange>> code) {
    PlacedScript start{original, {}, *reader.valuesOf(original)};
    for (uint32_t i = 0; i < start.written.size(); ++i) start.places.push_back({Place::kOriginal, i});
    return mergeCode(*this, std::move(start), code);
}

ComputedScript ScriptComputer::compute(const Payload& original, const ScriptClaims& claims) {
    if (original.language == Language::Text) return computeText(original, claims);
    ComputedScript script = applyCode(original, claims.code);
    std::vector<Datum> values = script.written;
    const std::map<Place, ValueClaims> onShared = claimsOnSharedValues(script, claims);
    for (size_t i = 0; i < values.size(); ++i) {
        const auto& byPlace = onShared.contains(script.places[i]) ? onShared : claims.values;
        if (const auto found = byPlace.find(script.places[i]); found != byPlace.end())
            values[i] = valueUnder(found->second, values[i]);
    }
    script.payload.bytes = withValues(script.payload, values, reader);
    script.values = std::move(values);
    return script;
}

}  // namespace lupatch
