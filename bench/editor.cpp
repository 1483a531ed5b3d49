#include <csignal>
#include <ctime>
#include <thread>

#include "bench.h"
#include "game/load.h"

#include "support/child_process.h"
#include "views/main_window.h"
#include "widgets/theme.h"

namespace lupatch::bench {
namespace {

/// All of a frame's work but the graphics driver's.
double frameSeconds(const fs::path& folder, int rows) {
    for (int script = 0; script < rows / 100; ++script) {
        std::string source;
        for (int i = 0; i < 100; ++i) source += fmt::format("value{} = {}\n", i, i);
        writeScratchFile(folder / fmt::format("script{}.lua", script), asBytes(source));
    }
    gui::Editor editor([] {});
    gui::MainWindow window(editor);
    std::vector<std::string> notes;
    editor.adopt(Session(std::make_shared<const Workspace>(Scope::of(folder), Catalog::builtIn()), {}, notes));
    const double seconds = typical(501, [&] {
        return secondsOf([&] {
            ImGui::NewFrame();
            window.draw();
            ImGui::Render();
        });
    });
    if (std::ssize(editor.list.rows()) != rows) fail("the table does not have {} rows", rows);
    return seconds;
}

double idleShare(const fs::path& game) {
    constexpr int kSeconds = 5;
    const pid_t editor = test::startProcess({LUPATCH_GUI_PROGRAM, pathText(game)});
    const auto usedAfterWaiting = [&] {
        std::this_thread::sleep_for(std::chrono::seconds(kSeconds));
        clockid_t clock = 0;
        timespec used{};
        if (clock_getcpuclockid(editor, &clock) != 0 || clock_gettime(clock, &used) != 0) fail("the editor has ended");
        return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
    };
    const double before = usedAfterWaiting();
    const double after = usedAfterWaiting();
    kill(editor, SIGKILL);
    if (test::exitCodeOf(editor) != -1) fail("the editor did not stay open");
    return (after - before) / kSeconds;
}

}  // namespace

void benchEditor(const fs::path& scratch) {
    ImGui::CreateContext();
    gui::applyLook({});
    ImGui::GetIO().Fonts->Build();
    ImGui::GetIO().DisplaySize = {1280, 720};
    const double few = frameSeconds(scratch / "few", 100);
    const double many = frameSeconds(scratch / "many", 100'000);
    ImGui::DestroyContext();
    report("An editor frame, 100,000 rows against 100", "at most 2×", fmt::format("{:.2f}×", many / few));
    if (environmentVariable("DISPLAY"))
        report("An idle editor with the 998 containers open", "next to nothing",
               fmt::format("{:.2f}% of a core", 100 * idleShare(scratch / "game")));
}

}  // namespace lupatch::bench
