// Adding many rows in one ship.

#include "bench.h"
#include "run_cost.h"
#include "sized_game.h"

namespace lupatch::bench {
namespace {

double secondsToAddBears(const fs::path& folder, int count) {
    std::string lines;
    for (int i = 0; i < count; ++i)
        lines += fmt::format("add bear.new{0} like bear{1}\nbear.new{0}.health = {2}\n", i, i % 100, 200 + i % 500);
    writeScratchFile(folder / "rows.txt", asBytes(lines));
    return typical(3, [&] {
        const fs::path game = folder / "copy";
        fs::remove_all(game);
        fs::copy(folder / "original", game, fs::copy_options::recursive);
        return costOf({"set", pathText(game), "--from", pathText(folder / "rows.txt")}).processorSeconds;
    });
}

}  // namespace

void benchRows(const fs::path& scratch) {
    for (const bool isSource : {false, true}) {
        const fs::path folder = scratch / "rows";
        writeSizedGame({.rows = 116, .isSource = isSource}, folder);
        const double few = secondsToAddBears(folder, 100);
        const double many = secondsToAddBears(folder, 1000);
        report(fmt::format("Adding 1,000 bears in one ship against 100, in {}", isSource ? "source" : "bytecode"),
               "at most 12×", fmt::format("{:.1f}× ({:.0f} ms)", many / few, many * 1000));
        fs::remove_all(folder);
    }
}

}  // namespace lupatch::bench
