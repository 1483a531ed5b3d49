#include "base/text.h"
#include "command.h"
#include "support/reference_data.h"
#include "support/sandbox.h"

namespace lupatch::test {

using CommandLine = SampleGame;
using ReferenceGames = Sandbox;

TEST_F(CommandLine, WrongCallsExitWithTwo) {
    for (const std::vector<std::string>& arguments :
         std::vector<std::vector<std::string>>{{},
                                               {"lsit"},
                                               {"list"},
                                               {"list", at("game"), "--nope"},
                                               {"set", at("game")},
                                               {"lzx"},
                                               {"lzx", "encode", "a", "b", "--window", "5"}}) {
        const Outcome outcome = runCli(arguments);
        EXPECT_EQ(outcome.code, 2) << join(arguments, " ");
        EXPECT_EQ(outcome.out, "");
    }
    EXPECT_THAT(runCli({"lsit"}).err, HasSubstr("Did you mean list"));
}

TEST_F(CommandLine, EveryCommandHasHelpWithAnExample) {
    EXPECT_THAT(runCli({"--version"}).out, testing::StartsWith("lupatch "));
    for (const cli::Command& command : cli::allCommands()) {
        EXPECT_THAT(succeed(std::string(command.name) + " --help").out,
                    HasSubstr(fmt::format("  lupatch {} ", command.name)));
    }
}

TEST_F(CommandLine, HelpListsEachCommandUnderItsTask) {
    const std::string help = runCli({"--help"}).out;
    size_t position = 0;
    for (const cli::CommandGroup& group : cli::commandGroups()) {
        position = help.find(fmt::format("\n{}:\n", group.title), position);
        ASSERT_NE(position, std::string::npos) << group.title;
        const std::string listed = help.substr(position, help.find("\n\n", position) - position);
        for (const cli::Command& command : group.commands)
            EXPECT_THAT(listed, HasSubstr(fmt::format("\n  {} ", split(command.name, ' ')[0])));
    }
}

TEST_F(CommandLine, ListGivesOneRowAValueAndOneObjectACopy) {
    const std::string table = succeed("list", {"finishingscare"}).out;
    EXPECT_EQ(splitLines(table).size(), 2U);
    EXPECT_THAT(table, Not(HasSubstr("\x1b")));
    const Json rows = succeed("list", {"finishingscare", "*time_left", "--json"}).json();
    ASSERT_EQ(rows.size(), 13U);
    EXPECT_THAT(rows[0].dump(),
                testing::StartsWith(R"({"name":"finishingscare.finishing_scare","value":500.0,"text":"500.0",)"
                                    R"("kind":"decimal","container":"lu/agentbear.lu","script":"finishingscare")"));
    EXPECT_TRUE(rows[12]["value"].is_null());
    EXPECT_EQ(rows[12]["kind"], "computed");
}

TEST_F(CommandLine, BackupsInHiddenFoldersAreNoCopiesButUpperCaseNamesAre) {
    const Bytes& bear = sampleGame().at("lu/copbear.lu");
    putFiles(game, {{".seamripper/copbear.lu", bear}, {"dlc/EXTRA.LU", bear}});
    EXPECT_EQ(succeed("list", {"finishingscare", "--json"}).json().size(), 13U);
}

TEST_F(CommandLine, AScriptWithoutAPathIsNamedByItsHash) {
    lu::NewRecord record = lu::newScript("ep3_story_rules", samples::compileLikeRetail(award("SCORE_WIN", "5")));
    std::fill_n(record.bytes.begin() + 0x28, 30 + 8, 0);
    putFiles(game, {{"x.lu", lu::buildContainer({record})}});
    EXPECT_EQ(get("rules.ep3_story.win"), "5");
}

TEST_F(CommandLine, SaysWhatAWrongInputIs) {
    const std::string disc = std::string(0x10000, '\0') + "MICROSOFT*XBOX*MEDIA";
    for (const auto& [content, what] :
         std::vector<std::pair<std::string, std::string>>{{disc, "disc image"},
                                                          {"LIVE....", "Xbox 360 package"},
                                                          {"CON ....", "Xbox 360 package"},
                                                          {"PIRS....", "Xbox 360 package"},
                                                          {"", "empty"}}) {
        const Outcome outcome = runCli({"list", file("wrong/download", content)});
        EXPECT_EQ(outcome.code, 1);
        EXPECT_THAT(outcome.err, HasSubstr(what));
    }
    EXPECT_THAT(runCli({"list", at("wrong")}).err, HasSubstr("no .lu containers"));
    EXPECT_THAT(runCli({"list", at("missing")}).err, HasSubstr("no such file"));
}

TEST_F(CommandLine, PackTakesAnEditedRecordAndKeepsWhatItReplaces) {
    const std::string container = at("game/lu/copbear.lu");
    ASSERT_EQ(runCli({"unpack", container, at("u")}).code, 0);
    EXPECT_THAT(runCli({"unpack", container, at("u")}).err, HasSubstr("not empty"));
    putFiles(root, {{"u/scripts/0001-finishingscare.luac", samples::compileLikeRetail(award("SCORE_NEW", "9"))}});
    ASSERT_EQ(runCli({"pack", at("u"), container}).code, 0);
    EXPECT_EQ(get("finishingscare.new"), "9");
    succeed("restore");
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(CommandLine, NoNameInAFileLeadsUnpackOutOfItsFolder) {
    putFiles(root, {{"evil.lu", containerWith({{"../../../up", ""}, {"..", ""}, {"C:con", ""}})}});
    const Outcome outcome = runCli({"unpack", at("evil.lu"), at("u"), "--json"});
    EXPECT_EQ(outcome.json()["files"].dump(),
              R"(["scripts/0000-up.luac","scripts/0001-__.luac","scripts/0002-c_con.luac"])");
    file("u/manifest.json",
         replaceAll(readTextFile(root / "u" / "manifest.json"), "scripts/0000-up.luac", "../evil.lu"));
    EXPECT_THAT(runCli({"pack", at("u"), at("new.lu")}).err, HasSubstr("outside"));
}

TEST_F(CommandLine, LzxRoundTripsAFile) {
    const std::string text(70000, 'a');
    ASSERT_EQ(runCli({"lzx", "encode", "--window", "65536", "--level", "best", file("in", text), at("packed")}).code,
              0);
    ASSERT_EQ(runCli({"lzx", "decode", "--window", "65536", "--size", "70000", at("packed"), at("back")}).code, 0);
    EXPECT_EQ(asText(readFile(root / "back")), text);
    EXPECT_EQ(runCli({"lzx", "decode", "--window", "65536", "--size", "70001", at("packed"), at("bad")}).code, 1);
    EXPECT_FALSE(pathExists(root / "bad"));
}

TEST_F(CommandLine, DemoNeverOverwritesOtherFiles) {
    succeed("demo");
    succeed("set", {"combo.max=9000"});
    EXPECT_THAT(refusal("demo"), HasSubstr("global.lu"));
}

TEST_F(ReferenceGames, ListGivesEveryExpectedRow) {
    SKIP_WITHOUT_REFERENCE_DATA();
    const std::string expected = readTextFile(referenceData() / "games" / "expected.tsv");
    std::multiset<std::string> found = {"game\tname\ttext\tcontainer"};
    for (const std::string name : {"nb1", "pip", "ps3"}) {
        game = referenceData() / "games" / name;
        for (const Json& row : succeed("list", {"--json"}).json()) {
            if (row["kind"] != "computed") found.insert(join({name, row["name"], row["text"], row["container"]}, "\t"));
        }
    }
    const std::vector<std::string_view> lines = splitLines(expected);
    EXPECT_EQ(found, std::multiset<std::string>(lines.begin(), lines.end()));
}

TEST_F(ReferenceGames, UnpackThenPackGivesTheSameBytes) {
    SKIP_WITHOUT_REFERENCE_DATA();
    int count = 0;
    for (const auto& [name, bytes] : snapshot(referenceData() / "games")) {
        if (!name.ends_with(".lu")) continue;
        const std::string folder = at(std::to_string(++count));
        EXPECT_EQ(runCli({"unpack", pathText(below(referenceData() / "games", name)), folder}).code, 0);
        EXPECT_EQ(runCli({"pack", folder, folder + ".lu"}).code, 0);
        EXPECT_TRUE(readFile(toPath(folder + ".lu")) == bytes) << name;
    }
    EXPECT_GT(count, 20);
}

}  // namespace lupatch::test
