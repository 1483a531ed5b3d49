#include "views/script_pane.h"

#include <GLFW/glfw3.h>

#include "base/encoding.h"
#include "base/text.h"
#include "state/text_commands.h"
#include "widgets/controls.h"
#include "widgets/finding_look.h"

namespace lupatch::gui {
namespace {

constexpr size_t kFewBytesLeft = 100;

struct TypingOutcome {
    std::string words;
    ImVec4 colour;
};

bool hasPendingCode(const Session& session, const ScriptVersion& version) {
    return std::ranges::any_of(version.copies,
                               [&](const ScriptCopy& copy) { return session.pending().code.contains(keyOf(copy)); });
}

std::string_view languageNote(const Script& script) {
    if (script.language == Language::JsonRules) return "Rules in JSON";
    if (script.language == Language::Bytecode) return "Decompiled Lua";
    return script.fixedSize ? "Lua source that must keep its size" : "Lua source";
}

TypingOutcome outcomeOf(const Session& session, const ScriptDocument& document, const PlacedFinding* nearest,
                        size_t findings) {
    if (const auto& refusal = document.refusal())
        return {"Not taken: " + printable(refusal->message), document.isUntried() ? palette().faint : palette().error};
    if (!document.whyReadOnly().empty())
        return {"This script cannot be edited: " + printable(document.whyReadOnly()), palette().error};
    if (nearest) {
        const Gravity gravity = gravityOf(*nearest->finding);
        const std::string more = findings == 1 ? "" : fmt::format(" F8 goes to {} more.", findings - 1);
        return {labelled(gravity, nearest->finding->text) + more, colourOf(gravity)};
    }
    if (document.isTaking()) return {"Checking...", palette().faint};
    if (document.hasUntakenText()) return {"This becomes pending when you pause.", palette().faint};
    const Script& script = document.version().script();
    if (!script.isReadable())
        return {"This script has no values until it is mended: " + printable(script.whyUnreadable), palette().error};
    const bool isPending = hasPendingCode(session, document.version());
    std::string words = isPending ? "● The code is pending." : std::string(languageNote(script)) + ".";
    for (const std::string& note : document.notes()) words += " " + printable(note) + ".";
    return {words, isPending || !document.notes().empty() ? palette().pending : palette().faint};
}

ImVec4 diffLineColour(std::string_view line) {
    if (line.starts_with('+')) return palette().shipped;
    if (line.starts_with('-')) return palette().error;
    return line.starts_with('@') ? palette().accent : plainColour();
}

}  // namespace

void ScriptPane::startOver() {
    code_.startOver();
    find_.forgetMatches();
    diffRevision_ = 0;
    hoveredPlace_ = {};
}

void ScriptPane::showCursor() {
    showsDiff_ = false;
    code_.showSelection();
    code_.takeKeyboard();
}

void ScriptPane::showRefusal(ScriptDocument& document) {
    TextBuffer& buffer = document.buffer();
    if (const auto& refusal = document.refusal(); refusal && refusal->line) {
        const size_t line = std::min(*refusal->line, buffer.lineCount() - 1);
        if (buffer.lineAt(buffer.selection().cursor) != line) placeCursor(buffer, buffer.lineEnd(line));
    }
    showCursor();
}

void ScriptPane::startFind(const ScriptDocument& document) {
    showsDiff_ = false;
    find_.startFinding(document.buffer());
}

void ScriptPane::goTo(const std::string& cell, std::string_view otherwise) {
    if (cell.empty()) {
        editor_.note(std::string(otherwise));
    } else {
        editor_.destination = ToCell{cell};
    }
}

void ScriptPane::stepHistory(ScriptDocument& document, bool isRedo) {
    Session& session = *editor_.session;
    const uint64_t revision = session.revision();
    if (isRedo ? document.redo(session) : document.undo(session)) {
        code_.showSelection();
    } else if (session.revision() != revision) {
        editor_.note(fmt::format("{} a change outside this script.", isRedo ? "Redid" : "Undid"));
    }
}

void ScriptPane::takeKeys(ScriptDocument& document, bool isInCode) {
    if (editor_.dialogs.isOpen() || editor_.task.isRunning()) return;
    const bool withShift = ImGui::GetIO().KeyShift;
    if (ImGui::IsKeyPressed(GLFW_KEY_F3)) find_.step(document.buffer(), code_, withShift);
    if (ImGui::IsKeyPressed(GLFW_KEY_F8)) document.refusal() ? showRefusal(document) : goToNextFinding(document);
    if (pressedWithControl('J')) {
        showsDiff_ = false;
        find_.startGoingToLine();
    }
    if (pressedWithControl('K')) {
        showsDiff_ = !showsDiff_;
        code_.takeKeyboard();
    }
    if (!isInCode) return;
    if (pressedWithControl('Z')) stepHistory(document, withShift);
    if (pressedWithControl('Y')) stepHistory(document, true);
    if (pressed(ImGuiKey_Escape)) find_.close();
    if (ImGui::IsKeyPressed(GLFW_KEY_F12, false) && document.take(*editor_.session)) {
        const CodeLink link = linkNearCursor(*editor_.session, document);
        goTo(withShift ? link.text : link.cell,
             withShift ? "There is no hash of a text here." : "No value of this line is in a table.");
    }
}

const PlacedFinding* ScriptPane::nearestFinding(const TextBuffer& buffer) const {
    const auto lineOf = [&](const PlacedFinding& placed) { return buffer.lineAt(placed.from); };
    const auto own = std::ranges::find(findings_, buffer.lineAt(buffer.selection().cursor), lineOf);
    return findings_.empty() ? nullptr : own == findings_.end() ? findings_.data() : &*own;
}

void ScriptPane::goToNextFinding(ScriptDocument& document) {
    std::map<size_t, size_t> ends;
    for (const PlacedFinding& placed : findingsIn(*editor_.session, document)) ends[placed.from] = placed.to;
    if (ends.empty()) return;
    auto next = ends.lower_bound(document.buffer().selection().to());
    if (next == ends.end()) next = ends.begin();
    document.buffer().select({next->first, next->second});
    showCursor();
}

const checks::Completion* ScriptPane::completion() {
    editor_.attempt([this] { readingVocabulary_.poll(); });
    const WorkspacePointer& workspace = editor_.session->workspace();
    if (completedFor_.lock() != workspace && !readingVocabulary_.isRunning()) {
        completedFor_ = workspace;
        readingVocabulary_.start({}, false, [this, workspace](const Feedback& /*feedback*/) -> Task::Finish {
            return [this, made = std::make_shared<const checks::Completion>(workspace->game())](
                       const std::vector<std::string>& /*warnings*/) { completion_ = made; };
        });
    }
    return completion_.get();
}

void ScriptPane::drawFixButton(ScriptDocument& document) {
    const PlacedFinding* nearest = nearestFinding(document.buffer());
    if (!nearest || nearest->fix.empty()) return;
    if (button("Fix it") || (pressedWithControl('.') && editor_.takesKeys())) {
        document.buffer().replace(nearest->from, nearest->to, nearest->fix);
        showCursor();
    }
    tip(printable("Write " + nearest->fix + " (Ctrl+.)"));
    ImGui::SameLine();
}

void ScriptPane::drawLinkTip(ScriptDocument& document, size_t offset) {
    for (const PlacedFinding& placed : findingsIn(*editor_.session, document)) {
        if (offset < placed.from || offset >= placed.to) continue;
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(em(32));
        text(printable(placed.finding->text), colourOf(gravityOf(*placed.finding)));
        ImGui::PopTextWrapPos();
        return ImGui::EndTooltip();
    }
    // Finding the values in untaken text would mean reading all of it after each key.
    if (document.hasUntakenText()) return;
    const std::pair place(offset, editor_.session->revision());
    if (place != hoveredPlace_) hoveredLink_ = linkAt(*editor_.session, document, offset);
    hoveredPlace_ = place;
    if (hoveredLink_.cell.empty()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(32));
    if (!hoveredLink_.text.empty()) text(hoveredLink_.words);
    if (hoveredLink_.text.empty() && !hoveredLink_.label.empty()) text(printable(hoveredLink_.label));
    text(printable(hoveredLink_.text.empty() ? hoveredLink_.cell : hoveredLink_.text), palette().accent);
    faint("Ctrl+click goes there.");
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void ScriptPane::drawContextMenu(ScriptDocument& document) {
    if (!ImGui::BeginPopup("code menu")) return;
    TextBuffer& buffer = document.buffer();
    const bool canEdit = document.whyReadOnly().empty();
    if (ImGui::MenuItem("Go to the cell", "F12", false, !menuLink_.cell.empty())) goTo(menuLink_.cell, "");
    tip(printable(menuLink_.cell));
    if (ImGui::MenuItem("Go to the text", "Shift+F12", false, !menuLink_.text.empty())) goTo(menuLink_.text, "");
    tip(menuLink_.words);
    ImGui::Separator();
    if (ImGui::MenuItem("Cut", "Ctrl+X", false, canEdit)) cutSelection(buffer);
    if (ImGui::MenuItem("Copy", "Ctrl+C")) copySelection(buffer);
    if (ImGui::MenuItem("Paste", "Ctrl+V", false, canEdit)) pasteClipboard(buffer);
    ImGui::Separator();
    if (ImGui::MenuItem("Find", "Ctrl+F")) startFind(document);
    if (ImGui::MenuItem("Go to a line", "Ctrl+J")) find_.startGoingToLine();
    closeOnEscape();
    ImGui::EndPopup();
}

void ScriptPane::drawCode(ScriptDocument& document, float height) {
    TextBuffer& buffer = document.buffer();
    CodeEditor::Options options{.isReadOnly = !document.whyReadOnly().empty()};
    if (const auto& refusal = document.refusal(); refusal && refusal->line && !document.isUntried())
        options.errorLine = std::min(*refusal->line, buffer.lineCount() - 1);
    for (const PlacedFinding& placed : findingsIn(*editor_.session, document))
        options.underlines.push_back({placed.from, placed.to, colourOf(gravityOf(*placed.finding))});
    const bool isLua =
        !document.version().copies.empty() && document.version().script().language != Language::JsonRules;
    if (isLua && !options.isReadOnly) options.completion = completion();
    options.ownNames = &document.outline().names;
    find_.addMatchesTo(options);
    const CodeEditor::Events events = code_.draw(buffer, options, height);
    if (events.hovered) drawLinkTip(document, *events.hovered);
    if (events.wasControlClicked && document.take(*editor_.session)) {
        const CodeLink link = linkAt(*editor_.session, document, buffer.selection().cursor);
        goTo(link.text.empty() ? link.cell : link.text, "That is not a value of a table.");
    }
    if (events.wasRightClicked) {
        document.take(*editor_.session);
        menuLink_ = linkNearCursor(*editor_.session, document);
        ImGui::OpenPopup("code menu");
    }
    drawContextMenu(document);
    takeKeys(document, events.hasKeyboard);
}

void ScriptPane::drawDiff(const ScriptDocument& document, float height) {
    if (diffRevision_ != document.buffer().revision()) {
        diffRevision_ = document.buffer().revision();
        diffLines_.clear();
        const std::string diff = replaceAll(document.diff(), "\t", std::string(TextBuffer::kTabColumns, ' '));
        for (const std::string_view line : splitLines(diff)) diffLines_.push_back(printable(line));
    }
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ImGui::GetStyleColorVec4(ImGuiCol_FrameBg));
    if (ImGui::BeginChild("diff", {0, height}, true, ImGuiWindowFlags_HorizontalScrollbar)) {
        if (diffLines_.empty()) faint("The script is as it was at first.");
        ImGui::PushFont(codeFont());
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.25F)});
        forVisibleRows(diffLines_.size(), [&](size_t row) { text(diffLines_[row], diffLineColour(diffLines_[row])); });
        ImGui::PopStyleVar();
        ImGui::PopFont();
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
}

