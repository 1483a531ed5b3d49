#include "store/store.h"

#include "base/text.h"
#include "platform/document.h"
#include "platform/scope.h"
#include "platform/whole_file.h"

namespace lupatch {
namespace {

constexpr DocumentType kHistoryType{"lupatch-history", 1, true};
constexpr DocumentType kJournalType{"lupatch-journal", 1, true};

// A history can come with a downloaded game, so its names and digests must not lead out of the folder.
std::string fileNameAt(const Json& object) {
    std::string name = unescapeName(object.at("file").get<std::string>());
    if (!staysInside(name)) fail("it is damaged: it names a file outside the game");
    return name;
}

Digest digestAt(const Json& object, const char* key) {
    auto digest = object.at(key).get<Digest>();
    if (!digest.empty() && !isDigest(digest)) fail("it is damaged: '{}' is no digest", key);
    return digest;
}

template <class T, class Convert>
Json listOf(const std::vector<T>& items, Convert&& convert) {
    Json list = Json::array();
    for (const T& item : items) list.push_back(convert(item));
    return list;
}

template <class Convert>
auto itemsAt(const Json& object, const char* key, Convert&& convert) {
    std::vector<decltype(convert(object))> items;
    for (const Json& item : listAt(object, key)) items.push_back(convert(item));
    return items;
}

Json trackedJson(const TrackedFile& file) {
    return {{"original", file.original}, {"shipped", file.shipped}, {"foreign", file.foreign}};
}

TrackedFile trackedFrom(const Json& json) {
    return {digestAt(json, "original"), digestAt(json, "shipped"), json.at("foreign")};
}

Json appliedModJson(const AppliedMod& mod) {
    const Json copies = listOf(mod.copies, [](const ModdedCopy& copy) {
        return Json{{"name", copy.name},
                    {"file", escapeName(copy.file)},
                    {"value", copy.value.text()},
                    {"base", copy.base.text()}};
    });
    return {{"name", mod.name}, {"author", mod.author}, {"description", mod.description}, {"copies", copies}};
}

AppliedMod appliedModFrom(const Json& json) {
    return {json.at("name"), json.at("author"), json.at("description"), itemsAt(json, "copies", [](const Json& copy) {
                return ModdedCopy{copy.at("name"), fileNameAt(copy), numberAt(copy, "value"), numberAt(copy, "base")};
            })};
}

Json shipRecordJson(const ShipRecord& ship) {
    const Json values = listOf(ship.values, [](const ShippedValue& value) {
        return Json{{"name", value.name}, {"before", value.before}, {"after", value.after}, {"copies", value.copies}};
    });
    const Json files = listOf(ship.files, [](const ShippedFile& file) {
        return Json{{"file", escapeName(file.name)},
                    {"before", file.before},
                    {"after", file.after},
                    {"tracked", trackedJson(file.trackedBefore)}};
    });
    return {{"number", ship.number},
            {"time", ship.time},
            {"title", ship.title},
            {"values", values},
            {"files", files},
            {"mods_removed", listOf(ship.modsRemoved, appliedModJson)},
            {"mods_added", ship.modsAdded}};
}

ShipRecord shipRecordFrom(const Json& json) {
    ShipRecord ship{json.at("number"), json.at("time"), json.at("title")};
    ship.values = itemsAt(json, "values", [](const Json& value) {
        return ShippedValue{value.at("name"), value.at("before"), value.at("after"), value.at("copies")};
    });
    ship.files = itemsAt(json, "files", [](const Json& file) {
        return ShippedFile{fileNameAt(file), digestAt(file, "before"), digestAt(file, "after"),
                           trackedFrom(file.at("tracked"))};
    });
    ship.modsRemoved = itemsAt(json, "mods_removed", appliedModFrom);
    json.at("mods_added").get_to(ship.modsAdded);
    return ship;
}

History historyFrom(const Json& json) {
    History history{json.at("id")};
    json.at("adopted").get_to(history.adopted);
    for (const Json& file : listAt(json, "files")) history.files[fileNameAt(file)] = trackedFrom(file);
    history.kept = itemsAt(json, "kept", [](const Json& kept) {
        return KeptVersion{fileNameAt(kept), digestAt(kept, "digest")};
    });
    history.ships = itemsAt(json, "ships", shipRecordFrom);
    history.mods = itemsAt(json, "mods", appliedModFrom);
    return history;
}

}  // namespace

fs::path Store::folder() const {
    return home_ / kHistoryFolderName;
}

History Store::readHistory() const {
    if (!pathExists(historyFile())) return {};
    const Bytes text = readFile(historyFile(), 8 * limits::kTextFileBytes);
    try {
        return readDocument(kHistoryType, asText(text), historyFrom);
    } catch (const Error& error) {
        fail(
            "{}: {}\nThe files that it kept are in {}. Moving that file away starts a new history, in which the "
            "present files are the originals",
            pathText(historyFile()), error.what(), pathText(versionsFolder()));
    }
}

std::vector<Swap> readSwaps(const fs::path& file) {
    const Bytes text = readFile(file);
    return within(pathText(file), [&] {
        return readDocument(kJournalType, asText(text), [](const Json& json) {
            return itemsAt(json, "files", [](const Json& swap) {
                return Swap{fileNameAt(swap), digestAt(swap, "before"), digestAt(swap, "after")};
            });
        });
    });
}

std::string historyText(const History& history) {
    Json files = Json::array();
    for (const auto& [name, tracked] : history.files) {
        files.push_back({{"file", escapeName(name)}});
        files.back().update(trackedJson(tracked));
    }
    const Json kept = listOf(history.kept, [](const KeptVersion& version) {
        return Json{{"file", escapeName(version.file)}, {"digest", version.digest}};
    });
    return writeDocument(kHistoryType, {{"id", history.id},
                                        {"adopted", history.adopted},
                                        {"files", files},
                                        {"kept", kept},
                                        {"ships", listOf(history.ships, shipRecordJson)},
                                        {"mods", listOf(history.mods, appliedModJson)}});
}

std::string swapsText(const std::vector<Swap>& swaps) {
    const Json files = listOf(swaps, [](const Swap& swap) {
        return Json{{"file", escapeName(swap.name)}, {"before", swap.before}, {"after", swap.after}};
    });
    return writeDocument(kJournalType, {{"files", files}});
}

}  // namespace lupatch
