#include "state/outside_editor.h"

#include "base/text.h"
#include "change/shown_text.h"
#include "lua/analysis/naming.h"
#include "platform/process.h"
#include "platform/whole_file.h"
#include "state/script_document.h"

namespace lupatch::gui {

fs::path writeWorkFile(const std::string& folder, const std::string& name, const char* extension, ByteView content) {
    const fs::path place = below(configFolder().value_or(fs::temp_directory_path() / "lupatch"), folder);
    const std::string stem = analysis::namePart(name);
    // An earlier file with other content may be somebody's unfinished work.
    fs::path file = below(place, stem + extension);
    for (int count = 2; pathExists(file) && asText(readFile(file, limits::kModFileBytes)) != asText(content); ++count)
        file = below(place, fmt::format("{}-{}{}", stem, count, extension));
    writeFile(file, content);
    return file;
}

void OutsideEditor::open(const ScriptVersion& version) {
    const Session& session = *editor_.session;
    const ScriptCopy copy = shownCopy(session, version);
    const std::string text = withEdits(textWithAllValues(session.game(), copy), copy, session.edits()).text;
    const fs::path file = writeWorkFile("scripts/" + copy.script->digest.substr(0, 8), copy.script->name,
                                        copy.script->language == Language::JsonRules ? ".json" : ".lua", asBytes(text));
    std::erase_if(edits_, [&](const OutsideEdit& edit) { return edit.file == file; });
    edits_.push_back({keysOf(version), file, stampOf(file), toBytes(text)});
    editor_.note("Save " + pathText(file) + " to make it a pending change.");
    openInOwnProgram(OwnProgram::TextEditor, file);
}

void OutsideEditor::take(size_t edit, bool force) {
    OutsideEdit& outside = edits_.at(edit);
    Session& session = *editor_.session;
    const std::string name = pathText(outside.file.filename());
    const EditedScript script{pathText(outside.file), outside.copies, readFile(outside.file, limits::kScriptBytes),
                              outside.lastText};
    try {
        const ChangeSet before = session.pending();
        const std::vector<std::string> notes = session.putScript(script, force);
        outside.lastText = script.saved;
        std::string outcome = session.pending() == before ? "The saved " + name + " changes nothing."
                                                          : "Took the saved " + name + " as a pending change.";
        for (const std::string& note : notes) outcome += " " + replaceAll(note, script.source, name) + ".";
        notes.empty() ? editor_.report(outcome) : editor_.note(outcome);
    } catch (const Error& error) {
        if (error.remedy() != Remedy::Force) throw;
        editor_.dialogs.ask("Take the saved script?", error.what(),
                            {{"Take it all the same", [this, edit] { take(edit, true); }}});
    }
}

bool OutsideEditor::takeSavedFiles() {
    for (size_t i = 0; i < edits_.size(); ++i) {
        const auto stamp = stampOf(edits_[i].file);
        // An editor may empty the file before it writes it.
        if (!stamp || stamp->size == 0 || stamp == edits_[i].stamp) continue;
        edits_[i].stamp = stamp;
        editor_.attempt([&] { take(i, false); });
        return true;
    }
    return false;
}

}  // namespace lupatch::gui
