// Where the layers below hold some of a layer's code already, the layer is applied as the patch that leads from the
// shared code to all of its own. That patch names the shared code as any patch names the game's, so the layer's other
// code still goes between the right lines and reads the right locals.
#include "change/layer_code.h"

namespace lupatch {
namespace {

/// A value that cannot be told in the whole patch is counted from here, far from the index of any other.
constexpr uint32_t kFirstSpareIndex = 1U << 30;

/// Gives the values that `script` has gained over `below` the places that they have in `model`, where `author` wrote
/// the same code or more of it. Returns the model's places of the values that `below` had under other ones.
std::map<Place, Place> placeAsIn(const PlacedScript& model, uint64_t author, const PlacedScript& below,
                                 PlacedScript& script, ScriptComputer& computer) {
    const Origins origins = computer.follow(model.payload, script.payload);
    std::set<Place> taken(below.places.begin(), below.places.end());
    std::vector<bool> isNew;
    for (const Place& place : script.places) isNew.push_back(!taken.contains(place));
    std::map<Place, Place> shared;
    Place spare{author, kFirstSpareIndex};
    for (size_t i = 0; i < origins.size(); ++i) {
        Place& place = script.places[i];
        const std::optional<uint32_t> origin = origins[i];
        const bool isKnown = origin && model.places[*origin].author == author &&
                             model.written[*origin] == script.written[i] && !taken.contains(model.places[*origin]);
        if (isKnown && isNew[i]) {
            place = model.places[*origin];
        } else if (isKnown && place.isAdded()) {
            shared.emplace(model.places[*origin], place);
        } else if (isNew[i]) {
            while (!taken.insert(spare).second) ++spare.index;
            place = spare;
        }
    }
    return shared;
}

MergeAttempt refusedPart(std::vector<patch::Misfit> misfits) {
    for (patch::Misfit& misfit : misfits) misfit.index.reset();
    return {std::nullopt, std::move(misfits)};
}

MergedCode withLayer(const MergedCode& below, const LayerCode& code, PlacedScript script) {
    MergedCode merged{std::move(script), below.layers, below.sharedPlaces};
    merged.layers.push_back(code);
    return merged;
}

}  // namespace

CodeStacker::CodeStacker(ScriptComputer& computer, PlacedScript original, std::span<const Claim<CodeChange>> claims)
    : computer_(computer), claims_(claims) {
    stages_.push_back(std::move(original));
}

const CodeHome* CodeStacker::homeOf(const Claim<CodeChange>& claim) {
    if (!homes_.contains(claim.change)) homes_.emplace(claim.change, findHome(claim));
    const std::optional<CodeHome>& home = homes_.at(claim.change);
    return home ? &*home : nullptr;
}

std::optional<CodeHome> CodeStacker::findHome(const Claim<CodeChange>& claim) {
    std::optional<CodeHome> home;
    const auto fits = [&](const PlacedScript& script) {
        CodeOutcome outcome = computer_.tryOne(script, *claim.change);
        if (!outcome.script) return false;
        home = {script, std::move(*outcome.script),
                computer_.cutIntoParts(withValuesIfTheyFit(script.payload, script.written, computer_.reader),
                                       claim.change->patch.value_or(""))};
        return true;
    };
    if (fits(original())) return home;
    const auto position =
        static_cast<size_t>(std::ranges::find(claims_, claim.change, &Claim<CodeChange>::change) - claims_.begin());
    for (size_t stage = position; stage > 0; --stage) {
        if (fits(stages_[stage])) return home;
    }
    // It may build on code that has lost to another layer's.
    for (const Claim<CodeChange>& earlier : claims_.first(position)) {
        if (const CodeHome* other = homeOf(earlier); other && fits(other->with)) return home;
    }
    return std::nullopt;
}

std::optional<patch::ChosenParts> CodeStacker::partsInOriginal(const LayerCode& code) {
    const auto [entry, isNew] = partsInOriginal_.try_emplace(code.claim.change);
    PartsInOriginal& parts = entry->second;
    if (isNew) {
        parts.patch = computer_.cutIntoParts(original().payload, code.claim.change->patch.value_or(""));
        parts.all.assign(parts.patch->parts.size(), true);
    }
    if (parts.all.empty() || (code.chosen && homeOf(code.claim)->patch != parts.patch)) return std::nullopt;
    return patch::ChosenParts{parts.patch.get(), code.chosen ? &*code.chosen : &parts.all};
}

std::string CodeStacker::patchOfSharedCode(const MergedCode& below, const LayerCode& code) {
    const std::optional<patch::ChosenParts> later = below.layers.empty() ? std::nullopt : partsInOriginal(code);
    if (!later) return {};
    std::vector<patch::ChosenParts> earlier;
    for (const LayerCode& layer : below.layers) {
        if (const std::optional<patch::ChosenParts> parts = partsInOriginal(layer)) earlier.push_back(*parts);
    }
    return patch::patchOfSharedCode(earlier, *later);
}

MergeAttempt CodeStacker::add(const MergedCode& below, const LayerCode& code) {
    if (code.isEmpty()) return {below, {}};
    const CodeChange& change = *code.claim.change;
    // The author of a mod who installs it has the same code twice, and means it once.
    const uint64_t author = change.author();
    const auto isTwin = [&](const LayerCode& other) {
        return !other.chosen && other.claim.change->patch == change.patch && other.claim.change->author() == author;
    };
    if (std::ranges::any_of(below.layers, isTwin)) return {withLayer(below, code, below.script), {}};
    if (!code.chosen && change.exact && change.exact->from == digestOf(below.script.payload.bytes))
        return addWhole(below, code);

    const std::string sharedCode = patchOfSharedCode(below, code);
    const CodeHome* home = code.chosen || !sharedCode.empty() ? homeOf(code.claim) : nullptr;
    if (!home) return addWhole(below, code);
    try {
        return addSome(below, code, *home, sharedCode);
    } catch (const Error& error) {
        return refusedPart({{error.what(), {}, std::nullopt}});
    }
}

MergeAttempt CodeStacker::addWhole(const MergedCode& below, const LayerCode& code) {
    CodeOutcome outcome = computer_.tryOne(below.script, *code.claim.change, &original().payload);
    if (!outcome.script) return {std::nullopt, std::move(outcome.misfits)};
    return {withLayer(below, code, std::move(*outcome.script)), {}};
}

MergeAttempt CodeStacker::addSome(const MergedCode& below, const LayerCode& code, const CodeHome& home,
                                  const std::string& sharedCode) {
    const uint64_t author = code.claim.change->author();
    CodeChange rest{.patch = code.claim.change->patch};
    PlacedScript alone = home.with;
    if (code.chosen) {
        rest.patch = patch::patchOfParts(*home.patch, *code.chosen);
        CodeOutcome outcome = computer_.tryOne(home.without, rest);
        if (!outcome.script) return refusedPart(std::move(outcome.misfits));
        alone = std::move(*outcome.script);
        placeAsIn(home.with, author, home.without, alone, computer_);
    }
    if (!sharedCode.empty() && home.without.payload.bytes == original().payload.bytes) {
        if (const CodeOutcome shared = computer_.tryOne(original(), {.patch = sharedCode}); shared.script)
            rest.patch = computer_.makePatch(shared.script->payload,
                                             withValuesIfTheyFit(alone.payload, alone.written, computer_.reader));
    }
    CodeOutcome outcome = computer_.tryOne(below.script, rest, &original().payload);
    if (!outcome.script) return refusedPart(std::move(outcome.misfits));
    MergedCode merged = withLayer(below, code, std::move(*outcome.script));
    merged.sharedPlaces.merge(placeAsIn(alone, author, below.script, merged.script, computer_));
    return {std::move(merged), {}};
}

}  // namespace lupatch