void ScriptPane::drawButtons(ScriptDocument& document, const std::function<void()>& editElsewhere) {
    Session& session = *editor_.session;
    if (ImGui::Checkbox("Diff", &showsDiff_)) code_.takeKeyboard();
    tip("Show how the script differs from the original (Ctrl+K)");
    ImGui::SameLine();
    if (button("Find and replace")) startFind(document);
    tip("In this script (Ctrl+F). Ctrl+J goes to a line");
    ImGui::SameLine();
    if (button("Open in my editor", document.whyReadOnly().empty())) editor_.attempt(editElsewhere);
    tip("Each time you save it there, it becomes a pending change here (Ctrl+D)");
    ImGui::SameLine();
    if (button("Drop the pending code", hasPendingCode(session, document.version()) && !document.hasUntakenText())) {
        session.dropCode(keysOf(document.version()));
        document.follow(session);
    }
    tip("Pending values stay. Undo brings the code back");
    if (document.version().copies.empty()) return;
    const std::vector<std::string> files = document.version().files();
    const std::string name = printable(document.version().script().name);
    if (const std::optional<size_t> left = document.bytesLeft()) {
        ImGui::SameLine();
        text(counted(*left, "byte") + " left", *left < kFewBytesLeft ? palette().pending : palette().shipped);
        tip("This script must keep its size. New code takes the room of spare blanks, and these are left");
    }
    ImGui::SameLine();
    text(name);
    ImGui::SameLine();
    faint(printable(files.size() == 1 ? "in " + files[0]
                                      : fmt::format("in {} files: {}", files.size(), listSome(files, 2))));
    tip(printable(fmt::format("An edit goes to {} in {}.", name, listSome(files, 40))));
}

