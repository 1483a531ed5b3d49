#include "base/text.h"
#include "support/sandbox.h"
#include "support/zip_writer.h"

namespace lupatch::test {
namespace {

using Doctor = SampleGame;

Json figureOf(const Json& report, std::string_view what) {
    for (const Json& figure : report["figures"]) {
        if (figure["what"].get<std::string>().starts_with(what)) return figure;
    }
    return {};
}

Json entryNamed(const Json& list, const std::string& name) {
    const auto found = std::find_if(list.begin(), list.end(), [&](const Json& entry) { return entry["name"] == name; });
    return found == list.end() ? Json() : *found;
}

Bytes languageFileWith(const lu::Strings& strings) {
    return lu::buildContainer(lu::newStrings(strings));
}

TEST_F(Doctor, PassesEveryTrialOnTheSampleAndWritesNothing) {
    const Json report = succeed("doctor", {"--json"}).json();
    for (const Json& trial : report["trials"]) {
        EXPECT_GT(trial["tried"], 0);
        EXPECT_EQ(trial["passed"], trial["tried"]);
    }
    EXPECT_EQ(figureOf(report, "insanity points")["found"], 12);
    EXPECT_EQ(figureOf(report, "copies of finishingscare")["agrees"], true);
    EXPECT_EQ(figureOf(report, "containers")["agrees"], false);
    EXPECT_TRUE(snapshot(game) == sampleGame());
    EXPECT_FALSE(pathExists(game / ".lupatch"));
}

TEST_F(Doctor, ComparesTheOriginalsAndShowsNoValue) {
    succeed("set", {"combo.3.multiplier=7777"});
    EXPECT_EQ(figureOf(succeed("doctor", {"--json"}).json(), "combo multipliers")["found"], 8);
    fs::remove_all(game / ".lupatch");
    const Outcome outcome = succeed("doctor", {"--json"});
    EXPECT_EQ(figureOf(outcome.json(), "combo multipliers")["found"], 7);
    EXPECT_THAT(outcome.out + succeed("doctor").out, Not(HasSubstr("7777")));
}

TEST_F(Doctor, NamesDamagedFilesWithoutPathsOrScriptText) {
    Bytes cut = sampleGame().at("lu/global.lu");
    cut.resize(cut.size() - 9);
    putFiles(game, {{"private name/cut.lu", cut},
                    {"lu/text.lu", containerWith({{"hidden", "x = 1 \"secret words\""}}, {.format = lu::Format::Luh})},
                    {".lupatch/history.json", toBytes("{")}});
    for (const Outcome& outcome : {run("doctor"), run("doctor", {"--json"})}) {
        EXPECT_EQ(outcome.code, 1);
        EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("cut.lu"), HasSubstr("text.lu"), HasSubstr("the history")));
        for (const char* kept : {"private name", "lupatch-test", "secret", "hidden"})
            EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr(kept)));
    }
}

TEST_F(Doctor, KnowsTheSequelAndTakesKanoRules) {
    putFiles(root / "pip", samples::panicInParadise());
    putFiles(root / "kano", samples::kanoRules());
    game = root / "pip";
    EXPECT_EQ(succeed("doctor", {"--json"}).json()["compared_with"], "Panic in Paradise");
    game = root / "kano";
    const Json report = succeed("doctor", {"--json"}).json();
    EXPECT_TRUE(report["compared_with"].is_null());
    EXPECT_GT(report["trials"]["values_edited"]["passed"], 100);
}

TEST_F(Doctor, TriesAnEditInEveryScriptWithOrWithoutNumbers) {
    const std::vector<std::pair<std::string, std::string>> scripts = {
        {"amount", "speed = 4"}, {"tight", "x=.5 y=1e9"}, {"words", "-- a note\nname = 'bear'"}};
    Files loose;
    std::vector<ZipEntry> entries = {{.name = "picture.png", .content = std::string(5000, 'p')}};
    for (const auto& [name, source] : scripts) {
        loose[name + ".lua"] = toBytes(source);
        entries.push_back({.name = name + ".lua", .content = source, .deflated = true});
    }
    putFiles(root, {{"game.love", writeZip(entries)}});
    putFiles(root / "loose", loose);
    putFiles(root,
             {{"x36.lu", containerWith(scripts)}, {"luh.lu", containerWith(scripts, {.format = lu::Format::Luh})}});
    for (const char* name : {"loose", "game.love", "x36.lu", "luh.lu"}) {
        game = root / name;
        EXPECT_EQ(succeed("doctor", {"--json"}).json()["trials"]["scripts_edited"],
                  (Json{{"passed", 3}, {"tried", 3}}));
    }
    game = root / "loose";
    EXPECT_TRUE(snapshot(game) == loose);
    putFiles(game, {{"odd.lua", toBytes("goto next")}});
    EXPECT_EQ(run("doctor", {"--json"}).json()["trials"]["scripts_edited"], (Json{{"passed", 3}, {"tried", 4}}));
}

TEST_F(Doctor, PassesOnAGameThatWasEditedBefore) {
    game = root / "loose";
    putFiles(game, {{"tune.lua", toBytes("speed = 0x10")}});
    succeed("set", {"tune.speed=17"});
    EXPECT_THAT(succeed("doctor").out, HasSubstr("No faults"));
}

