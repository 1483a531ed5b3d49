#include <thread>

#include "support/sandbox.h"

namespace lupatch::test {

class Indexing : public SampleGame {
protected:
    std::string listing() const { return succeed("list", {"--all", "--json"}).out; }

    /// Files younger than a tick of the clock are not indexed.
    Files indexOnceSettled() const {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        listing();
        return snapshot(folder);
    }

    fs::path folder = root / "cache" / "lupatch" / "index";
};

TEST_F(Indexing, GivesTheSameOutputAsReadingWithAnyNumberOfThreads) {
    setVariable("LUPATCH_THREADS", "1");
    const std::string read = listing();
    // One index is for the scripts, and one for the text that names the hats.
    ASSERT_EQ(indexOnceSettled().size(), 2U);
    EXPECT_EQ(listing(), read);
    fs::remove_all(folder);
    setVariable("LUPATCH_THREADS", "7");
    EXPECT_EQ(listing(), read);
}

TEST_F(Indexing, NoticesAChangeThatKeepsSizeAndTimeAndANewFile) {
    const fs::path path = game / "x.lu";
    const auto put = [&](const char* points) {
        putFiles(game, {{"x.lu", containerWith({{"x", award("SCORE_A", points)}}, {.compressed = false})}});
    };
    put("1");
    const auto time = fs::last_write_time(path);
    indexOnceSettled();
    put("2");
    fs::last_write_time(path, time);
    putFiles(game, {{"y.lu", readFile(path)}});
    EXPECT_EQ(get("x.a", "x"), "2");
    EXPECT_EQ(get("x.a", "y"), "2");
}

TEST_F(Indexing, ADamagedOrUnwritableCacheIsDoneWithout) {
    const std::string read = listing();
    Files index = indexOnceSettled();
    const auto ofScripts = std::ranges::find_if(
        index, [](const auto& entry) { return asText(entry.second).find("insane.cop") != std::string::npos; });
    ASSERT_NE(ofScripts, index.end());
    ofScripts->second[asText(ofScripts->second).find("insane.cop")] = 'X';
    putFiles(folder, index);
    EXPECT_EQ(listing(), read);
    fs::remove_all(root / "cache");
    file("cache", "a file in the folder's place");
    EXPECT_EQ(listing(), read);
}

}  // namespace lupatch::test
