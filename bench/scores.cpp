// The campaign and the fit, each against one level's score of the same play.
#include <random>

#include "app/workspace.h"
#include "bench.h"
#include "lu/build.h"
#include "sample_games.h"
#include "score/play_run.h"
#include "support/child_process.h"

namespace lupatch::bench {
namespace {

constexpr int kScoreEvents = 100;

void writeCampaignGame(const fs::path& game) {
    const auto write = [&](const std::string& script, const std::string& source) {
        writeScratchFile(game / (script + ".lu"),
                         lu::buildContainer({lu::newScript(script, samples::compileLikeRetail(source))}));
    };
    std::string ladder = "engine.HazingScoreMgr_SetMaxComboScore(2550.0)\n";
    for (int step = 0; step < 8; ++step)
        ladder += fmt::format("engine.HazingScoreMgr_AddCombo({}, {}, {})\n", 1 + step * step, 40 * step * step,
                              2 + 12 * step);
    write("scoremanager", ladder);
    std::string events;
    for (int i = 0; i < kScoreEvents; ++i)
        events += fmt::format("AddScoreEventDefinition(SCORE_DEED{}, GROUP, PLAYER, {}.0, true)\n", i, 50 + 7 * i);
    write("scoreevents", events);
    std::string modes = "local set, mode\n";
    for (int i = 0; i < 51; ++i) {
        const std::string level = fmt::format("ep{}_cha{}", 1 + i / 4, 1 + i % 4);
        write(level + "_rules",
              fmt::format("events:SetGatePointRequired(GATE_A, {})\nevents:SetBridgePointRequired(BRIDGE_B, {})",
                          2500 + i, 100000 + i));
        modes += "set = engine.GradeScore()\n";
        int needs = 100000 + 5000 * i;
        for (const char* medal : {"BRONZE", "SILVER", "GOLD", "PLATINE"}) {
            modes += fmt::format("set:AddGradeScore(engine.e{}_GRADE, {})\n", medal, needs);
            needs *= 2;
        }
        modes += fmt::format("mode = engine.GameMode_Create(1, '{}')\nmode:SetGradeScoreAttribute(set)\n", level);
    }
    write("gamemodes", modes);
}

/// It has 1,000 events, and after every tenth the total under assumptions that the fit does not try first.
std::string recordedPlay(const fs::path& folder) {
    const GamePointer game = loadGame(Scope::of(folder), Catalog::builtIn());
    const Edits none;
    score::PlayRun run(score::Reading(*game, none), {{.gain = 0.37, .decay = 43}});
    std::mt19937 random(1);
    score::Play play;
    const auto take = [&](const std::string& line) {
        play.push_back(score::parsePlayLine(line).front());
        run.apply(play.back());
    };
    for (int i = 1; i <= 1000; ++i) {
        take(fmt::format("event.deed{}", random() % kScoreEvents));
        if (random() % 2 == 0) take(fmt::format("wait {}", 1 + random() % 12));
        if (i % 10 == 0) take("seen " + plainFigure(run.now().total()));
    }
    return score::playText(play);
}

}  // namespace

void benchScores(const fs::path& scratch) {
    const fs::path game = scratch / "campaign";
    const fs::path play = scratch / "campaign.play";
    writeCampaignGame(game);
    writeScratchFile(play, asBytes(recordedPlay(game)));
    const auto secondsOfScore = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(),
                         {LUPATCH_PROGRAM, "score", pathText(game), "--play", pathText(play), "--json"});
        return secondsOf([&] {
            if (test::exitCodeOf(test::startProcess(arguments)) != 0) fail("lupatch score failed");
        });
    };
    const auto againstOneLevel = [&](const std::string& flag) {
        double seconds = 0;
        const double ratio = typical(9, [&] {
            seconds = secondsOfScore({flag});
            return seconds / secondsOfScore({"--level", "ep1_cha1"});
        });
        return fmt::format("{:.2f} ({:.0f} ms)", ratio, seconds * 1000);
    };
    report("`score --campaign` of 51 levels and 1,000 events, against one level", "at most 3",
           againstOneLevel("--campaign"));
    report("`score --fit` on 100 seen totals, against the same", "at most 20", againstOneLevel("--fit"));
}

}  // namespace lupatch::bench
