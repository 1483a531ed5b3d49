#include "bench.h"
#include "game/load.h"
#include "views/scripts_view.h"
#include "widgets/controls.h"

namespace lupatch::bench {
namespace {

struct CodeFrames {
    double resting = 0;
    double typing = 0;
};

/// Only the scripts view is drawn, so that the rest of the window does not hide what the length costs.
CodeFrames codeFrameSeconds(const fs::path& folder, size_t lines) {
    std::string source;
    for (size_t line = 0; line < lines; ++line)
        source += fmt::format("if ready then award(\"event\", {}.5) end -- a remark\n", 100 + line % 900);
    writeScratchFile(folder / "script.lua", asBytes(source));
    gui::Editor editor([] {});
    std::vector<std::string> notes;
    editor.adopt(Session(std::make_shared<const Workspace>(Scope::of(folder), Catalog::builtIn()), {}, notes));
    gui::ScriptsView view(editor);
    view.show({.script = keysOf(scriptVersions(editor.session.value().game())[0])[0], .line = lines / 2});
    const auto frame = [&] {
        ImGui::NewFrame();
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
        ImGui::Begin("code", nullptr, ImGuiWindowFlags_NoDecoration);
        view.draw();
        ImGui::End();
        ImGui::Render();
    };
    CodeFrames frames;
    frames.resting = typical(501, [&] { return secondsOf(frame); });
    frames.typing = typical(61, [&] {
        ImGui::GetIO().AddInputCharacter('x');
        return secondsOf(frame);
    });
    if (!view.hasUntakenText()) fail("the typing did not reach the code");
    return frames;
}

}  // namespace

void benchEditorCode(const fs::path& scratch) {
    ImGui::CreateContext();
    gui::applyLook({});
    ImGui::GetIO().Fonts->Build();
    ImGui::GetIO().DisplaySize = {1280, 720};
    const CodeFrames few = codeFrameSeconds(scratch / "short-script", 100);
    const CodeFrames many = codeFrameSeconds(scratch / "long-script", 20'000);
    ImGui::DestroyContext();
    report("A frame of the code editor, 20,000 lines against 100", "at most 2×",
           fmt::format("{:.2f}×", many.resting / few.resting));
    report("The same with a letter typed in each frame", "at most 2×",
           fmt::format("{:.2f}×", many.typing / few.typing));
}

}  // namespace lupatch::bench
