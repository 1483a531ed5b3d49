#include <thread>
#include "bench.h"
#include "game/load.h"
#include "views/scripts_view.h"
#include "widgets/controls.h"

namespace lupatch::bench {
namespace {

/// Only the scripts view is drawn, so that the rest of the window does not hide what the length costs.
class OpenScript {
public:
    OpenScript(const fs::path& folder, size_t lines) {
        std::string source;
        for (size_t line = 0; line < lines; ++line)
            source += fmt::format("if ready then award(\"event\", {}.5) end -- a remark\n", 100 + line % 900);
        writeScratchFile(folder / "script.lua", asBytes(source));
        std::vector<std::string> notes;
        editor_.adopt(Session(std::make_shared<const Workspace>(Scope::of(folder), Catalog::builtIn()), {}, notes));
        view_.show({.script = keysOf(scriptVersions(editor_.session.value().game())[0])[0], .line = lines / 2});
        ImGui::SetCurrentContext(context_.get());
        gui::applyLook({});
        ImGui::GetIO().Fonts->Build();
        ImGui::GetIO().DisplaySize = {1280, 720};
    }

    double frameSeconds(bool isTyping) {
        ImGui::SetCurrentContext(context_.get());
        if (isTyping) ImGui::GetIO().AddInputCharacter('x');
        const double seconds = secondsOf([&] {
            ImGui::NewFrame();
            ImGui::SetNextWindowPos({0, 0});
            ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
            ImGui::Begin("code", nullptr, ImGuiWindowFlags_NoDecoration);
            view_.draw();
            ImGui::End();
            ImGui::Render();
        });
        if (isTyping && !view_.hasUntakenText()) fail("the typing did not reach the code");
        return seconds;
    }

    /// Each frame from the end of some typing until that is pending, at the pace of a screen.
    std::vector<double> framesUntilTaken() {
        ImGui::SetCurrentContext(context_.get());
        for (const char letter : std::string_view(" y = 1 ")) ImGui::GetIO().AddInputCharacter(letter);
        const uint64_t before = editor_.session.value().revision();
        std::vector<double> frames;
        while (editor_.session.value().revision() == before) {
            frames.push_back(frameSeconds(false));
            std::this_thread::sleep_for(std::chrono::milliseconds(16));
            if (frames.size() > 10'000) fail("the typed code did not become pending");
        }
        frames.push_back(frameSeconds(false));
        return frames;
    }

    double pacedIdleSeconds() {
        return typical(31, [this] {
            std::this_thread::sleep_for(std::chrono::milliseconds(16));
            return frameSeconds(false);
        });
    }

private:
    std::unique_ptr<ImGuiContext, decltype(&ImGui::DestroyContext)> context_{ImGui::CreateContext(),
                                                                             ImGui::DestroyContext};
    gui::Editor editor_{[] {}};
    gui::ScriptsView view_{editor_};
};

}  // namespace

void benchEditorCode(const fs::path& scratch) {
    OpenScript few(scratch / "short-script", 100);
    OpenScript many(scratch / "long-script", 20'000);
    // The two take turns, so that whatever else the machine is doing slows both alike.
    const auto ratio = [&](int rounds, bool isTyping) {
        return fmt::format("{:.2f}×",
                           typical(rounds, [&] { return many.frameSeconds(isTyping) / few.frameSeconds(isTyping); }));
    };
    report("A frame of the code editor, 20,000 lines against 100", "at most 2×", ratio(501, false));
    const double idle = many.pacedIdleSeconds();
    std::vector<double> frames = many.framesUntilTaken();
    std::ranges::sort(frames);
    report("Frames while 20,000 lines are compiled and checked, against an idle one", "at most 2×",
           fmt::format("{:.2f}× for 99 in 100 of {}; the slowest takes {:.1f} ms ({:.1f}×)",
                       frames[frames.size() * 99 / 100] / idle, frames.size(), 1000 * frames.back(),
                       frames.back() / idle));
    report("A frame with a typed letter, 20,000 lines against 100", "at most 2×", ratio(61, true));
}

}  // namespace lupatch::bench