void ScriptPane::drawOutcome(ScriptDocument& document, std::string_view words, ImVec4 colour) {
    using Kind = ScriptDocument::Refusal::Kind;
    const std::optional<ScriptDocument::Refusal> refusal = document.refusal();
    ImGui::AlignTextToFramePadding();
    if (refusal) {
        if (refusal->kind != Kind::Fault) {
            if (button(refusal->kind == Kind::NeedsForce ? "Take it all the same" : "Keep my text")) {
                document.insist(*editor_.session);
                code_.takeKeyboard();
            }
        } else if (button("Go to the line", refusal->line.has_value())) {
            showRefusal(document);
        }
        tip(refusal->kind == Kind::Fault ? "F8" : "");
        ImGui::SameLine();
        if (button("Drop my typing")) {
            document.dropUntakenText(*editor_.session);
            showCursor();
        }
        tip("Go back to the script as it is pending");
        ImGui::SameLine();
    } else {
        // The keys of this frame may have changed the text.
        findings_ = findingsIn(*editor_.session, document);
        drawFixButton(document);
    }
    wrapped(words, colour);
}

void ScriptPane::draw(ScriptDocument& document, const std::function<void()>& editElsewhere) {
    drawButtons(document, editElsewhere);
    if (!showsDiff_) find_.draw(document.buffer(), code_, document.whyReadOnly().empty());
    findings_ = findingsIn(*editor_.session, document);

    const TypingOutcome outcome =
        outcomeOf(*editor_.session, document, nearestFinding(document.buffer()), findings_.size());
    const float buttonsWidth = em(document.refusal() ? 20 : 5);
    const float width = std::max(em(8), ImGui::GetContentRegionAvail().x - buttonsWidth);
    const float outcomeHeight = ImGui::CalcTextSize(outcome.words.c_str(), nullptr, false, width).y +
                                ImGui::GetFrameHeightWithSpacing() - ImGui::GetTextLineHeight();
    const float height = std::max(em(4), ImGui::GetContentRegionAvail().y - outcomeHeight);
    if (showsDiff_) {
        drawDiff(document, height);
        takeKeys(document, false);
    } else {
        drawCode(document, height);
    }
    drawOutcome(document, outcome.words, outcome.colour);
}

}  // namespace lupatch::gui
