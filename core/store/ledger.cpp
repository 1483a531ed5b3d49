#include "store/ledger.h"

#include <algorithm>
#include <unordered_map>

#include "change/keyed_maps.h"

namespace lupatch {
namespace {

std::unordered_map<std::string, size_t> positionsById(const Stack& stack) {
    std::unordered_map<std::string, size_t> positions;
    for (size_t i = 0; i < stack.layers.size(); ++i) positions.emplace(stack.layers[i].info.id(), i);
    return positions;
}

void sortMods(Stack& stack, const std::vector<std::string>& order) {
    std::unordered_map<std::string, size_t> rank;
    for (const std::string& id : order) rank.emplace(id, rank.size());
    std::ranges::stable_sort(stack.mods(), {}, [&](const Layer& layer) {
        const auto found = rank.find(layer.info.id());
        return found == rank.end() ? rank.size() : found->second;
    });
}

}  // namespace

ShippedScript ShippedScript::of(const ComputedScript& script) {
    ShippedScript shipped{digestOf(script.payload.bytes)};
    // The place of a string is its hash, which the file itself gives.
    if (script.payload.language != Language::Text) shipped.places = Places(script.places);
    for (const LeftOutCode& code : script.leftOut) {
        if (std::ranges::count(shipped.leftOut, code.layer.id()) == 0) shipped.leftOut.push_back(code.layer.id());
    }
    return shipped;
}

void Ledger::resetFiles(const std::set<std::string>& names) {
    if (names.empty()) return;
    stack.restoreFiles(names);
    std::erase_if(scripts, [&](const auto& entry) { return names.contains(entry.first.file); });
    for (const std::string& name : names) {
        TrackedFile& file = files.at(name);
        file = file.withoutLayers();
    }
}

void Ledger::renameFiles(const RenameFile& newName) {
    renameFilesIn(files, newName);
    renameFilesIn(scripts, newName);
    stack.renameFiles(newName);
}

std::set<std::string> LedgerPart::fileNames() const {
    std::set<std::string> names;
    for (const auto& entry : files) names.insert(entry.first);
    for (const LayerAt& entry : layers) names.merge(entry.layer.changes.files());
    return names;
}

void LedgerPart::renameFiles(const RenameFile& newName) {
    renameFilesIn(files, newName);
    renameFilesIn(scripts, newName);
    for (LayerAt& entry : layers) {
        entry.layer.info.renameFiles(newName);
        entry.layer.changes.renameFiles(newName);
    }
}

LedgerPart partNotIn(const Ledger& ledger, const Ledger& other) {
    LedgerPart part{entriesNotIn(ledger.files, other.files), entriesNotIn(ledger.scripts, other.scripts)};
    const auto positionInOther = positionsById(other.stack);
    std::vector<size_t> sharedOrder;
    for (size_t i = 0; i < ledger.stack.layers.size(); ++i) {
        const Layer& layer = ledger.stack.layers[i];
        const auto found = positionInOther.find(layer.info.id());
        if (found == positionInOther.end()) {
            part.layers.push_back({i, layer});
            continue;
        }
        sharedOrder.push_back(found->second);
        const Layer& twin = other.stack.layers[found->second];
        if (layer != twin) part.layers.push_back({i, {layer.info, layer.changes.without(twin.changes)}});
    }
    if (!std::ranges::is_sorted(sharedOrder)) {
        for (const Layer& layer : ledger.stack.layers) part.order.push_back(layer.info.id());
    }
    return part;
}

void replacePart(Ledger& ledger, const LedgerPart& out, const LedgerPart& in) {
    // A file stays known once it has been written, so that its original is kept for good.
    for (const auto& [name, file] : out.files) ledger.files[name] = file.withoutLayers();
    addEntries(ledger.files, in.files);
    removeKeys(ledger.scripts, out.scripts);
    addEntries(ledger.scripts, in.scripts);

    std::vector<Layer>& layers = ledger.stack.layers;
    const auto positionOf = positionsById(ledger.stack);
    std::set<std::string> leaving;
    for (const auto& [position, layer] : out.layers) {
        if (layer.info.kind == LayerKind::Mod) leaving.insert(layer.info.id());
        if (const auto found = positionOf.find(layer.info.id()); found != positionOf.end())
            layers[found->second].changes.removeKeysOf(layer.changes);
    }
    std::vector<const LedgerPart::LayerAt*> missing;
    for (const LedgerPart::LayerAt& entry : in.layers) {
        leaving.erase(entry.layer.info.id());
        const auto found = positionOf.find(entry.layer.info.id());
        if (found == positionOf.end()) {
            missing.push_back(&entry);
            continue;
        }
        // A ship that is taken out of turn must not bring back what it never changed, such as the saved profiles.
        const auto hasSameInfo = [&](const LedgerPart::LayerAt& other) { return other.layer.info == entry.layer.info; };
        if (entry.layer.info.kind == LayerKind::Mod || std::ranges::none_of(out.layers, hasSameInfo))
            layers[found->second].info = entry.layer.info;
        layers[found->second].changes.add(entry.layer.changes);
    }
    // A mod of the same name in another folder's history may have been joined to it, and that part stays.
    std::erase_if(layers,
                  [&](const Layer& layer) { return layer.changes.empty() && leaving.contains(layer.info.id()); });
    for (const LedgerPart::LayerAt* entry : missing) {
        const size_t position = std::min(entry->position, ledger.stack.modCount());
        layers.insert(layers.begin() + static_cast<ptrdiff_t>(position), entry->layer);
    }
    if (!in.order.empty()) sortMods(ledger.stack, in.order);
}

}  // namespace lupatch