TEST_F(Doctor, DoesNotPassAfterTryingNothing) {
    game = root / "textures.lu";
    putFiles(root, {{"textures.lu", lu::buildContainer({{.hash = 1, .type = 2, .bytes = Bytes(100, 7)}})}});
    const Outcome outcome = run("doctor");
    EXPECT_EQ(outcome.code, 1);
    EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("no script to try"), Not(HasSubstr("No faults"))));
}

TEST_F(Doctor, FindsBytecodeDeepInARecordOfAnotherType) {
    const Bytes bytecode = samples::compileLikeRetail("x = 1");
    Bytes texture(100'000, 7);
    append(texture, bytecode);
    game = root / "mixed.lu";
    putFiles(root, {{"mixed.lu",
                     lu::buildContainer({lu::newScript("a", bytecode), {.hash = 1, .type = 2, .bytes = texture}})}});
    EXPECT_EQ(run("doctor", {"--json"}).json()["bytecode_search"],
              (Json{{"records", 2}, {"of_other_types", 1}, {"unlisted", 1}}));
    EXPECT_THAT(run("doctor").out, HasSubstr("record 1, of type 0x00000002, holds bytecode"));
}

TEST_F(Doctor, SaysHowEachTableFitsAndWhatNearlyDid) {
    game = root / "odd";
    const char* bears =
        "NPCDef('secret1', 1, SECRET_CLASS, 1, COP, 1, false, nil, 765432) "
        "NPCDef('secret2', 1, SECRET_CLASS, 1, COP, 1, false, nil, secretHealth() + 1, 500)";
    putFiles(game, {{"a.lu", containerWith({{"secret_bears", bears},
                                            {"secret_loop", "for _, it in ipairs(all) do NPCDef(unpack(it)) end"},
                                            {"secret_fears", "npc:AddFear(FEAR_SECRET, 765432)"},
                                            {"weapons", "secret = 765432"}})}});
    const Outcome outcome = succeed("doctor", {"--json"});
    const Json tables = outcome.json()["tables"]["catalog"];
    const Json bear = entryNamed(tables, "bear");
    EXPECT_EQ(bear["rows"], 2);
    EXPECT_EQ(bear["calls_by_last_argument"], (Json{{"9", 1}, {"10", 1}}));
    EXPECT_EQ(bear["scripts_without_rows"], 1);
    const Json health = entryNamed(bear["columns"], "health");
    EXPECT_EQ(health["filled"], 1);
    EXPECT_EQ(health["computed"], 1);
    EXPECT_EQ(health["out_of_range"], 1);
    EXPECT_EQ(entryNamed(bear["columns"], "class")["types"], Json::array({"symbol"}));
    EXPECT_EQ(entryNamed(bear["columns"], "voice")["filled"], 0);
    EXPECT_EQ(entryNamed(tables, "fear")["rows"], 0);
    EXPECT_EQ(entryNamed(tables, "fear")["near_misses"], 1);
    EXPECT_EQ(entryNamed(tables, "weapon")["scripts_without_rows"], 1);

    const std::string text = succeed("doctor").out;
    EXPECT_THAT(text, testing::AllOf(HasSubstr("computed: health (1)"), HasSubstr("No sign of the tables: hat,")));
    for (const char* kept : {"secret", "765432"}) EXPECT_THAT(lowerCase(text + outcome.out), Not(HasSubstr(kept)));
}

TEST_F(Doctor, CountsTextByLanguageAndHashesThatNameNothing) {
    game = root / "odd";
    const uint32_t greeting = nameHash("SecretGreeting");
    const lu::Strings both = {{greeting, "Secret words"}, {77, "Secret too"}};
    const std::string script =
        fmt::format("Show({}) Play({}) Hide(0x9e3779b9) names = {{'SecretGreeting', 'SecretTune'}}", greeting,
                    nameHash("SecretTune"));
    std::vector<lu::NewRecord> damaged = lu::newStrings(both);
    damaged[0].bytes.resize(damaged[0].bytes.size() / 2);
    putFiles(game, {{"a.lu", containerWith({{"screen", script}})},
                    {"a.en_us.lu", languageFileWith(both)},
                    {"a.fr_fr.lu", lu::buildContainer(damaged)},
                    {"b.en_us.lu", lu::buildContainer({{.hash = 1, .type = 2, .bytes = Bytes(100, 7)}})},
                    {"a.jpn.lu", languageFileWith(both)}});
    const Outcome outcome = run("doctor", {"--json"});
    EXPECT_EQ(outcome.code, 1);
    const Json text = outcome.json()["text"];
    EXPECT_EQ(text["languages"]["en_us"],
              (Json{{"files", 2}, {"damaged_files", 0}, {"empty_files", 1}, {"strings", 2}, {"lacking", 0}}));
    EXPECT_EQ(text["languages"]["fr_fr"],
              (Json{{"files", 1}, {"damaged_files", 1}, {"empty_files", 0}, {"strings", 1}, {"lacking", 1}}));
    EXPECT_EQ(text["files_of_unknown_language"], 1);
    EXPECT_EQ(text["text_records_elsewhere"], 2);
    EXPECT_EQ(text["other_records"], (Json{{"0x00000002", 1}}));
    EXPECT_EQ(text["named_strings"], 1);
    EXPECT_EQ(text["used_strings"], 1);
    EXPECT_EQ(text["hashes"], 3);
    EXPECT_EQ(text["hashes_without_text"], 2);
    EXPECT_EQ(text["unknown_hashes"], 1);
    EXPECT_THAT(lowerCase(run("doctor").out + outcome.out), Not(HasSubstr("secret")));
}

}  // namespace
}  // namespace lupatch::test
