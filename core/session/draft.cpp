#include "session/draft.h"

#include <set>

#include "base/text.h"
#include "os/whole_file.h"
#include "stored/document.h"

namespace lupatch {
namespace {

constexpr DocumentType kDraftType{"lupatch-draft", 1};

fs::path draftFile(const Scope& scope) {
    const auto folder = configFolder();
    if (!folder) fail("the system names no configuration folder");
    return *folder / "drafts" / (digestOf(asBytes(pathText(scope.path()))) + ".json");
}

}  // namespace

Draft draftOf(const std::vector<Change>& changes) {
    Draft draft;
    for (const auto& [copy, value] : changes)
        draft.values.push_back({copy.use->name, copy.file->name, copy.use->value, value});
    return draft;
}

std::vector<std::string> applyDraft(const Game& game, const Draft& draft, Edits& edits) {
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
    writeFile(draftFile(scope),
              asBytes(writeDocument(kDraftType, {{"game", escapeName(pathText(scope.path()))}, {"values", values}})));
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
            return draft;
        });
    });
}

}  // namespace lupatch
