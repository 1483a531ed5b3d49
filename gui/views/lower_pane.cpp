#include "views/lower_pane.h"

#include "views/ladder_plot.h"
#include "views/views.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

template <class Draw>
void tab(const std::string& label, Draw&& draw) {
    if (!ImGui::BeginTabItem(label.c_str())) return;
    pane("content", {}, false, draw);
    ImGui::EndTabItem();
}

}  // namespace

void LowerPane::load(bool sameGame) {
    play_.load(rules_.emplace(editor_.session->game()), sameGame);
    profile_.load(sameGame);
}

float LowerPane::heightWithin(float sharedHeight) const {
    return sharedHeight * static_cast<float>(editor_.settings.lowerPanePercent) / 100;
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

void LowerPane::drawTabs() {
    const Session& session = *editor_.session;
    if (!ImGui::BeginTabBar("lower")) return;
    if (session.game().isKano()) {
        tab("Profile", [&] { profile_.draw(); });
    } else {
        tab("Play", [&] { play_.draw(*rules_); });
        tab("Ladder", [&] { drawLadderPlot(session, *rules_); });
    }
    const size_t findings = session.findings().size() + session.game().problems().size();
    tab(findings == 0 ? "Findings###findings" : fmt::format("Findings ({})###findings", findings),
        [&] { drawFindings(editor_); });
    ImGui::EndTabBar();
}

void LowerPane::draw(float sharedHeight, float heightBelow) {
    drawSplitter(sharedHeight);
    pane("lower", {0, -heightBelow}, false, [&] { drawTabs(); });
}

}  // namespace lupatch::gui
