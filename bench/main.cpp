#include <cstdlib>
#include <random>

#include "bench.h"

int main(int argc, char** argv) {
    using namespace lupatch;
    fs::path scratch;
    int code = 0;
    try {
        scratch = fullPath(fs::temp_directory_path()) / fmt::format("lupatch-bench-{:08x}", std::random_device()());
        setenv("XDG_CACHE_HOME", (scratch / "cache").c_str(), 1);
        setenv("XDG_CONFIG_HOME", (scratch / "config").c_str(), 1);
        fmt::print("| Work | Target | Measured |\n|---|---|---|\n");
        // First, while this process is small: a child's peak memory starts from its parent's.
        bench::benchLimits(scratch);
        bench::benchImages(scratch);
        bench::benchGame(scratch);
        bench::benchHistory(scratch);
        bench::benchScores(scratch);
        bench::benchScripts(scratch);
        if (argc > 1 && isFolder(argv[1])) bench::benchCodec(argv[1]);
        bench::benchEditor(scratch);
        bench::benchEditorCode(scratch);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        code = 1;
    }
    std::error_code ignored;
    fs::remove_all(scratch, ignored);
    return code;
}
