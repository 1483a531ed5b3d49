// Drafts on disk. docs/history.md describes the file.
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
    return draft;
}

}  // namespace

void saveDraft(const Scope& scope, const Draft& draft) {
    if (draft.empty()) return Disk::real().remove(draftFile(scope));
    Json originals = Json::array();
    for (const auto& [key, digest] : draft.originals)
        originals.push_back({{"file", escapeName(key.file)}, {"script", key.script}, {"digest", digest}});
    Json blobs = Json::object();
    for (const Blob& blob : draft.changes.blobs()) blobs[blob.digest] = toUtf8(*blob.bytes, Encoding::Windows1252);
    const std::string text = writeDocument(kDraftType, {{"game", escapeName(pathText(scope.path()))},
                                                        {"changes", changeSetJson(draft.changes)},
                                                        {"replaced", changeSetJson(draft.replaced)},
                                                        {"originals", originals},
                                                        {"blobs", blobs}});
    writeFile(draftFile(scope), asBytes(text));
}

Draft loadDraft(const Scope& scope) {
    if (!configFolder() || !pathExists(draftFile(scope))) return {};
    const std::string text = readTextFile(draftFile(scope));
    return within(pathText(draftFile(scope)), [&] { return readDocument(kDraftType, text, draftFrom); });
}

}  // namespace lupatch
