// Drafts on disk. docs/reference/stored-formats.md describes the file.
#include "app/draft.h"
#include "base/encoding.h"
#include "change/change_json.h"
#include "platform/whole_file.h"

namespace lupatch {
namespace {

constexpr DocumentType kDraftType{"lupatch-draft", 3};

fs::path draftFile(const Scope& scope) {
    const auto folder = configFolder();
    if (!folder) fail("the system names no configuration folder");
    return *folder / "drafts" / (digestOf(asBytes(pathText(scope.path()))) + ".json");
}

/// Pictures are too large for the JSON, so each is a file in this folder, named by its digest.
fs::path picturesFolder(const Scope& scope) {
    return draftFile(scope).replace_extension(".pictures");
}

void savePictures(const Scope& scope, const ChangeSet& changes) {
    for (const Blob& blob : ChangeSet{.records = changes.records}.blobs()) {
        const fs::path file = picturesFolder(scope) / blob.digest;
        if (!pathExists(file)) writeFile(file, *blob.bytes);
    }
}

void removeOtherPictures(const Scope& scope, const ChangeSet& changes) {
    if (!isFolder(picturesFolder(scope))) return;
    const std::vector<Blob> wanted = changes.blobs();
    for (const std::string& name : scanFolder(picturesFolder(scope)).files) {
        if (std::ranges::count(wanted, name, &Blob::digest) == 0)
            Disk::real().remove(below(picturesFolder(scope), name));
    }
}

void loadPictures(const Scope& scope, ChangeSet& changes) {
    std::map<Digest, Blob> loaded;
    const auto load = [&](Blob& blob) {
        Blob& known = loaded[blob.digest];
        if (!known.bytes) known = Blob::of(readFile(picturesFolder(scope) / blob.digest, limits::kModFileBytes));
        if (known != blob) fail("a picture of it is damaged");
        blob = known;
    };
    for (auto& entry : changes.records) {
        load(entry.second.bytes);
        if (entry.second.picture) load(*entry.second.picture);
    }
}

Json modChoicesJson(const ModChoices& mods) {
    return {{"profile", mods.profile},
            {"order", mods.order},
            {"switches", mods.switches},
            {"options", mods.options},
            {"winners", mods.winners}};
}

ModChoices modChoicesFrom(const Json& json) {
    ModChoices mods{json.at("profile")};
    json.at("order").get_to(mods.order);
    json.at("switches").get_to(mods.switches);
    json.at("options").get_to(mods.options);
    json.at("winners").get_to(mods.winners);
    return mods;
}

/// Read as Windows-1252, any bytes make text that JSON can hold.
Bytes bytesAt(const Json& object, const std::string& key) {
    return encodeText(object.at(key).get<std::string>(), {Encoding::Windows1252});
}

Draft draftOfVersion1(const Json& json) {
    Draft draft;
    for (const Json& value : listAt(json, "values"))
        draft.namedValues.push_back(
            {value.at("name"), fileNameAt(value), numberAt(value, "base"), numberAt(value, "value")});
    for (const Json& script : listAt(json, "scripts"))
        draft.wholeScripts.push_back(
            {script.at("name"), fileNameAt(script), script.at("base"), bytesAt(script, "bytes")});
    return draft;
}

Draft draftFrom(const Json& json) {
    if (json.at("version") == 1) return draftOfVersion1(json);
    Draft draft{changeSetFrom(listAt(json, "changes")), changeSetFrom(listAt(json, "replaced"))};
    for (const Json& script : listAt(json, "originals"))
        draft.originals[{fileNameAt(script), script.at("script")}] = digestAt(script, "digest");
    for (auto& [key, change] : draft.changes.code) {
        if (change.exact) change.exact->recipe = Blob::of(bytesAt(json.at("blobs"), change.exact->recipe.digest));
        if (change.text) change.text = Blob::of(bytesAt(json.at("blobs"), change.text->digest));
    }
    if (json.contains("mods")) draft.mods = modChoicesFrom(json.at("mods"));
    for (const Json& text : json.value("unfinished", Json::array())) {
        draft.unfinished.push_back(std::make_shared<const UnfinishedText>(
            UnfinishedText{{fileNameAt(text), text.at("script")}, text.at("started_from"), text.at("text")}));
    }
    return draft;
}

}  // namespace

void saveDraft(const Scope& scope, const Draft& draft) {
    if (draft.empty()) {
        Disk::real().remove(draftFile(scope));
        return removeOtherPictures(scope, {});
    }
    savePictures(scope, draft.changes);
    Json unfinished = Json::array();
    for (const auto& typed : draft.unfinished) {
        unfinished.push_back({{"file", escapeName(typed->script.file)},
                              {"script", typed->script.script},
                              {"started_from", typed->startedFrom},
                              {"text", typed->text}});
    }
    Json originals = Json::array();
    for (const auto& [key, digest] : draft.originals)
        originals.push_back({{"file", escapeName(key.file)}, {"script", key.script}, {"digest", digest}});
    Json blobs = Json::object();
    for (const Blob& blob : ChangeSet{.code = draft.changes.code}.blobs())
        blobs[blob.digest] = toUtf8(*blob.bytes, Encoding::Windows1252);
    const std::string text = writeDocument(kDraftType, {{"game", escapeName(pathText(scope.path()))},
                                                        {"changes", changeSetJson(draft.changes)},
                                                        {"replaced", changeSetJson(draft.replaced)},
                                                        {"originals", originals},
                                                        {"blobs", blobs},
                                                        {"mods", modChoicesJson(draft.mods)},
                                                        {"unfinished", unfinished}});
    writeFile(draftFile(scope), asBytes(text));
    removeOtherPictures(scope, draft.changes);
}

Draft loadDraft(const Scope& scope) {
    if (!configFolder() || !pathExists(draftFile(scope))) return {};
    const std::string text = readTextFile(draftFile(scope));
    return within(pathText(draftFile(scope)), [&] {
        Draft draft = readDocument(kDraftType, text, draftFrom);
        loadPictures(scope, draft.changes);
        return draft;
    });
}

}  // namespace lupatch
