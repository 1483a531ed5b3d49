#include <cstdlib>
#include <random>

#include "bench.h"

namespace lupatch::bench {
namespace {

struct Section {
    std::string_view name;
    std::function<void()> run;
    bool runsUnasked = true;
};

/// The arguments are the folder of streams for the codec, and then the sections to run, if not all.
void runSections(const std::vector<std::string_view>& arguments, const fs::path& scratch) {
    const fs::path streams = arguments.empty() ? fs::path() : toPath(arguments[0]);
    // Those that measure memory come first, while this process is small: a child's peak starts from its parent's.
    const std::vector<Section> sections = {{"limits", [&] { benchLimits(scratch); }},
                                           {"images", [&] { benchImages(scratch); }},
                                           {"growth", [&] { benchGrowth(scratch, false); }},
                                           {"growth-steps", [&] { benchGrowth(scratch, true); }, false},
                                           {"game", [&] { benchGame(scratch); }},
                                           {"history", [&] { benchHistory(scratch); }},
                                           {"rows", [&] { benchRows(scratch); }},
                                           {"reading", [&] { benchReading(scratch); }},
                                           {"scores", [&] { benchScores(scratch); }},
                                           {"pictures", [&] { benchPictures(scratch); }},
                                           {"codec", [&] { benchCodec(streams); }, isFolder(streams)},
                                           {"editor", [&] { benchEditor(scratch); }},
                                           {"editor-code", [&] { benchEditorCode(scratch); }}};
    const auto chosen = std::span(arguments).subspan(arguments.empty() ? 0 : 1);
    for (const std::string_view name : chosen) {
        if (std::ranges::count(sections, name, &Section::name) == 0)
            fail("'{}' is no section; docs/reference/performance.md lists them", name);
    }
    fmt::print("| Work | Target | Measured |\n|---|---|---|\n");
    for (const Section& section : sections) {
        if (chosen.empty() ? section.runsUnasked : std::ranges::count(chosen, section.name) != 0) section.run();
    }
}

}  // namespace
}  // namespace lupatch::bench

int main(int argc, char** argv) {
    using namespace lupatch;
    fs::path scratch;
    int code = 0;
    try {
        scratch = fullPath(fs::temp_directory_path()) / fmt::format("lupatch-bench-{:08x}", std::random_device()());
        setenv("XDG_CACHE_HOME", (scratch / "cache").c_str(), 1);
        setenv("XDG_CONFIG_HOME", (scratch / "config").c_str(), 1);
        bench::runSections({argv + 1, argv + argc}, scratch);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        code = 1;
    }
    std::error_code ignored;
    fs::remove_all(scratch, ignored);
    return code;
}
