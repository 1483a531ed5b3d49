#include "views/lower_pane.h"

#include "views/ladder_plot.h"
#include "views/views.h"
#include "widgets/access_keys.h"
#include "widgets/controls.h"

namespace lupatch::gui {

void LowerPane::load(bool sameGame) {
    state_.load(editor_.session->gamePointer(), sameGame);
    profile_.load(sameGame);
    if (sameGame) return;
    const bool hasScores = state_.game()->isKano() || state_.hasAwards();
    tab_ = hasScores ? tabs().front().first : Tab::Findings;
    isFolded_ = !hasScores || editor_.settings.lowerPaneFolded;
}

float LowerPane::heightWithin(float sharedHeight) const {
    if (isFolded_) return ImGui::GetFrameHeightWithSpacing();
    return sharedHeight * static_cast<float>(editor_.settings.lowerPanePercent) / 100;
}

std::vector<std::pair<LowerPane::Tab, std::string>> LowerPane::tabs() const {
    const size_t count = editor_.session->findings().size() + state_.game()->problems().size();
    const std::pair findings(Tab::Findings, count == 0 ? "Findings" : fmt::format("Findings ({})", count));
    if (state_.game()->isKano()) return {{Tab::Profile, "Profile"}, findings};
    return {{Tab::Play, "Play"}, {Tab::Campaign, "Campaign"}, {Tab::Ladder, "Ladder"}, findings};
}

void LowerPane::fold(bool folded) {
    if (folded == isFolded_) return;
    isFolded_ = editor_.settings.lowerPaneFolded = folded;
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
        const bool isShown = tab == tab_ && !isFolded_;
        ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(isShown ? ImGuiCol_TabActive : ImGuiCol_Tab));
        if (button(fmt::format("{}###{}", label, key).c_str()) || pressedWithAlt(key)) {
            tab_ = tab;
            fold(false);
        }
        ImGui::PopStyleColor();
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
    // The view above may have changed the pending code in this very frame.
    if (state_.game() != editor_.session->gamePointer()) load(true);
    const bool wasFolded = isFolded_;
    if (!wasFolded) drawSplitter(sharedHeight);
    drawTabBar();
    if (wasFolded) return;
    ImGui::PushID(static_cast<int>(tab_));
    pane("lower", {0, -heightBelow}, false, [&] { drawTab(); });
    ImGui::PopID();
}

}  // namespace lupatch::gui
