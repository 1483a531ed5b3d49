#include "views/script_search.h"

#include <imgui_stdlib.h>

#include "base/encoding.h"
#include "base/text.h"
#include "widgets/controls.h"
#include "widgets/frame_timer.h"

namespace lupatch::gui {

void ScriptSearch::start(std::string_view words) {
    if (!words.empty() && words.find_first_of("\r\n") == std::string_view::npos) words_ = words;
    takesKeyboard_ = true;
}

std::optional<ScriptSearch::Choice> ScriptSearch::draw(const GamePointer& game) {
    constexpr double kSecondsBetweenLooks = 0.05;
    if (std::exchange(takesKeyboard_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered =
        ImGui::InputTextWithHint("##words", "Three letters or more", &words_,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    const bool hasKeyboard = ImGui::IsItemActive();
    search_.follow(game, words_);
    const std::vector<const CodeSearch::Line*>& lines = search_.lines();
    if (search_.isRunning()) {
        requestFrameIn(kSecondsBetweenLooks);
        // Enter waits for what is found.
        entersWhenFound_ = entersWhenFound_ || entered;
        faint("Searching...");
        return std::nullopt;
    }
    search_.problem().empty() ? faint(counted(lines.size(), "line")) : wrapped(search_.problem(), palette().error);
    const bool enters = std::exchange(entersWhenFound_, false) || entered;
    if (lines.empty()) return std::nullopt;

    std::optional<Choice> choice;
    cursor_.limitTo(lines.size());
    if ((hasKeyboard && cursor_.takeKeys(lines.size())) || enters) choice = Choice{lines[cursor_.row()]->place, enters};
    const float rowHeight = 2 * ImGui::GetTextLineHeightWithSpacing();
    const auto drawLine = [&](size_t row) {
        const CodeSearch::Line& line = *lines[row];
        if (selectable(fmt::format("{}:{}", printable(line.script), line.place.line), row == cursor_.row(), 0,
                       palette().accent)) {
            cursor_.moveTo(row);
            choice = Choice{line.place};
        }
        // The part that matches is to be in view.
        const size_t match = lowerCase(line.text).find(lowerCase(trim(words_)));
        const size_t start = match == std::string::npos || match < 12 ? 0 : characterStart(line.text, match - 8);
        faint((start == 0 ? "" : "…") + printable(std::string_view(line.text).substr(start)));
        tip(printable(line.text));
    };
    pane("lines", {}, true, [&] {
        cursor_.scrollIntoView(rowHeight);
        forVisibleRows(lines.size(), drawLine, rowHeight);
    });
    return choice;
}

}  // namespace lupatch::gui
