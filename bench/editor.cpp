#include <csignal>
#include <ctime>
#include <thread>

#include "bench.h"
#include "game/load.h"

#include "lu/build.h"
#include "support/child_process.h"
#include "texture/record.h"
#include "views/main_window.h"
#include "widgets/theme.h"

namespace lupatch::bench {
namespace {

/// Any code does, as no back end is there to give one.
constexpr int kEnterCode = 257;

/// The whole window with no screen. A frame is all of its work but the graphics driver's.
class WindowWithoutScreen {
public:
    explicit WindowWithoutScreen(const fs::path& game) {
        std::vector<std::string> notes;
        editor.adopt(Session(std::make_shared<const Workspace>(Scope::of(game), Catalog::builtIn()), {}, notes));
        settle();
    }

    double frameSeconds() {
        return secondsOf([&] {
            ImGui::NewFrame();
            window.draw();
            ImGui::Render();
        });
    }

    void settle() {
        for (int frame = 0; frame < 4; ++frame) frameSeconds();
    }

    double redrawSeconds() {
        return typical(301, [&] { return frameSeconds(); });
    }

    gui::Editor editor{[] {}};
    gui::MainWindow window{editor};
};

double gridFrameSeconds(const fs::path& folder, size_t rows) {
    constexpr size_t kColumns = 30;
    constexpr size_t kRowsInAScript = 100;
    for (size_t script = 0; script < rows / kRowsInAScript; ++script) {
        std::string source;
        for (size_t row = 0; row < kRowsInAScript; ++row) {
            source += fmt::format("Define(\"thing{}\"", script * kRowsInAScript + row);
            for (size_t column = 0; column < kColumns; ++column) source += fmt::format(", {}", (row + column) % 97);
            source += ")\n";
        }
        writeScratchFile(folder / fmt::format("script{}.lua", script), asBytes(source));
    }
    WindowWithoutScreen shown(folder);
    gui::TableGrid& grid = shown.window.tables().grid();
    shown.window.tables().turnTo({gui::PageKey::Kind::Table, "define"});
    if (grid.rowCount() != rows || grid.columnCount() < kColumns)
        fail("the table has {} rows of {} columns, and not {} of {}", grid.rowCount(), grid.columnCount(), rows,
             kColumns);
    grid.move(static_cast<ptrdiff_t>(rows / 2), 0);
    shown.settle();
    return shown.redrawSeconds();
}

/// The frame in which a letter is typed into a scoring value, and the frame in which Enter makes it pending.
void benchEdit(const fs::path& game, std::string_view which) {
    WindowWithoutScreen shown(game);
    const Session& session = shown.editor.session.value();
    const std::string name = score::BearRules(session.game()).awards.at(0).name();
    ImGuiIO& io = ImGui::GetIO();
    io.KeyMap[ImGuiKey_Enter] = kEnterCode;
    std::vector<double> typing;
    unsigned round = 0;
    const double accepting = typical(101, [&] {
        shown.editor.destination = gui::ToCell{name, true};
        shown.settle();
        const uint64_t before = session.revision();
        io.AddInputCharacter('1' + round++ % 9);
        typing.push_back(shown.frameSeconds());
        if (session.revision() == before) fail("the typing did not reach the scores");
        io.KeysDown[kEnterCode] = true;
        const double seconds = shown.frameSeconds();
        io.KeysDown[kEnterCode] = false;
        if (session.pendingCount() != 1 || shown.editor.isTyping()) fail("the edit did not become pending");
        return seconds;
    });
    std::ranges::sort(typing);
    // The details of the next cell are read in the background, and an idle frame shows them.
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    shown.settle();
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    const double edit = std::max(accepting, typing[typing.size() / 2]);
    report(fmt::format("A frame with an edit and its live scores, against one without, on {}", which), "at most 3×",
           fmt::format("{:.2f}× ({:.2f} ms)", edit / shown.redrawSeconds(), 1000 * edit));
}

/// Once the thumbnails in view are made.
double galleryFrameSeconds(const fs::path& game, uint32_t textures) {
    const texture::Shape shape{64, 64, texture::Format::Dxt1, 7};
    const Bytes record = texture::buildRecord(shape, texture::blankPicture({shape.width, shape.height}));
    std::vector<lu::NewRecord> records;
    for (uint32_t hash = 1; hash <= textures; ++hash)
        records.push_back({hash, texture::kFirstGameType, 0x0CF000EF, record});
    makeFolders(game);
    writeScratchFile(game / "pictures.lu", lu::buildContainer(records));
    WindowWithoutScreen shown(game);
    shown.window.show(gui::MainWindow::View::Textures);
    do {
        shown.settle();
    } while (shown.editor.task.isRunning() || shown.window.textures().isBusy());
    return shown.redrawSeconds();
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
    if (const auto named = environmentVariable("LUPATCH_BENCH_GAME")) benchEdit(toPath(*named), "the named game");
    const double few = gridFrameSeconds(scratch / "few", 100);
    const double many = gridFrameSeconds(scratch / "many", 100'000);
    report("An editor frame, 100,000 rows of 30 columns against 100", "at most 2×", fmt::format("{:.2f}×", many / few));
    const double fewTextures = galleryFrameSeconds(scratch / "few-textures", 20);
    report("A frame of the gallery, 2,000 textures against 20", "at most 2×",
           fmt::format("{:.2f}×", galleryFrameSeconds(scratch / "many-textures", 2000) / fewTextures));
    const bool hasGame = pathExists(scratch / "game");
    if (hasGame) benchEdit(scratch / "game", "the 998 containers");
    ImGui::DestroyContext();
    if (hasGame && environmentVariable("DISPLAY"))
        report("An idle editor with the 998 containers open", "next to nothing",
               fmt::format("{:.2f}% of a core", 100 * idleShare(scratch / "game")));
}

}  // namespace lupatch::bench
