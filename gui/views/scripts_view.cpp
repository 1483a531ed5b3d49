#include "views/scripts_view.h"

#include "base/encoding.h"
#include "base/text.h"
#include "game/payload.h"
#include "lua/analysis/naming.h"
#include "platform/process.h"
#include "platform/whole_file.h"
#include "widgets/controls.h"

namespace lupatch::gui {

void ScriptsView::load(bool sameGame) {
    versions_ = scriptVersions(editor_.session->game());
    matches_.reset();
    if (!sameGame) lent_.clear();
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

std::string ScriptsView::currentText() const {
    const Session& session = *editor_.session;
    const ScriptCopy& copy = versions_[chosen_].copies[0];
    const ScriptChange* pending = session.pendingScript(*copy.script);
    if (!pending) return withEdits(scriptText(session.game(), copy), copy, session.edits()).text;
    const Payload payload{.name = copy.script->name, .language = copy.script->language, .bytes = pending->payload};
    return scriptText(payload, analysePayload(payload, session.game().catalog())).text;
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
    std::erase_if(lent_, [&](const Lent& lent) { return lent.file == file; });
    lent_.push_back({copy.file->kind == FileKind::Container ? copy.script->name : copy.script->path, copy.file->name,
                     file, stampOf(file)});
    editor_.status = "Save " + pathText(file) + " to make it a pending change.";
    openInTextEditor(file);
}

void ScriptsView::take(const Lent& lent, bool force) {
    const Script& script = findScript(editor_.session->game(), lent.name, {{"./" + lent.container}})[0].script();
    const auto version = std::ranges::find_if(versions_, [&](const ScriptVersion& one) {
        return std::ranges::count(one.copies, &script, &ScriptCopy::script) != 0;
    });
    try {
        editor_.session->putScript(*version, readFile(lent.file, limits::kScriptBytes), force);
        editor_.status = editor_.session->pendingScript(script)
                             ? "Took the saved " + script.name + " as a pending change."
                             : "The saved " + script.name + " changes nothing.";
    } catch (const Error& error) {
        const std::string cause = error.what();
        const size_t advice = cause.find(" Pass --force");
        if (advice == std::string::npos) fail("{}: {}", pathText(lent.file), cause);
        editor_.dialogs.ask("Take the saved script?", script.name + ": " + cause.substr(0, advice),
                            {{"Take it all the same", [this, lent] { take(lent, true); }}});
    }
}

bool ScriptsView::takeSavedFiles() {
    if (editor_.task.isRunning() || editor_.dialogs.isOpen() || editor_.cell.value()) return false;
    for (Lent& lent : lent_) {
        const auto stamp = stampOf(lent.file);
        if (!stamp || stamp->size == 0 || std::exchange(lent.stamp, stamp) == stamp) continue;
        editor_.attempt([&] { take(lent, false); });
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
                        editor_.session->pendingScript(script) ? palette().pending : plainColour()))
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
    if (button("Drop the pending code", session.pendingScript(version.script()) != nullptr))
        session.dropScript(version);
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
