// Each command that shares its work among threads. scripts/races.sh runs these under ThreadSanitizer.
#include "support/sandbox.h"

namespace lupatch::test {

class Threads : public Sandbox {
protected:
    /// `work` returns what it printed. That and the files must not depend on the number of threads.
    template <class Work>
    void expectSameWithOneThreadAndMany(const Files& files, Work&& work) {
        std::vector<std::pair<std::string, Files>> results;
        for (const char* threads : {"1", "4"}) {
            setVariable("LUPATCH_THREADS", threads);
            game = root / threads / "game";
            putFiles(game, files);
            const std::string printed = work();
            results.emplace_back(printed, snapshot(game));
        }
        EXPECT_EQ(results[0].first, results[1].first);
        EXPECT_TRUE(results[0].second == results[1].second);
    }
};

TEST_F(Threads, ReadTheSame) {
    expectSameWithOneThreadAndMany(sampleGame(), [&] {
        std::string printed = succeed("list", {"--all", "--json"}).out;
        printed += succeed("table", {"text"}).out;
        printed += succeed("grep", {"bear"}).out;
        printed += succeed("verify").out;
        return printed;
    });
}

TEST_F(Threads, ShipTheSame) {
    expectSameWithOneThreadAndMany(sampleGame(), [&] {
        succeed("set", {"finishingscare=750", "bear.*.health=old*2", "text.score_insane_cop.*=Mad", "--compress"});
        succeed("mod apply", {LUPATCH_SOURCE_DIR "/samples/mods/longer-combo"});
        succeed("undo");
        succeed("redo");
        return succeed("list", {"--changed"}).out;
    });
}

TEST_F(Threads, ShipTheSameInTheSequel) {
    expectSameWithOneThreadAndMany(samples::panicInParadise(), [&] { return succeed("set", {"grade.*=old+1"}).out; });
}

TEST_F(Threads, ExamineTheSame) {
    expectSameWithOneThreadAndMany(sampleGame(),
                                   [&] { return succeed("doctor", {"--json"}).json().at("trials").dump(); });
}

}  // namespace lupatch::test
