// Released mods still fit the bytecode that they were made on. tests/data/stored-patches says why that can break.
#include "support/sandbox.h"

namespace lupatch::test {

class StoredPatches : public Sandbox, public testing::WithParamInterface<const char*> {};

TEST_P(StoredPatches, GiveTheBytesThatTheirReleaseGaveAndComeOff) {
    const fs::path data = toPath(LUPATCH_SOURCE_DIR) / "tests" / "data" / "stored-patches";
    const std::string mod = GetParam();
    for (const std::string edition : {"original", "other-edition"}) {
        SCOPED_TRACE(edition);
        game = root / edition;
        const Files before = {{"healthpickup.lu", readFile(data / (edition + ".lu"))}};
        putFiles(game, before);

        succeed("mod apply", {pathText(data / "mods" / mod)});
        const fs::path expected = data / "expected" / fmt::format("{}-on-{}.lu", mod, edition);
        EXPECT_EQ(succeed("cat", {"healthpickup", "--asm"}).out,
                  runCli({"cat", pathText(expected), "healthpickup", "--asm"}).out);
        EXPECT_TRUE(readFile(game / "healthpickup.lu") == readFile(expected));

        succeed("mod remove", {mod});
        EXPECT_TRUE(snapshot(game) == before);
    }
}

INSTANTIATE_TEST_SUITE_P(Mods, StoredPatches, testing::Values("changed", "added", "reshaped", "numbers"),
                         [](const auto& mod) { return std::string(mod.param); });

}  // namespace lupatch::test
