#include "app/draft.h"

#include <set>

#include "base/encoding.h"
#include "base/text.h"
#include "platform/document.h"
#include "platform/whole_file.h"

namespace lupatch {
namespace {

constexpr DocumentType kDraftType{"lupatch-draft", 1};

fs::path draftFile(const Scope& scope) {
    const auto folder = configFolder();
    if (!folder) fail("the system names no configuration folder");
    return *folder / "drafts" / (digestOf(asBytes(pathText(scope.path()))) + ".json");
}

}  // namespace

Draft draftOf(const std::vector<Change>& changes, const std::vector<ScriptChange>& scripts) {
    Draft draft;
    for (const auto& [file, script, payload] : scripts)
        draft.scripts.push_back({script->name, file->name, script->digest, payload});
    for (const auto& [copy, value] : changes)
        draft.values.push_back({copy.use->name, copy.file->name, copy.use->value, value});
    return draft;
}

std::vector<std::string> applyDraft(const Game& game, const Draft& draft, Edits& edits,
                                    std::vector<ScriptChange>& scripts) {
    std::set<std::string> gone;
    std::set<std::string> moved;
    for (const DraftValue& wanted : draft.values) {
        const Value* value = game.find(wanted.name);
        bool found = false;
        for (const Copy& copy : value ? std::span(value->copies) : std::span<const Copy>()) {
            if (copy.file->name != wanted.file || copy.use->isComputed()) continue;
            if (copy.use->value != wanted.base && copy.use->value != wanted.value) moved.insert(wanted.name);
            edits.set(copy, wanted.value);
            found = true;
        }
        if (!found) gone.insert(fmt::format("{}={} in {}", wanted.name, wanted.value.text(), wanted.file));
    }
    for (const DraftScript& wanted : draft.scripts) {
        const auto file = std::ranges::find(game.files(), wanted.file, &GameFile::name);
        bool found = false;
        for (const Script& script : file != game.files().end() ? std::span(file->scripts) : std::span<const Script>()) {
            if (script.name != wanted.name || found ||
                (script.digest != wanted.base && std::ranges::count(file->scripts, wanted.name, &Script::name) > 1))
                continue;
            found = true;
            if (script.digest == digestOf(wanted.payload)) continue;
            if (script.digest != wanted.base) moved.insert("the script " + wanted.name);
            scripts.push_back({&*file, &script, wanted.payload});
        }
        if (!found) gone.insert(fmt::format("the script {} in {}", wanted.name, wanted.file));
    }
    std::vector<std::string> notes;
    if (!gone.empty())
        notes.push_back("These edits were dropped, since their values are gone: " +
                        listSome({gone.begin(), gone.end()}, 20));
    if (!moved.empty())
        notes.push_back("These have changed on disk, and your edits would replace that: " +
                        listSome({moved.begin(), moved.end()}));
    return notes;
}

void saveDraft(const Scope& scope, const Draft& draft) {
    if (draft.empty()) return Disk::real().remove(draftFile(scope));
    Json values = Json::array();
    for (const DraftValue& value : draft.values) {
        values.push_back({{"name", value.name},
                          {"file", escapeName(value.file)},
                          {"base", value.base.text()},
                          {"value", value.value.text()}});
    }
    Json scripts = Json::array();
    for (const DraftScript& script : draft.scripts) {
        // Read as Windows-1252, any bytes make text that JSON can hold.
        scripts.push_back({{"name", script.name},
                           {"file", escapeName(script.file)},
                           {"base", script.base},
                           {"bytes", toUtf8(script.payload, Encoding::Windows1252)}});
    }
    writeFile(
        draftFile(scope),
        asBytes(writeDocument(
            kDraftType, {{"game", escapeName(pathText(scope.path()))}, {"values", values}, {"scripts", scripts}})));
}

Draft loadDraft(const Scope& scope) {
    if (!configFolder() || !pathExists(draftFile(scope))) return {};
    const std::string text = readTextFile(draftFile(scope));
    return within(pathText(draftFile(scope)), [&] {
        return readDocument(kDraftType, text, [](const Json& json) {
            Draft draft;
            for (const Json& value : listAt(json, "values")) {
                draft.values.push_back({value.at("name"), unescapeName(value.at("file").get<std::string>()),
                                        numberAt(value, "base"), numberAt(value, "value")});
            }
            for (const Json& script : listAt(json, "scripts")) {
                draft.scripts.push_back({script.at("name"), unescapeName(script.at("file").get<std::string>()),
                                         script.at("base"),
                                         encodeText(script.at("bytes").get<std::string>(), {Encoding::Windows1252})});
            }
            return draft;
        });
    });
}

}  // namespace lupatch
