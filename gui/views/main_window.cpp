#include "views/main_window.h"

#include "base/encoding.h"
#include "base/text.h"
#include "game/cell_lookup.h"
#include "views/grids.h"
#include "views/menu.h"
#include "views/views.h"
#include "widgets/controls.h"

namespace lupatch::gui {

MainWindow::MainWindow(Editor& editor)
    : editor_(editor), lower_(editor), history_(editor), mods_(editor), scripts_(editor), tables_(editor) {
    editor.finishTypingInViews = [this] { return tables_.finishTyping(); };
}

void MainWindow::takeDropped(const std::vector<std::string>& paths) {
    if (editor_.task.isRunning() || editor_.dialogs.isOpen()) return;
    std::vector<fs::path> files(paths.size());
    std::ranges::transform(paths, files.begin(), toPath);
    const std::string extension = lowerCase(pathText(files[0].extension()));
    editor_.attempt([&] {
        const bool isMod = extension == ".lumod" || extension == ".srpatch" || pathExists(files[0] / "mod.toml");
        if (!isMod && extension != ".csv" && extension != ".tsv") return editor_.open(files[0]);
        if (!editor_.session) fail("Open a game first, then drop the file again.");
        if (isMod) return openApplyMods(editor_, files);
        importSheet(editor_, files[0]);
    });
}

void MainWindow::followGame() {
    if (!editor_.session || editor_.session->gamePointer() == game_) return;
    const bool sameGame = game_ && game_->scope().path() == editor_.session->game().scope().path();
    game_ = editor_.session->gamePointer();
    rules_.emplace(*game_);
    lower_.load(sameGame);
    history_.load();
    mods_.load();
    scripts_.load(sameGame);
    tables_.load(sameGame);
}

bool MainWindow::checkDisk() {
    if (game_ && editor_.session->gamePointer() == game_ && scripts_.takeSavedFiles()) return true;
    editor_.noticeChangesOnDisk();
    return editor_.task.isRunning();
}

void MainWindow::show(View view) {
    if (view == view_ || !tables_.finishTyping()) return;
    if (view == View::Scripts && editor_.list.current()) scripts_.follow(*editor_.list.current());
    view_ = view;
}

/// A cell's full name goes before any value that only resembles it.
void MainWindow::editFirstMatch() {
    const std::string search = lowerCase(trim(editor_.list.query.search));
    const std::optional<Cell> cell =
        game_->find(search) && !search.starts_with("text.") ? std::nullopt : findCell(*game_, search);
    if (cell) {
        show(View::Tables);
        tables_.edit(*cell);
    } else if (!editor_.list.rows().empty()) {
        editor_.list.move(-INT_MAX);
        editor_.cell.begin(*editor_.session, *editor_.list.current());
    }
}

void MainWindow::drawView() {
    switch (view_) {
        case View::Values: return drawValues();
        case View::Tables: return tables_.draw();
        case View::Scripts: return scripts_.draw();
        case View::Mods: return mods_.draw();
        case View::History: return history_.draw();
    }
}

void MainWindow::drawToolbar() {
    Session& session = *editor_.session;
    for (const auto& [view, label] : {std::pair(View::Values, "Values"),
                                      {View::Tables, "Tables"},
                                      {View::Scripts, "Scripts"},
                                      {View::Mods, "Mods"},
                                      {View::History, "History"}}) {
        ImGui::PushStyleColor(ImGuiCol_Button,
                              ImGui::GetStyleColorVec4(view == view_ ? ImGuiCol_TabActive : ImGuiCol_Tab));
        if (button(label)) show(view);
        ImGui::PopStyleColor();
        ImGui::SameLine(0, em(view == View::History ? 1 : 0.15F));
    }
    if (std::exchange(requests_.search, false)) {
        ImGui::SetKeyboardFocusHere();
        ++searchGeneration_;  // a new field selects its text, even where the old one had the focus
    }
    ImGui::SetNextItemWidth(std::min(em(24), ImGui::GetWindowWidth() / 3.5F));
    ImGui::PushID(searchGeneration_);
    const bool entered =
        ImGui::InputTextWithHint("##search", "Search every value (Ctrl+F)", &editor_.list.query.search,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemActive()) show(View::Values);
    ImGui::PopID();
    editor_.list.refresh(session);
    if (entered) editFirstMatch();
    ImGui::SameLine();
    if (button("Undo", session.canUndo())) session.undo();
    ImGui::SameLine();
    if (button("Redo", session.canRedo())) session.redo();
    ImGui::SameLine();
    if (button("Mass edit...", editor_.list.selectedCount() != 0)) openMassEdit(editor_);

    const std::string label =
        session.pendingCount() == 0 ? "Ship..." : "Ship " + counted(session.pendingCount(), "edit") + "...";
    ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(label.c_str()).x -
                    2 * ImGui::GetStyle().FramePadding.x);
    if (mainButton((label + "###ship").c_str(), session.pendingCount() != 0 || editor_.cell.value()))
        openShipDialog(editor_);
    tip("Write the pending edits into the game (Ctrl+S)");
}

