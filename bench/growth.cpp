// How the cost of every command grows when one amount in the game is made ten times as large.

#include <thread>

#include "base/text.h"
#include "bench.h"
#include "platform/paths.h"
#include "run_cost.h"
#include "sized_game.h"

namespace lupatch::bench {
namespace {

constexpr double kMostGrowth = 12;
constexpr int kMostTours = 3;
constexpr std::array<std::string_view, 5> kScriptsToPut = {"*crates.lua", "*blocks.lua", "*shared.lua", "*0.lua",
                                                           "*0/init.lua"};

struct Axis {
    std::string_view what;
    int GameSize::*amount;
    int few = 0;
    bool isSource = false;
};

constexpr std::array<Axis, 9> kAxes = {{
    {"containers", &GameSize::containers, 50},
    {"scripts in one container", &GameSize::scripts, 100},
    {"scripts named `init.lua`", &GameSize::scripts, 50, true},
    {"rows in bytecode", &GameSize::rows, 1000},
    {"rows in source", &GameSize::rows, 1000, true},
    {"`do` blocks in one function", &GameSize::blocks, 200},
    {"strings", &GameSize::strings, 500},
    {"mods", &GameSize::mods, 100},
    {"ships", &GameSize::ships, 50},
}};

/// By the name of the step.
using Costs = std::map<std::string, RunCost>;

/// Runs every command on a fresh copy of a sized game, and keeps the least that each has cost so far.
class Tour {
public:
    Tour(const GameSize& size, fs::path folder) : size_(size), folder_(std::move(folder)) {
        inAnotherProcess([&] { writeSizedGame(size_, folder_); });
    }

    void run() {
        fs::remove_all(work_);
        makeFolders(work_);
        fs::copy(folder_ / "game", game_, fs::copy_options::recursive);
        // The index does not remember a file that has only just changed.
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        fs::remove_all(cacheFolder().value());
        read();
        editAndJudge();
        shareAndTakeBack();
        editSheetsAndScripts();
        if (!size_.isSource) handleContainers();
    }

    const Costs& costs() const { return costs_; }

private:
    void step(const std::string& name, const std::vector<std::string>& arguments) {
        const RunCost cost = within(name, [&] { return costOf(arguments, pathText(output_)); });
        RunCost& least = costs_.try_emplace(name, cost).first->second;
        least.processorSeconds = std::min(least.processorSeconds, cost.processorSeconds);
        least.megabytes = std::min(least.megabytes, cost.megabytes);
    }

    /// For a command with nothing but fixed words. GAME, ORIGINAL and WORK/ stand for the folders.
    void step(const std::string& command) {
        std::vector<std::string> arguments;
        for (const std::string_view word : split(command, ' ')) {
            if (word == "GAME" || word == "ORIGINAL") {
                arguments.push_back(pathText(word == "GAME" ? game_ : folder_ / "original"));
            } else {
                arguments.emplace_back(word.starts_with("WORK/") ? pathText(below(work_, word.substr(5))) : word);
            }
        }
        step(command, arguments);
    }

    /// Writes `from` as `to`, with another number for each 654321, and with `more` at its end.
    static void editText(const fs::path& from, const fs::path& to, std::string_view more = {}) {
        writeScratchFile(to, asBytes(replaceAll(readTextFile(from), "654321", "654322").append(more)));
    }

    void read() {
        step("list GAME, with no index", {"list", pathText(game_)});
        for (const char* command :
             {"list GAME", "list GAME --all", "list GAME --all --csv", "get GAME bear.bear1.health", "table GAME",
              "table GAME bear", "table GAME crates --where cost>5 --sort weight,-cost --csv", "grep GAME 654321",
              "cat GAME npcs", "score GAME", "score GAME rules.ep1_story.objective --campaign", "history GAME",
              "mod list GAME", "doctor GAME"})
            step(command);
        if (size_.isSource) return;
        for (const char* command : {"grep GAME bears --text", "table GAME text"}) step(command);
    }

    void editAndJudge() {
        step("set GAME bear.*.health=old+1 crates.*.cost=old+1 *scare*=old*2 rules.*.objective=2000 --all");
        if (!size_.isSource) step("set GAME text.*.fr_fr=Bouh");
        for (const char* command :
             {"list GAME --changed", "diff ORIGINAL GAME", "check GAME", "balance GAME rules.ep1_story.objective x5"})
            step(command);
    }

