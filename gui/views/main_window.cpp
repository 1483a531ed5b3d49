#include "views/main_window.h"

#include "base/encoding.h"
#include "base/text.h"
#include "tables/cell_links.h"
#include "views/details.h"
#include "views/menu.h"
#include "views/views.h"
#include "widgets/controls.h"

namespace lupatch::gui {

MainWindow::MainWindow(Editor& editor)
    : editor_(editor), tables_(editor), scripts_(editor), mods_(editor), history_(editor), lower_(editor) {
    editor.typing.isInCell = [this] { return tables_.gridView().isTyping(); };
    editor.typing.hasUntakenCode = [this] { return scripts_.hasUntakenText(); };
    editor.typing.finish = [this] {
        if (!tables_.gridView().finishTyping()) return false;
        const bool isTaken = scripts_.finishTyping();
        if (!isTaken) view_ = View::Scripts;
        followGame();
        return isTaken;
    };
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
    if (!sameGame) view_ = View::Tables;
    tables_.load(sameGame);
    scripts_.load(sameGame);
    mods_.load();
    history_.load();
    lower_.load(sameGame);
}

bool MainWindow::checkDisk() {
    if (launcher_.watch()) return true;
    if (game_ && editor_.session->gamePointer() == game_ && scripts_.takeSavedFiles()) return true;
    editor_.noticeChangesOnDisk();
    return editor_.task.isRunning();
}

void MainWindow::show(View view) {
    if (view == view_) return;
    tables_.gridView().leaveTyping();
    // Code that is refused stays in its view, and Ship comes back to it.
    if (view_ == View::Scripts) scripts_.finishTyping();
    followGame();
    view_ = view;
}

void MainWindow::goToDestination() {
    const std::optional<Destination> destination = std::exchange(editor_.destination, std::nullopt);
    if (!destination || !game_) return;
    if (const auto* cell = std::get_if<ToCell>(&*destination)) {
        show(View::Tables);
        tables_.show(*cell);
    } else {
        show(View::Scripts);
        scripts_.show(std::get<ToCode>(*destination));
    }
}

void MainWindow::find() {
    if (view_ == View::Scripts && !ImGui::GetIO().KeyShift) return scripts_.startFind();
    show(View::Tables);
    tables_.gridView().leaveTyping();
    if (tables_.isSearching()) tables_.grid().select({}, {});
    focusesSearch_ = true;
}

void MainWindow::switchToOrFromCode() {
    if (view_ == View::Scripts) return show(View::Tables);
    show(View::Scripts);
    const std::optional<Cell> cell = tables_.current();
    if (const std::optional<ToCode> code = cell ? codeOf(*cell, editor_.session->edits()) : std::nullopt)
        scripts_.show(*code);
}

void MainWindow::goToText() {
    const std::optional<Cell> cell = tables_.current();
    const std::optional<Cell> words = cell ? textBehind(*game_, *cell) : std::nullopt;
    if (words) editor_.destination = ToCell{words->name()};
    editor_.status = words ? "" : "Neither this cell nor its row stands for any of the game's text.";
}

void MainWindow::editScriptElsewhere() {
    if (!editor_.finishTyping()) return;
    if (view_ != View::Scripts) switchToOrFromCode();
    scripts_.editElsewhere();
}

void MainWindow::drawView() {
    switch (view_) {
        case View::Tables: return tables_.draw();
        case View::Scripts: return scripts_.draw();
        case View::Mods: return mods_.draw();
        case View::History: return history_.draw();
    }
}

void MainWindow::drawSearchBox() {
    // Tab moves from cell to cell, and must not land here.
    ImGui::PushAllowKeyboardFocus(focusesSearch_);
    if (focusesSearch_) {
        ImGui::SetKeyboardFocusHere();
        // A new field selects its text, even where the old one had the focus.
        ++searchGeneration_;
    }
    focusesSearch_ = false;
    ImGui::SetNextItemWidth(std::min(em(24), ImGui::GetWindowWidth() / 4));
    ImGui::PushID(searchGeneration_);
    const bool entered =
        ImGui::InputTextWithHint("##search", "Search names, text and code (Ctrl+F)", &search_,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopID();
    ImGui::PopAllowKeyboardFocus();
    if (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) {
        show(View::Tables);
        tables_.search(search_);
        tables_.gridView().ignoreKeys();
        if (pressed(ImGuiKey_DownArrow)) tables_.grid().move(1, 0);
        if (pressed(ImGuiKey_UpArrow)) tables_.grid().move(-1, 0);
    } else if (!tables_.isSearching()) {
        search_.clear();
    }
    if (entered) tables_.editMatch();
}

void MainWindow::drawToolbar() {
    Session& session = *editor_.session;
    constexpr std::array<const char*, 4> kViewLabels = {"Tables", "Scripts", "Mods", "History"};
    for (size_t i = 0; i < kViewLabels.size(); ++i) {
        const auto view = static_cast<View>(i);
        ImGui::PushStyleColor(ImGuiCol_Button,
                              ImGui::GetStyleColorVec4(view == view_ ? ImGuiCol_TabActive : ImGuiCol_Tab));
        if (button(kViewLabels[i])) show(view);
        ImGui::PopStyleColor();
        ImGui::SameLine(0, em(view == View::History ? 1 : 0.15F));
    }
    drawSearchBox();
    ImGui::SameLine();
    if (button("Undo", session.canUndo())) session.undo();
    ImGui::SameLine();
    if (button("Redo", session.canRedo())) session.redo();
    drawShipButtons();
}

void MainWindow::drawShipButtons() {
    const size_t pending = editor_.session->pendingCount();
    const bool hasSomething = pending != 0 || editor_.isTyping() || scripts_.hasUntakenText();
    const std::string ship = pending == 0 ? "Ship..." : "Ship " + counted(pending, "edit") + "...";
    const std::string play = hasSomething ? "Ship and play" : "Play";
    const ImGuiStyle& style = ImGui::GetStyle();
    const float width = ImGui::CalcTextSize((ship + play).c_str()).x + 4 * style.FramePadding.x + style.ItemSpacing.x;
    ImGui::SameLine(std::max(ImGui::GetItemRectMax().x + em(1), ImGui::GetContentRegionMax().x - width));
    if (button((play + "###play").c_str())) editor_.attempt([this] { launcher_.shipAndPlay(); });
    tip("Start the game, after shipping any pending edits (Ctrl+P)");
    ImGui::SameLine();
    if (mainButton((ship + "###ship").c_str(), hasSomething)) editor_.attempt([this] { launcher_.ship(); });
    tip("Write the pending edits into the game (Ctrl+S)");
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
    if (const std::optional<fs::path> image = std::exchange(editor_.openedImage, std::nullopt))
        editor_.attempt([&] { offerToExtract(editor_, *image); });
    followGame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin("lupatch", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::BeginDisabled(editor_.task.isRunning());
    drawMenu(editor_, *this);
    const float statusHeight = ImGui::GetFrameHeightWithSpacing();
    if (game_) {
        // Any of these steps can change the pending code, and with it the game that the next one must use.
        followGame();
        goToDestination();
        drawToolbar();
        followGame();
        const float height = ImGui::GetContentRegionAvail().y - statusHeight;
        const bool showsScores = view_ == View::Tables || view_ == View::Scripts;
        pane("upper", {0, showsScores ? height - lower_.heightWithin(height) : height}, false, [&] { drawView(); });
        followGame();
        if (showsScores) lower_.draw(height, statusHeight);
    } else {
        pane("start", {0, -statusHeight}, false, [&] { drawWelcome(editor_); });
    }
    ImGui::EndDisabled();
    drawStatus();
    if (!editor_.task.isRunning()) editor_.dialogs.draw();
    ImGui::End();
}

}  // namespace lupatch::gui
