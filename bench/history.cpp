// The cost of many mods and of a long history.
#include "bench.h"
#include "lu/build.h"
#include "run_cost.h"
#include "sample_games.h"

namespace lupatch::bench {
namespace {

uint64_t bytesBelow(const fs::path& folder) {
    uint64_t total = 0;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) total += entry.file_size();
    }
    return total;
}

void benchLongHistory(const fs::path& scratch) {
    const samples::Files files = samples::naughtyBear();
    const fs::path game = scratch / "long-history";
    samples::write(files, game);
    int ships = 0;
    const auto ship = [&](const fs::path& folder) {
        ++ships;
        return costOf({"set", pathText(folder), fmt::format("insane.cop={}", 3000 + ships),
                       fmt::format("combo.max={}", 3000 + ships)});
    };

    while (ships < 20) ship(game);
    const uint64_t touched = files.at("lu/naughtyisland.lu").size() + files.at("lu/global.lu").size();
    const uint64_t size = bytesBelow(game / ".lupatch");
    ship(game);
    report("`.lupatch` after 20 ships, against the files that they touched", "at most 2× plus 1 MB",
           fmt::format("{:.2f}× ({} kB)", static_cast<double>(size) / static_cast<double>(touched), size / 1000));
    report("What a further ship of two values adds to it", "about the size of the change",
           fmt::format("{} bytes", bytesBelow(game / ".lupatch") - size));

    while (ships < 200) ship(game);
    // The two take turns, so that a busy moment of the machine costs both alike.
    const double ratio = typical(15, [&] {
        const fs::path fresh = scratch / "no-history";
        fs::remove_all(fresh);
        samples::write(files, fresh);
        for (const fs::path& folder : {fresh, game}) costOf({"list", pathText(folder)});
        const double first = ship(fresh).seconds;
        return ship(game).seconds / first;
    });
    report("`set` after 200 ships, against the first", "at most 1.2×", fmt::format("{:.2f}×", ratio));
}

/// Each mod sets the values of a container of its own.
fs::path gameWithMods(const fs::path& scratch, int count) {
    constexpr int kMods = 101;
    fs::path game = scratch / fmt::format("switched{}", count);
    std::vector<std::string> applying = {"mod", "apply", pathText(game)};
    for (int i = 0; i < kMods; ++i) {
        const std::string name = fmt::format("s{}", i);
        const fs::path mod = scratch / "switches" / name;
        const Bytes script = samples::compileLikeRetail("speed = 1 weight = 2");

        makeFolders(game);
        writeScratchFile(game / (name + ".lu"), lu::buildContainer({lu::newScript(name, script)}, {}));
        makeFolders(mod);
        writeScratchFile(mod / "mod.toml",
                         asBytes(fmt::format("name = '{}'\n[[option]]\nname = 'pace'\ndefault = 5", name)));
        writeScratchFile(mod / "values.txt", asBytes(fmt::format("{0}.speed = pace\n{0}.weight = 6\n", name)));
        if (i < count) applying.push_back(pathText(mod));
    }
    costOf(applying);
    return game;
}

/// The arguments have GAME for the game.
double secondsAndUndo(const fs::path& game, std::vector<std::string> arguments) {
    std::ranges::replace(arguments, std::string("GAME"), pathText(game));
    return typical(15, [&] {
        const double seconds = costOf(arguments).seconds;
        costOf({"undo", pathText(game)});
        return seconds;
    });
}

void benchManyMods(const fs::path& scratch) {
    const fs::path few = gameWithMods(scratch, 10);
    const fs::path game = gameWithMods(scratch, 100);
    const auto reportGrowth = [&](std::string_view work, const std::vector<std::string>& arguments) {
        report(work, "at most 3×",
               fmt::format("{:.2f}×", secondsAndUndo(game, arguments) / secondsAndUndo(few, arguments)));
    };
    reportGrowth("One more mod, on 100 against on 10",
                 {"mod", "apply", "GAME", pathText(scratch / "switches" / "s100")});
    reportGrowth("One changed option, among 100 mods against among 10", {"mod", "options", "GAME", "s5", "pace=7"});
    report("Switching one of 100 mods off, against a `set` of its values", "at most 2×",
           fmt::format("{:.2f}×", secondsAndUndo(game, {"mod", "disable", "GAME", "s50"}) /
                                      secondsAndUndo(game, {"set", "GAME", "s50.speed=1", "s50.weight=2"})));

    costOf({"mod", "profile", "save", pathText(game), "all"});
    std::vector<std::string> disabling = {"mod", "disable", pathText(game)};
    std::vector<std::string> setting = {"set", "GAME"};
    for (int i = 0; i < 100; i += 2) {
        disabling.push_back(fmt::format("s{}", i));
        setting.insert(setting.end(), {fmt::format("s{}.speed=5", i), fmt::format("s{}.weight=6", i)});
    }
    costOf(disabling);
    report("A profile that switches 50 of 100 mods on, against a `set` of their values", "at most 2×",
           fmt::format("{:.2f}×",
                       secondsAndUndo(game, {"mod", "profile", "use", "GAME", "all"}) / secondsAndUndo(game, setting)));
}

}  // namespace

void benchHistory(const fs::path& scratch) {
    benchManyMods(scratch);
    benchLongHistory(scratch);
}

}  // namespace lupatch::bench
