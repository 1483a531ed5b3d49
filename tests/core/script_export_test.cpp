#include "game/script_export.h"

#include "support/sandbox.h"

namespace lupatch::test {
namespace {

using Export = Sandbox;

/// For each exported file, the game's files that its name leads back to.
std::map<std::string, std::vector<std::string>> exportOf(const Game& game) {
    const ScriptExport names(game);
    std::map<std::string, std::vector<std::string>> files;
    for (const ExportedScript& script : names.filesFor(scriptVersions(game))) {
        EXPECT_TRUE(files.emplace(script.fileName, names.find(script.fileName)->files()).second) << script.fileName;
        EXPECT_EQ(files[script.fileName], script.version.files());
    }
    return files;
}

TEST_F(Export, ManyNamesakesGetShortNamesThatNoEditChanges) {
    const std::string deep = std::string(40, 'd') + "/" + std::string(40, 'e');
    Files files;
    for (int i = 0; i < 300; ++i) files[fmt::format("mods/m{}/init.lua", i)] = toBytes(fmt::format("x = {}", i / 2));
    for (const std::string& folder : std::vector<std::string>{"", "other/m7/", "a b/", "a_b/"})
        files[folder + "init.lua"] = toBytes("x = 1");
    for (const char* top : {"p/", "q/"}) files[top + deep + "/init.lua"] = toBytes("x = 1");
    putFiles(game, files);

    const auto before = exportOf(*load());
    EXPECT_EQ(before.size(), files.size());
    EXPECT_THAT(before.at("init.lua"), ElementsAre("init.lua"));
    EXPECT_THAT(before.at("init.m8.lua"), ElementsAre("mods/m8/init.lua"));
    EXPECT_THAT(before.at("init.other.m7.lua"), ElementsAre("other/m7/init.lua"));
    succeed("cat", {"--out", at("all")});
    const Files written = snapshot(root / "all");
    for (const auto& [name, sources] : before) {
        EXPECT_LT(name.size(), 80U);
        EXPECT_EQ(written.at(name), files.at(sources[0]));
    }
    putFiles(game, {{"mods/m8/init.lua", toBytes("y = 2")}, {"init.lua", toBytes("not Lua")}});
    EXPECT_EQ(exportOf(*load()), before);
}

TEST_F(Export, IdenticalCopiesInContainersShareAFile) {
    const Bytes common = containerWith({{"rules", "x = 1"}});
    putFiles(game,
             {{"a.lu", containerWith({{"rules", "x = 2"}, {"aux", "x = 3"}})}, {"b.lu", common}, {"c.lu", common}});
    const auto files = exportOf(*load());
    EXPECT_THAT(files.at("rules.lua"), ElementsAre("b.lu", "c.lu"));
    EXPECT_THAT(files.at("rules.a.lua"), ElementsAre("a.lu"));
    EXPECT_THAT(files.at("aux_.lua"), ElementsAre("a.lu"));
    EXPECT_EQ(succeed("cat", {"rules", "--only", "a", "--out", at("one"), "--json"}).json()[0]["file"], "rules.a.lua");

    succeed("set", {"rules.x=1"});
    const GamePointer merged = load();
    const ScriptExport names(*merged);
    EXPECT_THAT(names.find("Rules.a.lua")->files(), ElementsAre("a.lu", "b.lu", "c.lu"));
    EXPECT_EQ(names.find("notes.lua"), nullptr);
}

}  // namespace
}  // namespace lupatch::test
