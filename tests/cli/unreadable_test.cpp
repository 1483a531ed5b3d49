// One odd script or container costs only itself.
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

using Unreadable = Sandbox;

constexpr const char* kNewerLua = "bonus = 10\ngoto skip\n::skip::\n";

Bytes luhWith(const std::vector<std::pair<std::string, std::string>>& scripts) {
    return containerWith(scripts, {.format = lu::Format::Luh});
}

TEST_F(Unreadable, SourceIsShownWithItsCauseAndCanBeMended) {
    putFiles(game, {{"loop.lua", toBytes(kNewerLua)}, {"tune.lua", toBytes("speed = 4\n")}});
    const Outcome shown = succeed("cat", {"loop"});
    EXPECT_EQ(shown.out, kNewerLua);
    EXPECT_THAT(shown.err, HasSubstr("loop.lua: syntax error at line 2"));
    EXPECT_THAT(succeed("cat", {"loop", "--json"}).json()["unreadable"].get<std::string>(), HasSubstr("line 2"));
    EXPECT_THAT(succeed("grep", {"goto"}).out, HasSubstr("loop:2"));
    succeed("cat", {"--out", at("all")});
    for (const char* other : {".lupatch-written", ".luarc.json", "meta"}) fs::remove_all(root / "all" / other);
    EXPECT_TRUE(snapshot(root / "all") == snapshot(game));

    succeed("set", {"tune.speed=5"});
    EXPECT_EQ(get("tune.speed"), "5");
    succeed("put", {"loop", file("mended.lua", "bonus = 11\n")});
    EXPECT_EQ(get("loop.bonus"), "11");
    succeed("undo");
    EXPECT_EQ(succeed("cat", {"loop"}).out, kNewerLua);
}

TEST_F(Unreadable, AScriptBlocksOnlyItsNamesakes) {
    putFiles(game, {{"a.lu", luhWith({{"loop", kNewerLua}, {"tune", "speed = 4"}})},
                    {"b.lu", luhWith({{"loop", "bonus = 10"}})}});
    succeed("set", {"tune.speed=5"});
    EXPECT_EQ(get("tune.speed"), "5");
    EXPECT_EQ(succeed("cat", {"loop", "--only", "a"}).out, kNewerLua);
    EXPECT_THAT(refusal("set", {"loop.bonus=20"}), HasSubstr("--skip-unreadable"));
    EXPECT_THAT(refusal("set", {"loop.bonus=20", "--dry-run"}), HasSubstr("--skip-unreadable"));
    succeed("set", {"loop.bonus=20", "--skip-unreadable"});
    EXPECT_EQ(get("loop.bonus"), "20");
}

TEST_F(Unreadable, DamagedBytecodeIsNamedAndItsNeighboursAreEditable) {
    const Bytes whole = samples::compileLikeRetail("speed = 4");
    const ByteView cut = ByteView(whole).first(whole.size() - 6);
    putFiles(game, {{"a.lu", lu::buildContainer({lu::newScript("odd", cut), lu::newScript("tune", whole)})}});
    EXPECT_THAT(refusal("cat", {"odd"}), HasSubstr("script odd cannot be shown"));
    const Outcome found = run("grep", {"speed"});
    EXPECT_THAT(found.out, HasSubstr("tune:"));
    EXPECT_EQ(found.code, 1);
    succeed("set", {"tune.speed=5"});
    EXPECT_EQ(get("tune.speed"), "5");
}

TEST_F(Unreadable, ADamagedContainerBlocksWhatItsRecordTableNames) {
    // This record's hash is not that of its name, and still leads to its copy.
    lu::NewRecord renamed = lu::newScript("renamed", samples::compileLikeRetail("x = 3"));
    renamed.hash = 1234;
    const lu::NewRecord shared = lu::newScript("shared", samples::compileLikeRetail("x = 1"));
    const lu::NewRecord alone = lu::newScript("alone", samples::compileLikeRetail("x = 2"));
    Bytes damaged = lu::buildContainer({shared, renamed});
    damaged.resize(damaged.size() - 9);
    putFiles(game, {{"good.lu", lu::buildContainer({shared, alone, renamed})}, {"damaged.lu", damaged}});
    succeed("set", {"alone.x=5"});
    EXPECT_THAT(refusal("set", {"shared.x=5"}), HasSubstr("--skip-unreadable"));
    EXPECT_THAT(refusal("set", {"renamed.x=5"}), HasSubstr("--skip-unreadable"));

    damaged.resize(20);
    putFiles(game, {{"damaged.lu", damaged}});
    EXPECT_THAT(refusal("set", {"alone.x=6"}), HasSubstr("--skip-unreadable"));
    succeed("set", {"alone.x=6", "--skip-unreadable"});
    EXPECT_EQ(get("alone.x"), "6");
}

}  // namespace
}  // namespace lupatch::test
