#include "store/history_json.h"

#include <array>

#include "base/limits.h"
#include "change/change_json.h"
#include "store/migration.h"

namespace lupatch {
namespace {

constexpr DocumentType kShipType{"lupatch-ship", 2};
constexpr DocumentType kOriginalsType{"lupatch-originals", 1, true};

constexpr std::array<std::pair<LayerKind, std::string_view>, 3> kLayerKindNames = {
    {{LayerKind::Mod, "mod"}, {LayerKind::OtherProgram, "other"}, {LayerKind::Own, "own"}}};
constexpr std::array<std::pair<lzx::Level, std::string_view>, 3> kCompressionNames = {
    {{lzx::Level::Game, "game"}, {lzx::Level::Fast, "fast"}, {lzx::Level::Best, "best"}}};

template <class Names, class Enum>
std::string_view storedName(const Names& names, Enum value) {
    return std::ranges::find(names, value, [](const auto& entry) { return entry.first; })->second;
}

template <class Names>
auto enumAt(const Json& object, const char* key, const Names& names) {
    const auto name = object.at(key).get<std::string>();
    const auto found = std::ranges::find(names, name, [](const auto& entry) { return entry.second; });
    if (found == names.end()) fail("it is damaged: its '{}' is unknown", key);
    return found->first;
}

template <class Items, class Convert>
Json listOf(const Items& items, Convert&& convert) {
    Json list = Json::array();
    for (const auto& item : items) list.push_back(convert(item));
    return list;
}

std::vector<Digest> digestsAt(const Json& object, const char* key) {
    auto digests = listAt(object, key).get<std::vector<Digest>>();
    if (!std::ranges::all_of(digests, isDigest)) fail("it is damaged: '{}' holds something that is no digest", key);
    return digests;
}

/// Runs of places that follow each other, each as its first place and its length.
Json placesJson(const std::vector<Place>& places) {
    Json runs = Json::array();
    for (size_t start = 0; start < places.size();) {
        const Place first = places[start];
        uint32_t length = 1;
        while (start + length < places.size() && places[start + length] == Place{first.author, first.index + length})
            ++length;
        runs.push_back(Json::array({placeText(first), length}));
        start += length;
    }
    return runs;
}

Places placesFrom(const Json& runs) {
    std::vector<Place> places;
    for (const Json& run : runs) {
        const Place first = placeFrom(run.at(0));
        const uint32_t length = run.at(1);
        limits::require(places.size() + uint64_t{length}, limits::kScriptBytes, "the number of values in a script");
        for (uint32_t i = 0; i < length; ++i) places.push_back({first.author, first.index + i});
    }
    return Places(std::move(places));
}

Json trackedFileJson(const std::pair<const std::string, TrackedFile>& entry) {
    const TrackedFile& file = entry.second;
    Json json = {{"file", escapeName(entry.first)}, {"original", file.original}, {"shipped", file.shipped}};
    if (file.base != file.original) json["ground"] = file.base;
    if (file.foreign) json["foreign"] = true;
    if (file.compression) json["compression"] = storedName(kCompressionNames, *file.compression);
    for (const auto& [index, id] : file.assetsOfLayers) json["assets"].push_back({index, id.type, id.hash});
    if (file.isAdded) json["added"] = true;
    return json;
}

Json shippedScriptJson(const std::pair<const ScriptKey, ShippedScript>& entry) {
    const auto& [key, script] = entry;
    Json json = {{"file", escapeName(key.file)}, {"script", key.script}, {"digest", script.digest}};
    if (script.places.moved()) json["places"] = placesJson(*script.places.moved());
    if (!script.leftOut.empty()) json["left_out"] = script.leftOut;
    return json;
}

Json layerJson(const Layer& layer) {
    const LayerInfo& info = layer.info;
    Json json = {{"kind", storedName(kLayerKindNames, info.kind)}};
    if (info.kind == LayerKind::Mod) {
        json.update({{"name", info.name},
                     {"version", info.version},
                     {"author", info.author},
                     {"description", info.description},
                     {"enabled", info.enabled}});
    }
    if (info.hasOperations())
        json.update({{"operations", info.operations.digest}, {"resolved_over", info.resolvedOver}});
    if (!info.appliedTo.empty()) json["applied_to"] = escapeName(info.appliedTo);
    if (!info.restored.empty()) json["restored"] = listOf(info.restored, escapeName);
    for (const auto& [subject, winners] : info.idleChoices)
        json["idle_choices"].push_back({{"for", escapeName(subject)}, {"yields_to", winners}});
    if (!info.options.empty()) json["options"] = info.options;
    if (!info.requirements.empty()) json["requires"] = info.requirements;
    for (const auto& [name, file] : info.profiles) json["profiles"].push_back({{"name", name}, {"file", file.digest}});
    if (!info.typedFormulas.empty()) json["formulas"] = info.typedFormulas;
    json["changes"] = changeSetJson(layer.changes);
    return json;
}

Layer layerFrom(const Json& json) {
    LayerInfo info{.kind = enumAt(json, "kind", kLayerKindNames),
                   .name = json.value("name", ""),
                   .version = json.value("version", ""),
                   .author = json.value("author", ""),
                   .description = json.value("description", ""),
                   .enabled = json.value("enabled", true),
                   .operations = {digestAt(json, "operations")},
                   .appliedTo = unescapeName(json.value("applied_to", "")),
                   .resolvedOver = json.value("resolved_over", "")};
    for (const std::string& file : json.value("restored", std::vector<std::string>()))
        info.restored.insert(unescapeName(file));
    for (const Json& choice : json.value("idle_choices", Json::array()))
        choice.at("yields_to").get_to(info.idleChoices[unescapeName(choice.at("for").get<std::string>())]);
    info.options = json.value("options", std::map<std::string, std::string>());
    info.requirements = json.value("requires", std::vector<std::string>());
    for (const Json& profile : json.value("profiles", Json::array()))
        info.profiles[profile.at("name").get<std::string>()] = {digestAt(profile, "file")};
    info.typedFormulas = json.value("formulas", std::vector<std::string>());
    Layer layer{std::move(info), changeSetFrom(listAt(json, "changes"))};
    if (json.contains("rules")) migrateRules(json.at("rules").get<std::vector<std::string>>(), layer);
    return layer;
}

/// For a ledger or a part of one.
template <class Holder>
Json filesAndScriptsJson(const Holder& holder) {
    return {{"files", listOf(holder.files, trackedFileJson)}, {"scripts", listOf(holder.scripts, shippedScriptJson)}};
}

template <class Holder>
void readFilesAndScripts(const Json& json, Holder& holder) {
    for (const Json& entry : listAt(json, "files")) {
        TrackedFile& file = holder.files[fileNameAt(entry)];
        file = {digestAt(entry, "original"), digestAt(entry, "shipped"), digestAt(entry, "ground"),
                entry.value("foreign", false)};
        for (const Json& asset : entry.value("assets", Json::array()))
            file.assetsOfLayers[asset.at(0)] = {asset.at(1), asset.at(2)};
        file.isAdded = entry.value("added", false);
        if (file.base.empty()) file.base = file.original;
        if (entry.contains("compression")) file.compression = enumAt(entry, "compression", kCompressionNames);
    }
    for (const Json& entry : listAt(json, "scripts")) {
        holder.scripts[{fileNameAt(entry), entry.at("script")}] = {digestAt(entry, "digest"),
                                                                   placesFrom(entry.value("places", Json::array())),
                                                                   entry.value("left_out", std::vector<std::string>())};
    }
}

Json ledgerPartJson(const LedgerPart& part) {
    Json json = filesAndScriptsJson(part);
    json["layers"] = listOf(part.layers, [](const LedgerPart::LayerAt& entry) {
        Json layer = layerJson(entry.layer);
        layer["position"] = entry.position;
        return layer;
    });
    json["order"] = part.order;
    return json;
}

LedgerPart ledgerPartFrom(const Json& json) {
    LedgerPart part;
    readFilesAndScripts(json, part);
    for (const Json& layer : listAt(json, "layers")) part.layers.push_back({layer.at("position"), layerFrom(layer)});
    json.at("order").get_to(part.order);
    return part;
}

Stack stackFrom(const Json& layers) {
    Stack stack;
    for (const Json& json : layers) {
        Layer layer = layerFrom(json);
        if (layer.info.kind == LayerKind::Mod) {
            stack.addMod(std::move(layer));
        } else {
            const size_t position = stack.positionOf(layer.info.kind);
            stack.layers[position] = std::move(layer);
        }
    }
    return stack;
}

std::optional<ShownValue> shownValueAt(const Json& object, const char* key) {
    if (!object.contains(key)) return std::nullopt;
    return ShownValue{unescapeName(object.at(key).get<std::string>())};
}

}  // namespace

Change shippedChangeFrom(const Json& json) {
    limits::require(json.at("copies"), limits::kRecords, "the number of a value's copies");
    return {.scriptName = json.at("name"),
            .cell = json.value("cell", ""),
            .before = shownValueAt(json, "before"),
            .after = shownValueAt(json, "after"),
            .copies = std::vector<ChangedCopy>(json.at("copies").get<size_t>())};
}

std::string historyText(const History& history) {
    Json json = {{"id", history.id}, {"adopted", history.adopted}};
    json.update(filesAndScriptsJson(history.ledger));
    json["layers"] = listOf(history.ledger.stack.layers, layerJson);
    json["kept"] = listOf(history.kept, [](const KeptVersion& version) {
        Json entry = {{"file", escapeName(version.file)}, {"digest", version.digest}};
        if (version.isEarlierOriginal) entry["earlier_original"] = true;
        return entry;
    });
    const auto digestOfBlob = [](const Blob& blob) { return blob.digest; };
    json["ships"] = listOf(history.ships, digestOfBlob);
    json["undone"] = listOf(history.undone, digestOfBlob);
    json["set_aside"] = listOf(history.setAside, digestOfBlob);
    json["blobs_of_ships"] = listOf(history.blobsOfShips, [](const auto& entry) { return entry.first; });
    json["versions_of_ships"] = history.versionsOfShips;
    return writeDocument(kHistoryType, json);
}

History historyFrom(const Json& json) {
    History history{json.at("id")};
    json.at("adopted").get_to(history.adopted);
    readFilesAndScripts(json, history.ledger);
    history.ledger.stack = stackFrom(listAt(json, "layers"));
    for (const Json& kept : listAt(json, "kept"))
        history.kept.push_back({fileNameAt(kept), digestAt(kept, "digest"), kept.value("earlier_original", false)});
    for (Digest& digest : digestsAt(json, "ships")) history.ships.push_back({std::move(digest)});
    for (Digest& digest : digestsAt(json, "undone")) history.undone.push_back({std::move(digest)});
    if (json.contains("set_aside")) {
        for (Digest& digest : digestsAt(json, "set_aside")) history.setAside.push_back({std::move(digest)});
    }
    for (const Digest& digest : digestsAt(json, "blobs_of_ships")) history.blobsOfShips[digest] = {digest};
    for (Digest& digest : digestsAt(json, "versions_of_ships")) history.versionsOfShips.insert(std::move(digest));
    return history;
}

std::string shipRecordText(const ShipRecord& ship) {
    const Json values = listOf(ship.values, [](const Change& value) {
        Json json = {{"name", value.scriptName}, {"copies", value.copies.size()}};
        if (!value.cell.empty()) json["cell"] = value.cell;
        if (value.before) json["before"] = escapeName(value.before->text);
        if (value.after) json["after"] = escapeName(value.after->text);
        return json;
    });
    const Json code = listOf(ship.code, [](const Change& one) {
        return Json{{"script", one.name()}, {"diff", one.diff}};
    });
    const Json files = listOf(ship.files, [](const ShippedFile& file) {
        return Json{{"file", escapeName(file.name)}, {"before", file.before}, {"after", file.after}};
    });
    return writeDocument(kShipType, {{"number", ship.number},
                                     {"time", ship.time},
                                     {"title", ship.title},
                                     {"values", values},
                                     {"code", code},
                                     {"files", files},
                                     {"before", ledgerPartJson(ship.before)},
                                     {"after", ledgerPartJson(ship.after)}});
}

ShipRecord parseShipRecord(std::string_view text) {
    return readDocument(kShipType, text, [](const Json& json) {
        ShipRecord ship{json.at("number"), json.at("time"), json.at("title")};
        for (const Json& value : listAt(json, "values")) ship.values.push_back(shippedChangeFrom(value));
        for (const Json& code : listAt(json, "code"))
            ship.code.push_back({.scriptName = code.at("script"), .diff = code.at("diff")});
        for (const Json& file : listAt(json, "files"))
            ship.files.push_back({fileNameAt(file), digestAt(file, "before"), digestAt(file, "after")});
        ship.before = ledgerPartFrom(json.at("before"));
        ship.after = ledgerPartFrom(json.at("after"));
        return ship;
    });
}

std::string originalsText(const Ledger& ledger) {
    const Json files = listOf(ledger.files, [](const auto& entry) {
        Json file = {{"file", escapeName(entry.first)}, {"original", entry.second.original}};
        if (entry.second.isAdded) file["added"] = true;
        return file;
    });
    return writeDocument(kOriginalsType, {{"files", files}});
}

std::map<std::string, TrackedFile> parseOriginals(std::string_view text) {
    return readDocument(kOriginalsType, text, [](const Json& json) {
        std::map<std::string, TrackedFile> files;
        for (const Json& file : listAt(json, "files")) {
            TrackedFile& tracked = files[fileNameAt(file)] = TrackedFile::untouched(digestAt(file, "original"));
            tracked.isAdded = file.value("added", false);
        }
        return files;
    });
}

}  // namespace lupatch
