#include "views/lower_pane.h"

#include "views/ladder_plot.h"
#include "views/views.h"
#include "widgets/access_keys.h"
#include "widgets/controls.h"

namespace lupatch::gui {

void LowerPane::startOver() {
    state_.load(editor_.session->gamePointer(), false);
    profile_.load(false);
    tab_ = state_.game()->isKano() || state_.hasAwards() ? tabs().front().first : Tab::Findings;
    isBesideScores_ = false;
    isFolded_ = true;
}

void LowerPane::follow(bool isBesideScores) {
    if (std::exchange(isBesideScores_, isBesideScores) != isBesideScores)
        isFolded_ = !isBesideScores || editor_.settings.lowerPaneFolded;
}

void LowerPane::showFindings() {
    tab_ = Tab::Findings;
    isFolded_ = false;
}

float LowerPane::heightWithin(float sharedHeight) const {
    if (isFolded_) return ImGui::GetFrameHeightWithSpacing();
    return sharedHeight * static_cast<float>(editor_.settings.lowerPanePercent) / 100;
}

std::vector<std::pair<LowerPane::Tab, std::string>> LowerPane::tabs() const {
    const size_t count = editor_.session->findings().size() + editor_.session->game().problems().size();
    const std::pair findings(Tab::Findings, count == 0 ? "Findings" : fmt::format("Findings ({})", count));
    if (state_.game()->isKano()) return {{Tab::Profile, "Profile"}, findings};
    return {{Tab::Play, "Score"}, {Tab::Campaign, "Campaign"}, {Tab::Ladder, "Ladder"}, findings};
}

void LowerPane::fold(bool folded) {
    if (std::exchange(isFolded_, folded) == folded || !isBesideScores_) return;
    editor_.settings.lowerPaneFolded = folded;
    editor_.saveSettings();
}

void LowerPane::drawSplitter(float fullHeight) {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
    ImGui::InvisibleButton("splitter", {-1, em(0.5F)});
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
    if (ImGui::IsItemActive()) {
        const float below = ImGui::GetWindowHeight() - ImGui::GetFrameHeightWithSpacing() - ImGui::GetMousePos().y;
        editor_.settings.lowerPanePercent = std::clamp(static_cast<int>(100 * below / fullHeight), 10, 80);
    }
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
}

void LowerPane::drawTabBar() {
    char key = '1';
    for (const auto& [tab, label] : tabs()) {
        if (tabButton(fmt::format("{}###{}", label, key).c_str(), tab == tab_ && !isFolded_) || pressedWithAlt(key)) {
            tab_ = tab;
            fold(false);
        }
        tip(fmt::format("Alt+{}", key++));
        ImGui::SameLine(0, em(0.15F));
    }
    const char* const label = isFolded_ ? "▴ Unfold" : "▾ Fold";
    ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(label).x -
                    2 * ImGui::GetStyle().FramePadding.x);
    if (button(label) || pressedWithAlt('0')) fold(!isFolded_);
    tip("Alt+0");
}

void LowerPane::drawTab() {
    switch (tab_) {
        case Tab::Play: return play_.draw();
        case Tab::Campaign: return campaign_.draw();
        case Tab::Ladder: return drawLadder(*editor_.session, state_);
        case Tab::Profile: return profile_.draw();
        case Tab::Findings: return drawFindings(editor_);
    }
}

void LowerPane::draw(float sharedHeight, float heightBelow) {
    const bool wasFolded = isFolded_;
    if (!wasFolded) drawSplitter(sharedHeight);
    drawTabBar();
    if (wasFolded) return;
    if (tab_ != Tab::Findings && state_.game() != editor_.session->gamePointer()) {
        state_.load(editor_.session->gamePointer(), true);
        profile_.load(true);
    }
    ImGui::PushID(static_cast<int>(tab_));
    pane("lower", {0, -heightBelow}, false, [&] { drawTab(); });
    ImGui::PopID();
}

}  // namespace lupatch::gui
