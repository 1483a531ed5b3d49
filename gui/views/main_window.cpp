#include "views/main_window.h"

#include "base/encoding.h"
#include "base/text.h"
#include "state/project.h"
#include "tables/cell_links.h"
#include "views/details.h"
#include "views/menu.h"
#include "views/views.h"
#include "widgets/controls.h"

namespace lupatch::gui {

MainWindow::MainWindow(Editor& editor)
    : editor_(editor), tables_(editor), scripts_(editor), mods_(editor), history_(editor), lower_(editor) {
    editor.typing.isInCell = [this] { return tables_.gridView().isTyping(); };
    editor.typing.unfinishedCode = [this] { return scripts_.unfinishedTexts(); };
    editor.typing.dropUnfinishedCode = [this] { scripts_.dropUntakenTexts(); };
    editor.typing.finish = [this] {
        if (!tables_.gridView().finishTyping() || !project_.finishTyping()) return false;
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
        const bool isPicture = extension == ".png" || extension == ".dds";
        const bool isSheet = extension == ".csv" || extension == ".tsv";
        const bool isSource =
            pathExists(files[0] / "mod.toml") || lowerCase(pathText(files[0].filename())) == "mod.toml";
        const bool isMod = extension == ".lumod" || extension == ".srpatch" || isSource ||
                           (extension == ".zip" && view_ == View::Mods);
        if (!isMod && !isSheet && !isPicture) return editor_.open(files[0]);
        if (!editor_.session) fail("Open a game first, then drop the file again.");
        if (isSource && view_ == View::Project) return openProject(editor_, files[0]);
        if (isMod) return openApplyMods(editor_, files);
        if (isSheet) return importSheet(editor_, files[0]);
        const bool isOnGallery = view_ == View::Textures;
        show(View::Textures);
        textures_.takeDropped(files, isOnGallery);
    });
}

void MainWindow::followGame() {
    if (!editor_.session || editor_.session->gamePointer() == game_) return;
    const bool sameGame = game_ && game_->scope().path() == editor_.session->game().scope().path();
    game_ = editor_.session->gamePointer();
    // The other views catch up when they are shown, so that typing code does not wait for them.
    scripts_.load(sameGame);
    history_.load();
    if (sameGame) return;
    view_ = View::Tables;
    tables_.startOver();
    textures_.startOver();
    lower_.startOver();
}

bool MainWindow::checkDisk() {
    if (launcher_.watch()) return true;
    const bool isReady = game_ && editor_.session->gamePointer() == game_ && !editor_.task.isRunning() &&
                         !editor_.dialogs.isOpen() && !editor_.isTyping();
    if (isReady && (scripts_.takeSavedFiles() || textures_.takeSavedFiles())) return true;
    if (isReady && view_ == View::Project && project_.checkDisk()) return true;
    editor_.noticeChangesOnDisk();
    return editor_.task.isRunning();
}

void MainWindow::show(View view) {
    if (view == view_) return;
    tables_.gridView().leaveTyping();
    // Code that is refused stays in its view, and Ship comes back to it.
    if (view_ == View::Scripts) scripts_.finishTyping();
    if (view_ == View::Project) project_.finishTyping();
    followGame();
    view_ = view;
    if (view == View::Tables) tables_.follow();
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
    if (view_ == View::Scripts) return ImGui::GetIO().KeyShift ? scripts_.startSearch() : scripts_.startFind();
    if (view_ == View::Textures) return textures_.focusFilter();
    show(View::Tables);
    tables_.gridView().leaveTyping();
    if (tables_.isSearching()) tables_.grid().select({}, {});
    focusesSearch_ = true;
}

void MainWindow::switchToOrFromCode() {
    if (view_ == View::Scripts) return show(View::Tables);
    show(View::Scripts);
    tables_.follow();
    const std::optional<Cell> cell = tables_.current();
    if (const std::optional<ToCode> code = cell ? codeOf(*cell, editor_.session->edits()) : std::nullopt)
        scripts_.show(*code);
}

