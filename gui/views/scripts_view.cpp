#include "views/scripts_view.h"

#include <chrono>

#include "base/encoding.h"
#include "base/text.h"
#include "state/text_commands.h"
#include "widgets/controls.h"
#include "widgets/frame_timer.h"

namespace lupatch::gui {
namespace {

constexpr double kTypingPauseSeconds = 0.4;
constexpr double kSecondsBetweenLooksAtTaking = 0.03;

}  // namespace

void ScriptsView::load(bool sameGame) {
    if (!sameGame) {
        shown_ = nullptr;
        documents_.clear();
        outside_.forgetFiles();
        list_ = {};
    }
    for (const auto& typed : std::exchange(editor_.broughtBack, {})) {
        if (std::ranges::count(documents_, typed->script, &ScriptDocument::key) != 0) continue;
        shown_ = &documents_.emplace_back(typed->script);
        shown_->resume(*editor_.session, *typed);
    }
    closeVanishedScripts();
}

void ScriptsView::closeVanishedScripts() {
    documents_.remove_if([&](const ScriptDocument& document) {
        if (editor_.session->game().findCopy(document.key().file, document.key().script).script) return false;
        if (shown_ == &document) shown_ = nullptr;
        if (!document.hasUntakenText()) return true;
        editor_.attempt([&] {
            const std::string name(stemOf(document.key().script));
            const fs::path file = writeWorkFile("scripts/unfinished", name, ".lua", asBytes(document.buffer().text()));
            editor_.dialogs.tell(
                "Please note",
                printable(fmt::format("{} no longer has the script that you were typing in. Your text is in {}",
                                      document.key().file, pathText(file))));
        });
        return true;
    });
}

ScriptDocument* ScriptsView::shownDocument() {
    list_.follow(*editor_.session);
    if (!shown_ && !list_.versions().empty()) choose(0);
    if (shown_) shown_->follow(*editor_.session);
    return shown_;
}

void ScriptsView::switchTo(ScriptDocument& document) {
    if (shown_ == &document) return;
    if (shown_ && shown_->isUntried()) shown_->take(*editor_.session);
    if (shown_ && shown_->hasUntakenText())
        editor_.note("What you typed in the other script is not taken. It stays there, marked ▲.");
    if (shown_) shown_->releaseGame();
    shown_ = &document;
    shown_->follow(*editor_.session);
    pane_.startOver();
    list_.follow(*editor_.session);
    list_.showChosen();
}

void ScriptsView::choose(size_t version) {
    const std::vector<ScriptKey> keys = keysOf(list_.versions()[version]);
    ScriptDocument* found = nullptr;
    // Copies that differed may have become the same, and then there are several documents for them.
    for (ScriptDocument& document : documents_) {
        if (std::ranges::count(keys, document.key()) != 0 && (!found || document.hasUntakenText())) found = &document;
    }
    switchTo(found ? *found : documents_.emplace_back(keys[0]));
}

void ScriptsView::show(const ToCode& place, bool takesKeyboard) {
    list_.follow(*editor_.session);
    const std::optional<size_t> version = findVersion(editor_.session->game(), list_.versions(), place.script);
    if (!version) return;
    choose(*version);
    ScriptDocument& document = *shownDocument();
    TextBuffer& buffer = document.buffer();
    const std::vector<Span>& spans = document.valueSpans();
    const Span span = place.literal && *place.literal < spans.size() ? spans[*place.literal] : Span();
    if (span.size != 0) {
        buffer.select({span.at, span.at + span.size});
    } else {
        placeCursor(buffer, buffer.lineStart(document.lineFor(std::max<size_t>(place.line, 1) - 1)));
    }
    takesKeyboard ? pane_.showCursor() : pane_.scrollToCursor();
}

bool ScriptsView::finishTyping() {
    if (!editor_.session) return true;
    ScriptDocument* refused = nullptr;
    for (ScriptDocument& document : documents_) {
        if ((!document.hasUntakenText() && !document.unfinished()) || document.take(*editor_.session)) continue;
        if (!refused || &document == shown_) refused = &document;
    }
    if (!refused) return true;
    switchTo(*refused);
    pane_.showRefusal(*refused);
    const auto& refusal = refused->refusal();
    if (refusal && !refused->version().copies.empty())
        editor_.complain(
            fmt::format("What you typed in {} is not taken: {}", refused->version().script().name, refusal->message));
    return false;
}

bool ScriptsView::hasUntakenText() const {
    return std::ranges::any_of(documents_, &ScriptDocument::hasUntakenText);
}

UnfinishedTexts ScriptsView::unfinishedTexts() const {
    UnfinishedTexts texts;
    for (const ScriptDocument& document : documents_) {
        if (document.unfinished()) texts.push_back(document.unfinished());
    }
    return texts;
}

void ScriptsView::dropUntakenTexts() {
    for (ScriptDocument& document : documents_) {
        if (document.hasUntakenText()) document.dropUntakenText(*editor_.session);
    }
}

void ScriptsView::startSearch() {
    showsSearch_ = true;
    search_.start(shown_ ? shown_->buffer().selectedText() : "");
}

void ScriptsView::startFind() {
    if (const ScriptDocument* document = shownDocument()) pane_.startFind(*document);
}

void ScriptsView::editElsewhere() {
    ScriptDocument* document = shownDocument();
    if (!document) return;
    document->take(*editor_.session);
    if (!document->version().copies.empty()) outside_.open(document->version());
}

bool ScriptsView::takeSavedFiles() {
    return outside_.takeSavedFiles();
}

void ScriptsView::takeAfterPause(ScriptDocument& document) {
    if (editor_.task.isRunning() || editor_.dialogs.isOpen()) return;
    if (typedRevision_ != document.buffer().revision()) typedAt_ = ImGui::GetTime();
    typedRevision_ = document.buffer().revision();
    // The rest of the window has been drawn already, and has yet to show the change.
    if (document.finishTaking(*editor_.session)) return requestFrameIn(0);
    if (!document.isUntried() && !document.isTaking()) return;
    const double secondsLeft = typedAt_ + kTypingPauseSeconds - ImGui::GetTime();
    if (secondsLeft <= 0) document.startTaking(*editor_.session);
    requestFrameIn(document.isTaking() ? kSecondsBetweenLooksAtTaking : secondsLeft);
}

void ScriptsView::drawList() {
    const Session& session = *editor_.session;
    const auto versionOf = [&](const ScriptDocument& document) {
        return findVersion(session.game(), list_.versions(), document.key());
    };
    std::set<size_t> untaken;
    for (const ScriptDocument& document : documents_) {
        if (const auto version = document.refusal() ? versionOf(document) : std::nullopt) untaken.insert(*version);
    }
    const std::optional<ScriptList::Choice> choice = list_.draw(session, versionOf(*shown_), untaken);
    if (!choice) return;
    choose(choice->version);
    if (choice->startsEditing) pane_.focus();
}

void ScriptsView::drawOutline() {
    const std::vector<ScriptOutline::Function>& functions = shown_->outline().functions;
    TextBuffer& buffer = shown_->buffer();
    const auto next = std::ranges::upper_bound(functions, buffer.lineAt(buffer.selection().cursor), {},
                                               &ScriptOutline::Function::line);
    forVisibleRows(functions.size(), [&](size_t row) {
        const ScriptOutline::Function& function = functions[row];
        const bool hasCursor = static_cast<ptrdiff_t>(row) + 1 == next - functions.begin();
        if (!selectable((function.isChanged ? "● " : "") + function.name, hasCursor, 0,
                        function.isChanged ? palette().pending : plainColour()))
            return;
        placeCursor(buffer, buffer.lineStart(std::min(function.line, buffer.lineCount() - 1)));
        pane_.showCursor();
    });
}

void ScriptsView::drawSide() {
    if (tabButton("Scripts", !showsSearch_)) showsSearch_ = false;
    ImGui::SameLine(0, em(0.15F));
    if (tabButton("Search all", showsSearch_)) startSearch();
    tip("Ctrl+Shift+F");
    if (showsSearch_) {
        if (const auto choice = search_.draw(editor_.session->gamePointer()))
            show(choice->place, choice->startsEditing);
        return;
    }
    const size_t functions = shown_->outline().functions.size();
    const float wanted = ImGui::GetTextLineHeightWithSpacing() * static_cast<float>(functions + 2);
    const float height = functions == 0 ? 0 : std::min(wanted, ImGui::GetContentRegionAvail().y * 0.45F);
    pane("scripts", {0, -height}, false, [this] { drawList(); });
    if (functions == 0) return;
    faint("Functions");
    pane("outline", {}, true, [this] { drawOutline(); });
}

void ScriptsView::draw() {
    if (!shownDocument()) return faint("There are no scripts here.");
    pane("list", {std::min(em(17), ImGui::GetContentRegionAvail().x / 4), 0}, false, [this] { drawSide(); });
    ImGui::SameLine();
    pane("script", {}, false, [this] { pane_.draw(*shownDocument(), [this] { editElsewhere(); }); });
    takeAfterPause(*shown_);
}

}  // namespace lupatch::gui
