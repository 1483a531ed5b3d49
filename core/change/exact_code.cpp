// A recipe is little-endian 32-bit numbers: the count of splices, and for each its offset, the size that it removes,
// the size that it inserts and those bytes; then runs of origins, each the first position and the length.
#include "change/exact_code.h"

#include "base/limits.h"
#include "patch/line_diff.h"

namespace lupatch {
namespace {

constexpr uint32_t kNoOrigin = UINT32_MAX;

/// Bytecode has no lines, but an edit usually lies within one function.
patch::Splice spliceBetween(ByteView from, ByteView to) {
    const auto start = static_cast<size_t>(std::ranges::mismatch(from, to).in1 - from.begin());
    from = from.subspan(start);
    to = to.subspan(start);
    const auto tail =
        static_cast<size_t>(std::mismatch(from.rbegin(), from.rend(), to.rbegin(), to.rend()).first - from.rbegin());
    return {start, from.size() - tail, std::string(asText(to.first(to.size() - tail)))};
}

}  // namespace

Bytes exactRecipe(const Payload& from, const ExactScript& script) {
    const std::vector<patch::Splice> splices =
        script.payload.language == Language::Bytecode
            ? std::vector{spliceBetween(from.bytes, script.payload.bytes)}
            : patch::lineSplices(asText(from.bytes), asText(script.payload.bytes));
    Bytes recipe;
    appendU32le(recipe, static_cast<uint32_t>(splices.size()));
    for (const patch::Splice& splice : splices) {
        for (const size_t number : {splice.at, splice.removed, splice.inserted.size()})
            appendU32le(recipe, static_cast<uint32_t>(number));
        append(recipe, asBytes(splice.inserted));
    }
    for (size_t start = 0; start < script.origins.size();) {
        const std::optional<uint32_t> first = script.origins[start];
        uint32_t length = 1;
        while (start + length < script.origins.size() &&
               script.origins[start + length] == (first ? std::optional(*first + length) : std::nullopt))
            ++length;
        appendU32le(recipe, first.value_or(kNoOrigin));
        appendU32le(recipe, length);
        start += length;
    }
    return recipe;
}

ExactScript followRecipe(const Payload& from, ByteView recipe) {
    Reader in(recipe, "the kept code");
    Reader old(from.bytes, "the script under the kept code");
    Bytes bytes;
    for (uint32_t left = in.u32le(); left > 0; --left) {
        append(bytes, old.take(in.u32le() - uint64_t{old.position()}));
        old.take(in.u32le());
        append(bytes, in.take(in.u32le()));
    }
    append(bytes, old.take(old.remaining()));

    Origins origins;
    while (in.remaining() != 0) {
        const uint32_t first = in.u32le();
        const uint32_t length = in.u32le();
        limits::require(origins.size() + uint64_t{length}, limits::kScriptBytes,
                        "the number of values in the kept code");
        for (uint32_t i = 0; i < length; ++i)
            origins.push_back(first == kNoOrigin ? std::nullopt : std::optional(first + i));
    }
    return {withBytes(from, std::move(bytes)), std::move(origins)};
}

}  // namespace lupatch