void MainWindow::takeListKeys() {
    if (editor_.dialogs.isOpen() || editor_.cell.value() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
    if (pressed(ImGuiKey_DownArrow)) editor_.list.move(1);
    if (pressed(ImGuiKey_UpArrow)) editor_.list.move(-1);
    if (pressed(ImGuiKey_PageDown)) editor_.list.move(10);
    if (pressed(ImGuiKey_PageUp)) editor_.list.move(-10);
    if (pressed(ImGuiKey_Enter) && !ImGui::GetIO().WantTextInput && editor_.list.current()) {
        editor_.list.move(0);
        editor_.cell.begin(*editor_.session, *editor_.list.current());
    }
}

void MainWindow::drawValues() {
    const float width = ImGui::GetContentRegionAvail().x;
    takeListKeys();
    pane("groups", {std::min(em(12.5F), width * 0.18F), 0}, true, [&] { drawGroupTree(editor_); });
    editor_.list.refresh(*editor_.session);
    ImGui::SameLine();
    pane("table", {-std::max(std::min(em(19), width * 0.28F), width * 0.22F), 0}, false, [&] {
        if (!drawGrid(editor_, *rules_)) drawValueTable(editor_);
    });
    ImGui::SameLine();
    pane("details", {}, true, [&] { drawDetails(editor_, source_); });
}

void MainWindow::drawStatus() {
    ImGui::AlignTextToFramePadding();
    if (editor_.task.isRunning()) {
        const Task::Progress progress = editor_.task.progress();
        text(progress.title);
        ImGui::SameLine();
        ImGui::ProgressBar(progress.fraction, {em(14), 0}, "");
        ImGui::SameLine();
        if (progress.canCancel && (button("Cancel") || pressed(ImGuiKey_Escape))) editor_.task.cancel();
        ImGui::SameLine();
        return faint(printable(progress.stage));
    }
    if (game_ && !game_->problems().empty()) {
        text(counted(game_->problems().size(), "file") + " cannot be read: see Findings.", palette().error);
        ImGui::SameLine();
    }
    if (!editor_.status.empty()) {
        text(printable(editor_.status), palette().shipped);
        tip(editor_.status);
    } else {
        faint(game_ ? printable(pathText(game_->scope().path())) + ", " + counted(game_->files().size(), "file") : "");
    }
}

void MainWindow::draw() {
    editor_.update();
    followGame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin("lupatch", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::BeginDisabled(editor_.task.isRunning());
    drawMenu(editor_, requests_);
    if (std::exchange(requests_.otherView, false)) show(view_ == View::Scripts ? View::Values : View::Scripts);
    if (requests_.view) show(static_cast<View>(*requests_.view));
    requests_.view.reset();
    if (std::exchange(requests_.tables, false)) show(View::Tables);
    if (std::exchange(requests_.editScript, false) && editor_.finishTyping()) {
        show(View::Scripts);
        editor_.attempt([this] { scripts_.editElsewhere(); });
    }
    const float statusHeight = ImGui::GetFrameHeightWithSpacing();
    if (game_) {
        drawToolbar();
        const float height = ImGui::GetContentRegionAvail().y - statusHeight;
        const bool showsScores = view_ != View::Mods && view_ != View::History;
        pane("upper", {0, showsScores ? height - lower_.heightWithin(height) : height}, false, [&] { drawView(); });
        if (showsScores) lower_.draw(height, statusHeight);
        editor_.cell.endFrame(*editor_.session);
    } else {
        pane("start", {0, -statusHeight}, false, [&] { drawWelcome(editor_); });
    }
    ImGui::EndDisabled();
    drawStatus();
    if (!editor_.task.isRunning()) editor_.dialogs.draw();
    ImGui::End();
}

}  // namespace lupatch::gui
