// What only Windows can show.
#ifdef _WIN32

#include <thread>

#include "support/shell.h"

// Last, for its macros.
#include "platform/win32.h"

namespace lupatch::test {
namespace {

using OnWindows = SampleGame;

TEST_F(OnWindows, AFileThatTheGameHoldsOpenStopsTheShipByName) {
    win32::Handle held = win32::open(game / "lu" / "normalbear.lu", GENERIC_READ, OPEN_EXISTING, FILE_SHARE_READ);
    ASSERT_TRUE(held);
    EXPECT_EQ(get("finishingscare"), "500.0");
    EXPECT_THAT(refusal("set", {"finishingscare=1"}), HasSubstr("lu/normalbear.lu: it is locked"));
    held.reset();
    succeed("set", {"finishingscare=1"});
}

TEST_F(OnWindows, APathOfMoreThan260CharactersWorks) {
    game = root / std::string(120, 'a') / std::string(120, 'b') / toPath(std::string(60, 'c') + " é");
    putFiles(game, sampleGame());
    succeed("set", {"finishingscare=1"});
    EXPECT_EQ(get("finishingscare"), "1.0");
    succeed("undo");
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(OnWindows, AnotherLetterCaseIsTheSameFile) {
    succeed("set", {"combo.max=3000"});
    EXPECT_EQ(runCli({"undo", at("GAME/LU/Global.LU")}).code, 0);
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(OnWindows, ABareStarIsNoFilePattern) {
    file("insane.decoy", "");
    EXPECT_THAT(runInShell(root, "lupatch list game insane.*").out, HasSubstr("insane.cop"));
}

TEST_F(OnWindows, WritersAtOnceLoseNoEdit) {
    std::vector<std::thread> writers;
    for (int i = 0; i < 6; ++i) writers.emplace_back([&] { succeed("set", {"combo.max=old+1"}); });
    for (std::thread& writer : writers) writer.join();
    EXPECT_EQ(get("combo.max"), "2556.0");
}

}  // namespace
}  // namespace lupatch::test

#endif
