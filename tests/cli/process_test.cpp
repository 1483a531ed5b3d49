// What only real processes and POSIX file systems can show.
#ifndef _WIN32

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "support/child_process.h"
#include "support/sandbox.h"
#include "tables/names.h"

namespace lupatch::test {
namespace {

using Processes = SampleGame;

pid_t startProgram(std::vector<std::string> arguments, rlim_t fileSizeLimit = RLIM_INFINITY) {
    arguments.insert(arguments.begin(), LUPATCH_PROGRAM);
    return startProcess(std::move(arguments), "/dev/null", fileSizeLimit);
}

}  // namespace

TEST_F(Processes, KilledAtManyMomentsLeaveAllCopiesAlike) {
    int interrupted = 0;
    for (int round = 0; round < 30; ++round) {
        const pid_t child = startProgram({"set", pathText(game), "finishingscare=old+1"});
        const fs::path sign = game / ".lupatch" / (round % 2 == 0 ? "staging.json" : "journal.json");
        siginfo_t ended{};
        while (!pathExists(sign) && waitid(P_PID, child, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
               ended.si_pid == 0) {
        }
        std::this_thread::sleep_for(std::chrono::microseconds(round * round * (round % 2 == 0 ? 20 : 1)));
        kill(child, SIGKILL);
        exitCodeOf(child);
        interrupted += succeed("set", {"combo.max=old"}).err.find("an interrupted ship") != std::string::npos ? 1 : 0;
        ASSERT_FALSE(copiesDiffer(requireCell(*load(), "finishingscare").copies()));
    }
    EXPECT_GT(interrupted, 0);
    succeed("restore");
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(Processes, AFileSizeLimitFailsTheShipAndChangesNothing) {
    for (const rlim_t limit : {0, 100, 5000, 20000}) {
        EXPECT_EQ(exitCodeOf(startProgram({"set", pathText(game), "finishingscare=1", "insane.cop=1"}, limit)), 1);
        EXPECT_TRUE(snapshot(game) == sampleGame());
        EXPECT_FALSE(pathExists(game / ".lupatch"));
    }
}

TEST_F(Processes, EightWritersAtOnceLoseNoEdit) {
    std::vector<pid_t> children;
    children.reserve(8);
    for (int i = 0; i < 8; ++i) {
        children.push_back(
            startProgram({"set", at(std::array{"game", "game/lu", "game/lu/global.lu"}[i % 3]), "combo.max=old+1"}));
    }
    for (const pid_t child : children) EXPECT_EQ(exitCodeOf(child), 0);
    EXPECT_EQ(get("combo.max"), "2558.0");
    EXPECT_EQ(succeed("history", {"--json"}).json().size(), 8U);
    succeed("restore");
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(Processes, ALockedFileStopsTheShipByName) {
    const int held = open(at("game/lu/normalbear.lu").c_str(), O_RDONLY);
    ASSERT_EQ(flock(held, LOCK_EX), 0);
    EXPECT_THAT(refusal("set", {"finishingscare=1"}), HasSubstr("lu/normalbear.lu: it is locked"));
    close(held);
}

TEST_F(Processes, PermissionsAndLinksSurviveAndAHardLinkedTwinStays) {
    const fs::path lu = game / "lu";
    const auto permissions = fs::perms::owner_all | fs::perms::group_read;
    fs::permissions(lu / "copbear.lu", permissions);
    fs::rename(lu / "ninjabear.lu", root / "real.bin");
    fs::create_symlink(root / "real.bin", lu / "ninjabear.lu");
    fs::create_symlink("copbear.lu", lu / "alias.lu");
    fs::create_directory_symlink("..", lu / "loop");
    fs::create_hard_link(lu / "unibear.lu", root / "twin.lu");

    EXPECT_EQ(succeed("set", {"finishingscare=old+1", "--json"}).json()["files"].size(), 12U);
    EXPECT_EQ(get("finishingscare"), "501.0");
    EXPECT_EQ(readFile(root / "twin.lu"), sampleGame().at("lu/unibear.lu"));
    succeed("undo");
    EXPECT_EQ(fs::status(lu / "copbear.lu").permissions(), permissions);
    EXPECT_TRUE(fs::is_symlink(lu / "ninjabear.lu"));
    EXPECT_EQ(readFile(root / "real.bin"), sampleGame().at("lu/ninjabear.lu"));
}

TEST_F(Processes, AFileNameThatIsNotUtf8IsTracked) {
    fs::rename(game / "lu" / "global.lu", game / "caf\xe9 100%.lu");
    succeed("set", {"combo.max=3000", "--json"});
    succeed("undo");
    EXPECT_EQ(get("combo.max"), "2550.0");
}

}  // namespace lupatch::test

#endif