    void shareAndTakeBack() {
        for (const char* command :
             {"mod make GAME WORK/all.lumod", "mod info WORK/all.lumod", "mod make GAME WORK/all --source",
              "mod build WORK/all WORK/built.lumod", "undo GAME", "redo GAME", "mod disable GAME m0",
              "mod enable GAME m0", "mod remove GAME m0", "restore GAME", "mod apply GAME WORK/all.lumod",
              "mod remove GAME all"})
            step(command);
        std::vector<std::string> applying = {"mod", "apply", pathText(game_), "--prefer", "current"};
        std::ranges::copy(modsOfSizedGame(size_, folder_), std::back_inserter(applying));
        step("mod apply GAME MOD...", applying);
        std::vector<std::string> ordering = {"mod", "order", pathText(game_)};
        for (int i = size_.mods - 1; i >= 0; --i) ordering.push_back(fmt::format("m{}", i));
        step("mod order GAME NAME...", ordering);
    }

    void editSheetsAndScripts() {
        for (const std::string table : {"bear", "text"}) {
            if (table == "text" && size_.isSource) continue;
            step(fmt::format("table GAME {} --csv", table));
            editText(output_, work_ / (table + ".csv"));
            step(fmt::format("set GAME --from WORK/{}.csv", table));
        }
        step("cat GAME --out WORK/scripts");
        for (const auto& entry : fs::recursive_directory_iterator(work_ / "scripts")) {
            // Of the numbered scripts, every tenth is edited. The bears were edited through their sheet.
            const std::string name = relativeName(entry.path(), work_ / "scripts");
            const auto isIt = [&](std::string_view pattern) { return matchesPattern(pattern, name); };
            if (std::ranges::any_of(kScriptsToPut, isIt)) editText(entry.path(), entry.path(), "\nMarkAsEdited()\n");
        }
        step("put GAME --from WORK/scripts");
        step("mod make GAME WORK/code.lumod");
    }

    void handleContainers() {
        for (const char* command : {"info GAME", "verify GAME", "unpack WORK/game/global.lu WORK/unpacked",
                                    "pack WORK/unpacked WORK/packed.lu"})
            step(command);
    }

    GameSize size_;
    fs::path folder_;
    fs::path work_ = folder_ / "work";
    fs::path game_ = work_ / "game";
    fs::path output_ = work_ / "output";
    Costs costs_;
};

struct Growth {
    double ratio = 0;
    std::string step;
};

Growth worstGrowth(const Tour& few, const Tour& many, double RunCost::*measure) {
    Growth worst;
    for (const auto& [step, cost] : many.costs()) {
        const double ratio = cost.*measure / few.costs().at(step).*measure;
        if (ratio > worst.ratio) worst = {ratio, step};
    }
    return worst;
}

void reportEachStep(const Tour& few, const Tour& many) {
    for (const auto& [step, cost] : many.costs()) {
        const RunCost& tenth = few.costs().at(step);
        report(fmt::format("`{}`", step), "",
               fmt::format("{:.1f}× ({:.0f} ms); {:.1f}× ({:.0f} MB)", cost.processorSeconds / tenth.processorSeconds,
                           cost.processorSeconds * 1000, cost.megabytes / tenth.megabytes, cost.megabytes));
    }
}

void benchAxis(const Axis& axis, const fs::path& folder, bool showsEachStep) {
    GameSize size{.isSource = axis.isSource};
    size.*axis.amount = axis.few;
    Tour few(size, folder / "few");
    size.*axis.amount *= 10;
    Tour many(size, folder / "many");

    // A busy machine only ever adds time, so a miss is measured again, at both sizes.
    Growth time;
    for (int tour = 0; tour < kMostTours && (tour == 0 || time.ratio > kMostGrowth); ++tour) {
        few.run();
        many.run();
        time = worstGrowth(few, many, &RunCost::processorSeconds);
    }
    const Growth memory = worstGrowth(few, many, &RunCost::megabytes);
    report(fmt::format("The worst of {} commands at {} {} against {}", many.costs().size(), 10 * axis.few, axis.what,
                       axis.few),
           fmt::format("at most {}×", kMostGrowth),
           fmt::format("CPU time {:.1f}× (`{}`); memory {:.1f}× (`{}`)", time.ratio, time.step, memory.ratio,
                       memory.step));
    if (showsEachStep) reportEachStep(few, many);
    fs::remove_all(folder);
}

}  // namespace

void benchGrowth(const fs::path& scratch, bool showsEachStep) {
    const std::string wanted = environmentVariable("LUPATCH_BENCH_GROWTH").value_or("");
    for (const Axis& axis : kAxes) {
        if (axis.what.starts_with(wanted)) benchAxis(axis, scratch / "growth", showsEachStep);
    }
}

}  // namespace lupatch::bench
