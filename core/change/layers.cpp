#include "change/layers.h"

#include <algorithm>

#include "base/text.h"
#include "change/expression.h"

namespace lupatch {
namespace {

bool yieldsToAnother(const Claim<ValueChange>& claim, const ValueClaims& claims) {
    return std::ranges::any_of(claim.change->yieldsTo, [&](const std::string& id) {
        return std::ranges::any_of(claims, [&](const Claim<ValueChange>& other) { return other.layer->id() == id; });
    });
}

}  // namespace

std::string LayerInfo::id() const {
    switch (kind) {
        case LayerKind::Mod: return "mod " + lowerCase(name);
        case LayerKind::OtherProgram: return "other";
        case LayerKind::Own: return "own";
        case LayerKind::Pending: break;
    }
    return "pending";
}

std::string LayerInfo::title() const {
    if (kind == LayerKind::Mod) return name;
    return kind == LayerKind::OtherProgram ? "another program" : "your own edit";
}

size_t Stack::positionOf(LayerKind kind) const {
    const auto found = std::ranges::lower_bound(layers, kind, {}, [](const Layer& layer) { return layer.info.kind; });
    return static_cast<size_t>(found - layers.begin());
}

Layer* Stack::find(std::string_view id) {
    const auto found = std::ranges::find_if(layers, [&](const Layer& layer) { return layer.info.id() == id; });
    return found == layers.end() ? nullptr : &*found;
}

Layer& Stack::addMod(Layer mod) {
    return *layers.insert(layers.begin() + static_cast<ptrdiff_t>(modCount()), std::move(mod));
}

void Stack::dropEmptyMods() {
    std::erase_if(layers,
                  [](const Layer& layer) { return layer.info.kind == LayerKind::Mod && layer.changes.empty(); });
}

void Stack::renameFiles(const RenameFile& newName) {
    for (Layer& layer : layers) layer.changes.renameFiles(newName);
    dropEmptyMods();
}

Digest ScriptClaims::digest() const {
    std::string text;
    // Each field comes with its length, so that no two sets of claims read the same.
    const auto add = [&](std::string_view field) { text += fmt::format("{}:{}", field.size(), field); };
    for (const auto& [layer, change] : code) {
        add(layer->id());
        add(fmt::format("{} {}", change->author(),
                        change->exact ? change->exact->from + change->exact->recipe.digest : ""));
        add(join(change->yieldsTo, "\n"));
    }
    for (const auto& [place, claims] : values) {
        add(fmt::format("{} {}", place.author, place.index));
        for (const Claim<ValueChange>& claim : claims) {
            if (claim.change->presence != Presence::Unchanged)
                add(claim.change->presence == Presence::Added ? "added" : "removed");
            if (!yieldsToAnother(claim, claims)) add(claim.change->formula + "=" + claim.change->value.text());
        }
    }
    return digestOf(asBytes(text));
}

const LayerInfo* ScriptClaims::holderOf(Place place) const {
    if (const auto claims = values.find(place); claims != values.end()) {
        if (const Claim<ValueChange>* winner = winnerOf(claims->second)) return winner->layer;
    }
    if (place.author == Place::kOriginal) return nullptr;
    const auto author = std::ranges::find(code, place.author, [](const auto& claim) { return claim.change->author(); });
    return author == code.end() ? nullptr : author->layer;
}

std::map<ScriptKey, ScriptClaims> claimsOf(const Stack& stack) {
    std::map<ScriptKey, ScriptClaims> all;
    for (const Layer& layer : stack.layers) {
        if (!layer.info.enabled) continue;
        for (const auto& [key, change] : layer.changes.code) all[key].code.push_back({&layer.info, &change});
        for (const auto& [key, change] : layer.changes.values)
            all[static_cast<const ScriptKey&>(key)].values[key.place].push_back({&layer.info, &change});
    }
    return all;
}

const ScriptClaims& claimsIn(const std::map<ScriptKey, ScriptClaims>& all, const ScriptKey& script) {
    static const ScriptClaims kNone;
    const auto found = all.find(script);
    return found == all.end() ? kNone : found->second;
}

ScriptClaims claimsOn(const Stack& stack, const ScriptKey& script) {
    ScriptClaims claims;
    for (const auto& [info, changes] : stack.layers) {
        if (!info.enabled) continue;
        if (const auto code = changes.code.find(script); code != changes.code.end())
            claims.code.push_back({&info, &code->second});
        for (const ValueKey& key : changes.valuesOf(script))
            claims.values[key.place].push_back({&info, &changes.values.at(key)});
    }
    return claims;
}

const Claim<ValueChange>* winnerOf(const ValueClaims& claims) {
    for (auto claim = claims.rbegin(); claim != claims.rend(); ++claim) {
        if (!yieldsToAnother(*claim, claims)) return &*claim;
    }
    return nullptr;
}

bool countsTowards(const ValueClaims& claims, const Claim<ValueChange>& claim) {
    for (auto other = claims.rbegin(); other != claims.rend(); ++other) {
        if (yieldsToAnother(*other, claims)) continue;
        if (other->layer == claim.layer) return true;
        if (other->change->formula.empty()) return false;
    }
    return false;
}

Datum valueUnder(const ValueClaims& claims, const Datum& base) {
    Datum value = base;
    for (const Claim<ValueChange>& claim : claims) {
        if (yieldsToAnother(claim, claims)) continue;
        const ValueChange& change = *claim.change;
        if (change.value.type() != base.type())
            fail("{} of {} is not of the script's type", change.name, claim.layer->title());
        if (change.formula.empty()) {
            value = change.value;
            continue;
        }
        value = within(fmt::format("{} of {}", change.name, claim.layer->title()),
                       [&] { return Expression(change.formula).evaluate(value.number(), base.number()); });
    }
    return value;
}

}  // namespace lupatch