void MainWindow::goToText() {
    const std::optional<Cell> cell = tables_.current();
    const std::optional<Cell> words = cell ? textBehind(*game_, *cell) : std::nullopt;
    if (!words) return editor_.note("Neither this cell nor its row stands for any of the game's text.");
    editor_.destination = ToCell{words->name()};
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
        case View::Textures: return textures_.draw();
        case View::Project: return project_.draw();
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
    ImGui::SetNextItemWidth(std::clamp(ImGui::GetContentRegionAvail().x - em(26), em(4), em(24)));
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
    constexpr std::array<const char*, 6> kViewLabels = {"Tables", "Scripts", "Mods", "History", "Textures", "My mod"};
    for (size_t i = 0; i < kViewLabels.size(); ++i) {
        if (tabButton(kViewLabels[i], static_cast<View>(i) == view_)) show(static_cast<View>(i));
        tip(fmt::format("Ctrl+{}", i + 1));
        ImGui::SameLine(0, em(i + 1 == kViewLabels.size() ? 1 : 0.15F));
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

/// Quick work passes without a flicker.
bool MainWindow::hasBeenBusyForLong() const {
    constexpr double kSecondsUnnoticed = 0.25;
    return editor_.task.isRunning() && ImGui::GetTime() - busySince_ > kSecondsUnnoticed;
}

void MainWindow::drawGame(float statusHeight) {
    // Any of these steps can change the pending code, and with it the game that the next one must use.
    followGame();
    goToDestination();
    drawToolbar();
    followGame();
    const bool hasLowerPane = view_ == View::Tables || view_ == View::Scripts;
    const bool isSearch = view_ == View::Tables && tables_.isSearching() && !editor_.isTyping();
    if (!isSearch) lower_.follow(view_ == View::Tables && tables_.grid().page().hasScores());
    if (hasLowerPane && std::exchange(editor_.wantsFindingsShown, false)) lower_.showFindings();
    const float height = ImGui::GetContentRegionAvail().y - statusHeight;
    pane("upper", {0, hasLowerPane ? height - lower_.heightWithin(height) : height}, false, [&] { drawView(); });
    followGame();
    if (hasLowerPane) lower_.draw(height, statusHeight);
}

void MainWindow::drawStatus() {
    ImGui::AlignTextToFramePadding();
    if (editor_.task.isRunning() && pressed(ImGuiKey_Escape)) editor_.task.cancel();
    if (hasBeenBusyForLong()) {
        const Task::Progress progress = editor_.task.progress();
        text(progress.title);
        ImGui::SameLine();
        ImGui::ProgressBar(progress.fraction, {em(14), 0}, "");
        ImGui::SameLine();
        if (progress.canCancel && button("Cancel")) editor_.task.cancel();
        ImGui::SameLine();
        return faint(printable(progress.stage));
    }
    if (game_ && !game_->problems().empty()) {
        text(counted(game_->problems().size(), "file") + " cannot be read: see Findings.", palette().error);
        ImGui::SameLine();
    }
    if (const Status& status = editor_.status(); !status.text.empty()) {
        const std::array colours = {palette().shipped, palette().pending, palette().error};
        text(printable(status.text), colours.at(static_cast<size_t>(status.tone)));
        tip(status.text);
    } else {
        faint(game_ ? printable(pathText(game_->scope().path())) + ", " + counted(game_->files().size(), "file") : "");
    }
}

void MainWindow::draw() {
    editor_.update();
    if (const std::optional<fs::path> image = std::exchange(editor_.openedImage, std::nullopt))
        editor_.attempt([&] { offerToExtract(editor_, *image); });
    followGame();
    editor_.keepDraft();
    if (game_ && view_ == View::Tables) tables_.follow();
    if (!editor_.task.isRunning()) busySince_ = ImGui::GetTime();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin("lupatch", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PushStyleVar(ImGuiStyleVar_DisabledAlpha, hasBeenBusyForLong() ? ImGui::GetStyle().DisabledAlpha : 1);
    ImGui::BeginDisabled(editor_.task.isRunning());
    ImGui::PopStyleVar();
    drawMenu(editor_, *this);
    const float statusHeight = ImGui::GetFrameHeightWithSpacing();
    if (game_) {
        drawGame(statusHeight);
    } else {
        pane("start", {0, -statusHeight}, false, [&] { drawWelcome(editor_); });
    }
    ImGui::EndDisabled();
    drawStatus();
    if (!editor_.task.isRunning()) editor_.dialogs.draw();
    ImGui::End();
}

}  // namespace lupatch::gui
