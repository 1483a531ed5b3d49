#include "change/layers.h"

#include <algorithm>
#include <set>
#include <span>

#include "base/text.h"
#include "change/expression.h"
#include "patch/patch_hashes.h"

namespace lupatch {
namespace {

/// Tells which of the claims on one value yield to another of them. Each layer's id is worked out at most once.
class Yielding {
public:
    explicit Yielding(const ValueClaims& claims) : unread_(claims) {}

    bool operator()(const Claim<ValueChange>& claim) {
        return std::ranges::any_of(claim.change->yieldsTo, [&](const std::string& id) {
            for (; !unread_.empty() && !ids_.contains(id); unread_ = unread_.subspan(1))
                ids_.insert(unread_.front().layer->id());
            return ids_.contains(id);
        });
    }

private:
    std::span<const Claim<ValueChange>> unread_;
    std::set<std::string> ids_;
};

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

void LayerInfo::renameFiles(const RenameFile& newName) {
    if (hasOperations()) appliedTo = newName(appliedTo).value_or(appliedTo);
    std::set<std::string> renamed;
    for (const std::string& file : restored) renamed.insert(newName(file).value_or(file));
    restored = std::move(renamed);
}

std::vector<Blob> Layer::blobs() const {
    std::vector<Blob> all = changes.blobs();
    if (info.hasOperations()) all.push_back(info.operations);
    for (const auto& entry : info.profiles) all.push_back(entry.second);
    return all;
}

size_t Stack::positionOf(LayerKind kind) const {
    const auto found = std::ranges::lower_bound(layers, kind, {}, [](const Layer& layer) { return layer.info.kind; });
    return static_cast<size_t>(found - layers.begin());
}

std::vector<const Layer*> Stack::enabledMods() const {
    std::vector<const Layer*> enabled;
    for (const Layer& mod : mods()) {
        if (mod.info.enabled) enabled.push_back(&mod);
    }
    return enabled;
}

std::unordered_map<std::string, size_t> Stack::positionsOfMods() const {
    std::unordered_map<std::string, size_t> positions;
    for (const Layer& mod : mods()) positions.emplace(mod.info.id(), positions.size());
    return positions;
}

Layer* Stack::find(std::string_view id) {
    const auto found = std::ranges::find_if(layers, [&](const Layer& layer) { return layer.info.id() == id; });
    return found == layers.end() ? nullptr : &*found;
}

Layer& Stack::addMod(Layer mod) {
    return *layers.insert(layers.begin() + static_cast<ptrdiff_t>(modCount()), std::move(mod));
}

void Stack::removeMod(const std::string& id) {
    std::erase_if(layers, [&](const Layer& layer) { return layer.info.id() == id; });
    for (Layer& layer : layers) {
        layer.changes.forEachMap([&](auto& changes) {
            for (auto& entry : changes) std::erase(entry.second.yieldsTo, id);
        });
        for (auto& entry : layer.info.idleChoices) std::erase(entry.second, id);
        std::erase_if(layer.info.idleChoices, [](const auto& entry) { return entry.second.empty(); });
    }
}

void Stack::dropEmptyMods() {
    std::erase_if(layers,
                  [](const Layer& layer) { return layer.info.kind == LayerKind::Mod && layer.changes.empty(); });
}

void Stack::restoreFiles(const std::set<std::string>& names) {
    std::vector<std::string> emptied;
    for (auto& [info, changes] : layers) {
        const std::set<std::string> files = changes.files();
        changes.renameFiles(
            [&](const std::string& name) { return names.contains(name) ? std::nullopt : std::optional(name); });
        if (info.kind != LayerKind::Mod) continue;
        if (changes.empty() && !files.empty()) emptied.push_back(info.id());
        for (const std::string& name : names) {
            if (files.contains(name) || info.dependsOnModsBelow()) info.restored.insert(name);
        }
    }
    for (const std::string& id : emptied) removeMod(id);
}

void Stack::renameFiles(const RenameFile& newName) {
    for (Layer& layer : layers) {
        layer.info.renameFiles(newName);
        layer.changes.renameFiles(newName);
    }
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
        if (change->text) add(change->text->digest);
    }
    for (const auto& [place, claims] : values) {
        add(fmt::format("{} {}", place.author, place.index));
        Yielding yields(claims);
        for (const Claim<ValueChange>& claim : claims) {
            if (claim.change->presence != Presence::Unchanged)
                add(claim.change->presence == Presence::Added ? "added" : "removed");
            if (!yields(claim)) add(claim.change->formula + "=" + claim.change->value.text());
        }
    }
    return digestOf(asBytes(text));
}

std::vector<std::string> ScriptClaims::givenNames() const {
    std::vector<std::string> names;
    for (const Claim<CodeChange>& claim : code) {
        for (const RowNote& note : claim.change->rows) {
            if (!note.model.empty()) names.push_back(note.key());
        }
        if (const std::optional<std::string>& written = claim.change->patch)
            std::ranges::move(patch::hashedNamesIn(*written), std::back_inserter(names));
    }
    return names;
}

const LayerInfo* ScriptClaims::holderOf(Place place) const {
    if (const auto claims = values.find(place); claims != values.end()) {
        if (const Claim<ValueChange>* winner = winnerOf(claims->second)) return winner->layer;
    }
    return writerOf(place);
}

const LayerInfo* ScriptClaims::writerOf(Place place) const {
    if (!place.isAdded()) return nullptr;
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

ScriptClaims codeClaimsOn(const Stack& stack, const ScriptKey& script) {
    ScriptClaims claims;
    for (const auto& [info, changes] : stack.layers) {
        const auto code = changes.code.find(script);
        if (info.enabled && code != changes.code.end()) claims.code.push_back({&info, &code->second});
    }
    return claims;
}

ScriptClaims claimsOn(const Stack& stack, const ScriptKey& script) {
    ScriptClaims claims = codeClaimsOn(stack, script);
    for (const auto& [info, changes] : stack.layers) {
        if (!info.enabled) continue;
        for (const ValueKey& key : changes.valuesOf(script))
            claims.values[key.place].push_back({&info, &changes.values.at(key)});
    }
    return claims;
}

const Claim<ValueChange>* winnerOf(const ValueClaims& claims) {
    Yielding yields(claims);
    for (auto claim = claims.rbegin(); claim != claims.rend(); ++claim) {
        if (!yields(*claim)) return &*claim;
    }
    return nullptr;
}

std::vector<bool> findCountingClaims(const ValueClaims& claims) {
    std::vector<bool> counts(claims.size());
    Yielding yields(claims);
    for (size_t i = claims.size(); i > 0; --i) {
        if (yields(claims[i - 1])) continue;
        counts[i - 1] = true;
        if (!claims[i - 1].change->buildsOnOld()) break;
    }
    return counts;
}

Datum valueUnder(const ValueClaims& claims, const Datum& base, std::vector<FormulaFault>* faults) {
    Datum value = base;
    Yielding yields(claims);
    for (const Claim<ValueChange>& claim : claims) {
        if (yields(claim)) continue;
        const ValueChange& change = *claim.change;
        if (change.value.type() != base.type())
            fail("{} of {} is not of the script's type", change.name, claim.layer->title());
        if (!change.buildsOnOld()) {
            value = change.formula.empty() ? change.value : base;
            continue;
        }
        try {
            value = Expression(change.formula).evaluateRounding(value.number(), base.number());
        } catch (const Error& error) {
            if (faults)
                faults->push_back(
                    {claim.layer, fmt::format("{} of {}: {}", change.name, claim.layer->title(), error.what())});
        }
    }
    return value;
}

}  // namespace lupatch
