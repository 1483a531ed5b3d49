#include "change/change_json.h"

#include <charconv>

#include "base/encoding.h"
#include "base/text.h"
#include "files/ports.h"

namespace lupatch {
namespace {

Json valueChangeJson(Place place, const ValueChange& change) {
    Json json = {{"at", placeText(place)}, {"name", change.name}};
    putDatum(json, "value", change.value);
    if (!change.takenFrom.empty()) json["made_by"] = change.takenFrom;
    if (change.presence != Presence::Unchanged) json[change.presence == Presence::Added ? "adds" : "removes"] = true;
    if (!change.formula.empty()) json["formula"] = change.formula;
    if (!change.yieldsTo.empty()) json["yields_to"] = change.yieldsTo;
    if (change.isResolved) json["resolved"] = true;
    if (!change.addedKey.cell.empty()) json["cell"] = change.addedKey.cell;
    if (!change.addedKey.anchor.empty()) json["anchor"] = change.addedKey.anchor;
    return json;
}

Presence presenceFrom(const Json& json) {
    if (json.value("adds", false)) return Presence::Added;
    return json.value("removes", false) ? Presence::Removed : Presence::Unchanged;
}

ValueChange valueChangeFrom(const Json& json) {
    return {.name = json.at("name"),
            .value = datumAt(json, "value"),
            .formula = json.value("formula", ""),
            .yieldsTo = json.value("yields_to", YieldsTo()),
            .takenFrom = json.value("made_by", ""),
            .presence = presenceFrom(json),
            .isResolved = json.value("resolved", false),
            .addedKey = {json.value("cell", ""), json.value("anchor", "")}};
}

Json codeChangeJson(const CodeChange& change) {
    Json json = {{"name", change.name}};
    if (change.patch) json["patch"] = escapeName(*change.patch);
    if (change.exact) json["exact"] = {{"from", change.exact->from}, {"recipe", change.exact->recipe.digest}};
    if (!change.takenFrom.empty()) json["made_by"] = change.takenFrom;
    if (!change.yieldsTo.empty()) json["yields_to"] = change.yieldsTo;
    if (change.isResolved) json["resolved"] = true;
    for (const RowNote& note : change.rows) json["rows"].push_back({{"name", note.name}, {"like", note.model}});
    if (change.text) json["text"] = change.text->digest;
    for (const std::string& comment : change.modsComments) json["mods_comments"].push_back(escapeName(comment));
    return json;
}

CodeChange codeChangeFrom(const Json& json) {
    CodeChange change{json.at("name")};
    if (json.contains("patch")) change.patch = unescapeName(json.at("patch").get<std::string>());
    if (json.contains("exact"))
        change.exact = {digestAt(json.at("exact"), "from"), {digestAt(json.at("exact"), "recipe")}};
    change.takenFrom = json.value("made_by", "");
    change.yieldsTo = json.value("yields_to", YieldsTo());
    change.isResolved = json.value("resolved", false);
    for (const Json& note : json.value("rows", Json::array()))
        change.rows.push_back({note.at("name"), note.at("like")});
    if (json.contains("text")) change.text = Blob{digestAt(json, "text")};
    for (const Json& comment : json.value("mods_comments", Json::array()))
        change.modsComments.push_back(unescapeName(comment.get<std::string>()));
    return change;
}

Json recordChangeJson(const RecordKey& key, const RecordChange& change) {
    Json json = {{"file", escapeName(key.file)},
                 {"record", key.index},
                 {"name", change.name},
                 {"bytes", change.bytes.digest},
                 {"made_by", change.takenFrom}};
    if (!key.isWholeFile()) json.update({{"type", change.id.type}, {"hash", change.id.hash}});
    if (!change.original.empty()) json["original"] = change.original;
    if (change.picture) json["picture"] = change.picture->digest;
    if (!change.yieldsTo.empty()) json["yields_to"] = change.yieldsTo;
    if (change.isResolved) json["resolved"] = true;
    return json;
}

RecordChange recordChangeFrom(const Json& json) {
    return {.name = json.value("name", "record " + json.at("record").dump()),
            .bytes = {digestAt(json, "bytes")},
            .id = {json.value("type", 0U), json.value("hash", 0U)},
            .original = digestAt(json, "original"),
            .picture = json.contains("picture") ? std::optional(Blob{digestAt(json, "picture")}) : std::nullopt,
            .takenFrom = json.at("made_by"),
            .yieldsTo = json.value("yields_to", YieldsTo()),
            .isResolved = json.value("resolved", false)};
}

}  // namespace

Json changeSetJson(const ChangeSet& changes) {
    std::map<ScriptKey, Json> byScript;
    const auto entryOf = [&](const ScriptKey& key) -> Json& {
        const auto [entry, isNew] = byScript.try_emplace(key);
        if (isNew) entry->second = {{"file", escapeName(key.file)}, {"script", key.script}};
        return entry->second;
    };
    for (const auto& [key, change] : changes.code) entryOf(key)["code"] = codeChangeJson(change);
    for (const auto& [key, change] : changes.values)
        entryOf(key)["values"].push_back(valueChangeJson(key.place, change));

    Json list = Json::array();
    for (auto& entry : byScript) list.push_back(std::move(entry.second));
    for (const auto& [key, change] : changes.records) list.push_back(recordChangeJson(key, change));
    return list;
}

ChangeSet changeSetFrom(const Json& json) {
    ChangeSet changes;
    for (const Json& entry : json) {
        if (entry.contains("record")) {
            changes.records[{fileNameAt(entry), entry.at("record")}] = recordChangeFrom(entry);
            continue;
        }
        const ScriptKey script{fileNameAt(entry), entry.at("script")};
        if (entry.contains("code")) changes.code[script] = codeChangeFrom(entry.at("code"));
        if (!entry.contains("values")) continue;
        for (const Json& value : listAt(entry, "values"))
            changes.values[{script, placeFrom(value.at("at"))}] = valueChangeFrom(value);
    }
    return changes;
}

void putDatum(Json& object, const char* key, const Datum& value) {
    if (!value.isNumber()) object["type"] = typeName(value.type());
    object[key] = escapeName(value.text());
}

Datum datumAt(const Json& object, const char* key) {
    const std::string name = object.value("type", "number");
    const auto position = static_cast<size_t>(std::ranges::find(kDatumTypeNames, name) - kDatumTypeNames.begin());
    if (position == kDatumTypeNames.size()) fail("it is damaged: '{}' is no type of value", printable(name));
    const auto type = static_cast<DatumType>(position);
    if (type == DatumType::Number) return numberAt(object, key);
    return {type, unescapeName(object.at(key).get<std::string>())};
}

std::string placeText(Place place) {
    return place.author == Place::kOriginal ? std::to_string(place.index)
                                            : fmt::format("{}@{:x}", place.index, place.author);
}

Place placeFrom(const std::string& text) {
    Place place;
    const char* const end = text.data() + text.size();
    const char* const sign = std::from_chars(text.data(), end, place.index).ptr;
    if (sign != end) std::from_chars(sign + 1, end, place.author, 16);
    if (placeText(place) != text) fail("it is damaged: '{}' is no place of a value", printable(text));
    return place;
}

std::string fileNameAt(const Json& object) {
    std::string name = unescapeName(object.at("file").get<std::string>());
    if (!staysInside(name)) fail("it is damaged: it names a file outside the game");
    // Restoring such a file would let a history choose what is launched. After a colon, Windows names a part of the
    // file.
    const std::string fileName = name.substr(name.find_last_of("/\\") + 1);
    if (portNamed(fileName.substr(0, fileName.find(':'))))
        fail("it names {}, a port's program, which lupatch never writes", fileName);
    return name;
}

Digest digestAt(const Json& object, const char* key) {
    Digest digest = object.value(key, "");
    if (!digest.empty() && !isDigest(digest)) fail("it is damaged: '{}' is no digest", key);
    return digest;
}

}  // namespace lupatch
