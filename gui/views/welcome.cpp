#include "base/encoding.h"
#include "views/views.h"
#include "widgets/access_keys.h"
#include "widgets/controls.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {

void askForGame(Editor& editor) {
    pickPath(editor.dialogs, {"Open a game", PathRequest::Want::Folder},
             [&editor](const fs::path& path) { editor.open(path); });
}

void drawWelcome(Editor& editor) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float width = std::min(em(38), room.x);
    ImGui::SetCursorPos({(room.x - width) / 2, room.y / 4});
    ImGui::BeginChild("welcome", {width, 0});
    heading("Change how Naughty Bear keeps score");
    ImGui::Spacing();
    wrapped(
        "Open the game's folder or its disc image, or drop it on this window. Nothing is written until you ship, and "
        "every "
        "ship can be taken back.");
    ImGui::Spacing();
    if (mainButton("Open a game...")) askForGame(editor);
    ImGui::SameLine();
    if (button("Open a disc image or package...")) askForImage(editor);
    ImGui::Dummy({0, em(1)});
    faint("No game at hand? The samples are made up, and have a little of everything.");
    if (keyButton("Try &Naughty Bear")) editor.openSample(false);
    ImGui::SameLine();
    if (keyButton("Try &Panic in Paradise")) editor.openSample(true);
    ImGui::SameLine();
    if (keyButton("Read the &guide")) openGuide(editor);
    ImGui::Dummy({0, em(1)});
    if (!editor.settings.recentGames.empty()) faint("Recent");
    for (const std::string& path : editor.settings.recentGames) {
        if (selectable(printable(path), false, 0, palette().accent)) editor.open(toPath(path));
    }
    ImGui::EndChild();
}

}  // namespace lupatch::gui
