#include "views/scripts_view.h"

#include "base/encoding.h"
#include "base/text.h"
#include "change/edited_text.h"
#include "game/payload.h"
#include "lua/analysis/naming.h"
#include "platform/process.h"
#include "platform/whole_file.h"
#include "widgets/controls.h"

namespace lupatch::gui {

void ScriptsView::load(bool sameGame) {
    versions_ = scriptVersions(editor_.session->game());
    matches_.reset();
    if (!sameGame) outsideEdits_.clear();
    choose(sameGame && chosen_ < versions_.size() ? chosen_ : 0);
}

void ScriptsView::choose(size_t version) {
    chosen_ = version;
    shownRevision_ = 0;
}

void ScriptsView::follow(const Value& value) {
    for (size_t i = 0; i < versions_.size(); ++i) {
        if (std::ranges::count(versions_[i].copies, value.copies[0].script, &ScriptCopy::script) != 0) choose(i);
    }
}

void ScriptsView::show(const ToCode& place) {
    for (size_t i = 0; i < versions_.size(); ++i) {
        if (std::ranges::count(keysOf(versions_[i]), place.script) != 0) choose(i);
    }
    line_ = place.line;
}

bool ScriptsView::finishTyping() {
    return true;
}

bool ScriptsView::hasUntakenText() const {
    return false;
}

void ScriptsView::startFind() {}

std::string ScriptsView::currentText() const {
    const Session& session = *editor_.session;
    const ScriptCopy& copy = versions_[chosen_].copies[0];
    return withEdits(scriptText(session.game(), copy), copy, session.edits()).text;
}

bool ScriptsView::hasPendingCode(const ScriptVersion& version) const {
    return editor_.session->pending().code.contains(keyOf(version.copies[0]));
}

void ScriptsView::search() {
    matches_.reset();
    if (trim(search_).empty()) return;
    editor_.task.start("Searching the scripts", true,
                       [this, game = editor_.session->gamePointer(), versions = versions_,
                        words = search_](const Feedback& feedback) -> Task::Finish {
                           return [this, found = searchScripts(*game, versions, words, feedback)](auto /*warnings*/) {
                               matches_ = found;
                           };
                       });
}

void ScriptsView::editElsewhere() {
    if (versions_.empty()) return;
    const ScriptCopy& copy = versions_[chosen_].copies[0];
    const std::string text = currentText();
    const fs::path folder =
        configFolder().value_or(fs::temp_directory_path() / "lupatch") / "scripts" / copy.script->digest.substr(0, 8);
    const std::string stem = analysis::namePart(copy.script->name);
    const char* extension = copy.script->language == Language::KanoJson ? ".json" : ".lua";
    // An earlier file with other text may be somebody's unfinished work.
    fs::path file = below(folder, stem + extension);
    for (int count = 2; pathExists(file) && asText(readFile(file)) != text; ++count)
        file = below(folder, fmt::format("{}-{}{}", stem, count, extension));
    writeFile(file, asBytes(text));
    std::erase_if(outsideEdits_, [&](const OutsideEdit& edit) { return edit.file == file; });
    outsideEdits_.push_back({keysOf(versions_[chosen_]), file, stampOf(file), toBytes(text)});
    editor_.status = "Save " + pathText(file) + " to make it a pending change.";
    openInTextEditor(file);
}

void ScriptsView::take(size_t edit, bool force) {
    OutsideEdit& outside = outsideEdits_.at(edit);
    Session& session = *editor_.session;
    const std::string name = pathText(outside.file.filename());
    const EditedScript script{pathText(outside.file), outside.copies, readFile(outside.file, limits::kScriptBytes),
                              outside.lastText};
    try {
        const ChangeSet before = session.pending();
        session.putScript(script, force);
        outside.lastText = script.saved;
        editor_.status = session.pending() == before ? "The saved " + name + " changes nothing."
                                                     : "Took the saved " + name + " as a pending change.";
    } catch (const Error& error) {
        if (error.remedy() != Remedy::Force) throw;
        editor_.dialogs.ask("Take the saved script?", error.what(),
                            {{"Take it all the same", [this, edit] { take(edit, true); }}});
    }
}

bool ScriptsView::takeSavedFiles() {
    if (editor_.task.isRunning() || editor_.dialogs.isOpen() || editor_.isTyping()) return false;
    for (size_t i = 0; i < outsideEdits_.size(); ++i) {
        const auto stamp = stampOf(outsideEdits_[i].file);
        // An editor may empty the file before it writes it.
        if (!stamp || stamp->size == 0 || stamp == outsideEdits_[i].stamp) continue;
        outsideEdits_[i].stamp = stamp;
        editor_.attempt([&] { take(i, false); });
        return true;
    }
    return false;
}

void ScriptsView::drawList() {
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::InputTextWithHint("##grep", "Search the scripts' text, then Enter", &search_,
                                 ImGuiInputTextFlags_EnterReturnsTrue))
        search();
    if (search_.empty()) matches_.reset();
    ImGui::BeginChild("names", {}, true);
    if (matches_ && matches_->empty()) faint("No script holds that text.");
    forVisibleRows(matches_ ? matches_->size() : versions_.size(), [&](size_t row) {
        const ScriptMatch* match = matches_ ? &(*matches_)[row] : nullptr;
        const size_t version = match ? match->version : row;
        const Script& script = versions_[version].script();
        const std::string label = match ? fmt::format("{}:{}  {}", script.name, match->line, match->text) : script.name;
        if (!selectable(label, !match && version == chosen_, 0,
                        hasPendingCode(versions_[version]) ? palette().pending : plainColour()))
            return;
        choose(version);
        line_ = match ? std::optional(match->line) : std::nullopt;
    });
    ImGui::EndChild();
}

void ScriptsView::drawScript() {
    Session& session = *editor_.session;
    const ScriptVersion& version = versions_[chosen_];
    if (std::exchange(shownRevision_, session.revision()) != session.revision()) {
        try {
            view_.show(currentText());
        } catch (const Error& error) {
            view_.show(fmt::format("-- {}", error.what()));
        }
        if (line_) view_.goToLine(*std::exchange(line_, std::nullopt));
    }
    if (button("Open in my editor")) editor_.attempt([this] { editElsewhere(); });
    tip("Each time you save it there, it becomes a pending change here (Ctrl+D)");
    ImGui::SameLine();
    if (button("Drop the pending code", hasPendingCode(version))) session.dropCode(keysOf(version));
    ImGui::SameLine();
    faint(printable(version.script().name + " in " + listSome(version.files(), 3)));
    view_.draw(0);
}

void ScriptsView::draw() {
    if (versions_.empty()) return faint("There are no scripts here.");
    ImGui::BeginChild("list", {std::min(em(24), ImGui::GetContentRegionAvail().x / 3), 0});
    drawList();
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::BeginChild("script");
    drawScript();
    ImGui::EndChild();
}

}  // namespace lupatch::gui
