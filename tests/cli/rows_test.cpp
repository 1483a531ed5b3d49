// Rows and blank cells, on the sample games and on small scripts of each shape.
#include "app/session.h"
#include "base/text.h"
#include "platform/whole_file.h"
#include "support/sandbox.h"
#include "tables/names.h"

namespace lupatch::test {
namespace {

class Rows : public SampleGame {
protected:
    std::string script(const std::string& name) const { return succeed("cat", {name}).out; }
    std::string mod(const std::string& name, const std::string& lines) const {
        file(name + "/mod.toml", fmt::format("name = '{}'\n", name));
        file(name + "/values.txt", lines);
        return at(name);
    }
    std::string madeLines(std::vector<std::string> options = {}) const {
        fs::remove_all(root / "made");
        options.insert(options.begin(), {at("made"), "--source"});
        succeed("mod make", options);
        return readTextFile(root / "made" / "values.txt");
    }
};

TEST_F(Rows, ABearGetsItsOwnKeyVariableAndText) {
    succeed("set", {"bear.curly.max_fear=1234"});
    const Outcome added = succeed("row add", {"bear", "bruno", "--like", "curly", "health=400"});
    EXPECT_THAT(added.err, HasSubstr("appears in the game only where a script uses it: bruno is BRUNO"));
    EXPECT_THAT(script("naughtyisland_npcs"), HasSubstr("BRUNO = NPCDef(\"Bruno\", --[[HASH:\"npc_names_bruno\""));
    EXPECT_EQ(get("bear.bruno.health"), "400");
    EXPECT_EQ(get("bear.bruno.max_fear"), "1234");
    EXPECT_EQ(get("bear.curly.health"), "135");
    EXPECT_THAT(get("text.bruno.fr_fr"), HasSubstr("Bruno"));
    EXPECT_EQ(get("text.bear.bruno.en_us"), get("bear.bruno.label"));
}

TEST_F(Rows, AnExactCopyOfAStepLeavesItsModelWithTheModThatSetsIt) {
    file("code/scripts/scoremanager.append.lua", "EXTRA = 1");
    succeed("mod apply", {mod("steep", "combo.2.multiplier = 3")});
    EXPECT_THAT(succeed("row add", {"combo", "3", "--like", "2"}).err, Not(HasSubstr("no longer has a place")));
    succeed("set", {"combo.3.threshold=90"});
    succeed("mod apply", {mod("code", "")});
    EXPECT_THAT(madeLines({"--mine"}), testing::AllOf(HasSubstr("add combo.3 like 2\n"), Not(HasSubstr("combo.2"))));
    succeed("mod remove", {"steep"});
    EXPECT_EQ(get("combo.2.multiplier"), "2.0");
    EXPECT_EQ(get("combo.2.threshold"), "50.0");
    EXPECT_EQ(get("combo.3.multiplier"), "3.0");
    EXPECT_EQ(get("combo.3.threshold"), "90.0");
}

TEST_F(Rows, ExactCopiesOfAStepTravelAsLinesAndLeaveNoTrace) {
    for (const char* step : {"3", "4"}) succeed("row add", {"combo", step, "--like", "2"});
    EXPECT_THAT(madeLines(), testing::AllOf(HasSubstr("add combo.3 like 2\n"), HasSubstr("add combo.4 like 3\n")));
    for (const char* step : {"4", "3"}) succeed("row remove", {"combo", step});
    EXPECT_EQ(succeed("list", {"--changed", "--json"}).json(), Json::array());
}

TEST_F(Rows, AHatKeepsItsGivenNameInEveryCopy) {
    succeed("row add", {"hat", "viking", "--like", succeed("table", {"hat", "--json"}).json()[0]["row"]});
    succeed("set", {"hat.viking.label=Horns", "hat.viking.health=333"});
    const Json last = succeed("table", {"hat", "--json"}).json().back();
    EXPECT_EQ(last["row"], "viking");
    EXPECT_EQ(last["label"], "Horns");
    EXPECT_FALSE(last.contains("copies_differ"));
    EXPECT_EQ(get("text.viking.fr_fr"), "Horns");
    EXPECT_EQ(succeed("list", {"hat.viking.health", "--json"}).json().size(),
              succeed("list", {"hat.*.health", "--json"}).json().size() / 4);
}

TEST_F(Rows, RemovingWhatWasAddedGivesTheOriginalBytes) {
    const Files original = snapshot(game);
    const std::vector<std::array<std::string, 3>> rows = {{"bear", "bruno", "chubby"},
                                                          {"event", "my_event", "destroy_bbq"},
                                                          {"class", "brute", "jock"},
                                                          {"combo", "3", "5"},
                                                          {"grade", "ep9_story", "ep1_story"}};
    for (const auto& [table, key, model] : rows) {
        succeed("row add", {table, key, "--like", model});
        EXPECT_NE(snapshot(game), original) << table;
        succeed("row remove", {table, key});
        EXPECT_EQ(snapshot(game), original) << table;
    }
    succeed("set", {"bear.chubby.hat=cophat01", "bear.chubby.ep1_cha1.health=500", "bear.chubby.melee=120"});
    succeed("set", {"bear.chubby.hat=nil", "bear.chubby.ep1_cha1.health=nil", "bear.chubby.melee=nil"});
    EXPECT_EQ(snapshot(game), original);
}

TEST_F(Rows, BlankCellsAreWrittenAsOthersAre) {
    succeed("set", {"bear.chubby.hat=cophat01", "bear.chubby.ep1challenge1.health=old*2",
                    "bear.curly.ep1_cha1.shooting_speed=2"});
    EXPECT_THAT(script("naughtyisland_npcs"),
                testing::ContainsRegex("CHUBBY = [^\n]*\\{\\{\"cophat01\", \"joint_Head\"\\}\\}\\)"));
    EXPECT_THAT(script("ep1cha1_npcs"), HasSubstr("COPCURLY.shootingSpeed = 2.0\n"));
    EXPECT_EQ(get("bear.chubby.ep1_cha1.health"), std::to_string(2 * std::stoi(get("bear.chubby.health"))));
    succeed("set", {"bear.*.melee=7"});
    EXPECT_THAT(script("naughtyisland_npcs"), Not(HasSubstr("closeRange"))) << "a pattern skips blank cells";
}

TEST_F(Rows, BadInputChangesNothing) {
    EXPECT_THAT(refusal("row add", {"bear", "Curly", "--like", "chubby"}), HasSubstr("has a row 'curly' already"));
    EXPECT_THAT(refusal("row add", {"bear", "x", "--like", "curli"}), HasSubstr("Did you mean curly"));
    EXPECT_THAT(refusal("row add", {"bear", "x\"]]", "--like", "curly"}), HasSubstr("cannot be a key"));
    EXPECT_THAT(refusal("row add", {"bear", "x", "--like", "curly", "helth=1"}), HasSubstr("Did you mean health"));
    EXPECT_THAT(refusal("row add", {"combo", "11", "--like", "8"}), HasSubstr("from 1 to 9"));
    EXPECT_THAT(refusal("row add", {"combo", "top", "--like", "8"}), HasSubstr("needs a number"));
    EXPECT_THAT(refusal("row remove", {"bear", "chubby", "nobody"}), HasSubstr("no row 'nobody'"));
    EXPECT_THAT(refusal("set", {"bear.chubby.health=nil"}), HasSubstr("every row has a value there"));
    EXPECT_THAT(refusal("set", {"bear.chubby.melee=old*2"}), HasSubstr("no old value"));
    EXPECT_THAT(refusal("set", {"bear.chubby.melee=1.5"}), HasSubstr("whole number"));
    EXPECT_THAT(refusal("set", {"bear.chubby.ep9_story.health=5"}),
                HasSubstr("no script in which the level ep9_story"));
    EXPECT_THAT(refusal("set", {"--from", file("a.txt", "add bear.bruno\n")}),
                HasSubstr("line 1: expected add TABLE.KEY like ROW"));
}

TEST_F(Rows, AVariableThatIsTakenIsLeftAlone) {
    EXPECT_THAT(succeed("row add", {"bear", "high", "--like", "chubby"}).err, HasSubstr("high is HIGH_2"));
}

TEST_F(Rows, ScoresSeeAPendingStepAndEvent) {
    std::vector<std::string> notes;
    Session session(openWorkspace(), {}, notes);
    session.edit({Assignment::parse("combo.8.threshold=2100")});
    session.edit({Assignment::addingRow("combo", "9", "8")});
    EXPECT_EQ(requireCell(session.game(), "combo.9.threshold").use().text, "2100.0");
    EXPECT_TRUE(std::ranges::any_of(session.findings(), [](const score::Finding& finding) {
        return finding.text.find("combo.9.threshold") != std::string::npos;
    }));
    session.undo();
    EXPECT_FALSE(findCell(session.game(), "combo.9.threshold"));
    EXPECT_EQ(session.edits().valueOf(requireCell(session.game(), "combo.8.threshold").copies()[0]).text(), "2100.0");

    succeed("row add", {"event", "prank", "--like", "destroy_bbq", "points=777"});
    EXPECT_THAT(succeed("score", {"event.prank"}).out, HasSubstr("777"));
}

TEST_F(Rows, TravelAsWordsAndCodeAsCode) {
    succeed("row add", {"bear", "bruno", "--like", "curly", "label=Big Bruno"});
    succeed("row add", {"combo", "3", "--like", "2", "threshold=100", "multiplier=3"});
    succeed("row remove", {"combo", "6"});
    succeed("set", {"bear.bruno.health=401", "combo.4.threshold=160", "bear.chubby.ep1_cha1.health=500"});
    succeed("put", {"naughtyisland_npcs",
                    file("a.lua", script("naughtyisland_npcs") + "OTTO = NPCDef(\"Otto\", 5, JOCK, 1)\n")});
    const std::string lines = madeLines();
    for (const char* line :
         {"add bear.bruno like curly\n", "add combo.3 like 2\n", "remove combo.6\n", "bear.bruno.health = 401\n",
          "combo.4.threshold = 160.0\n", "bear.chubby.ep1_cha1.health = 500\n", "bear.bruno.label = \"Big Bruno\"\n"})
        EXPECT_THAT(lines, HasSubstr(line));
    EXPECT_THAT(readTextFile(root / "made/scripts/naughtyisland_npcs.patch"),
                testing::AllOf(HasSubstr("Otto"), Not(HasSubstr("Bruno"))));
    const std::string bears = script("naughtyisland_npcs");
    const std::string ladder = script("scoremanager");
    ASSERT_EQ(runCli({"mod", "build", at("made"), at("made.lumod")}).code, 0);
    succeed("mod apply", {at("made.lumod")});
    EXPECT_EQ(script("naughtyisland_npcs"), bears) << "the author has it once";
    EXPECT_EQ(script("scoremanager"), ladder);
    succeed("restore");
    succeed("mod apply", {at("made.lumod")});
    EXPECT_EQ(script("naughtyisland_npcs"), bears);
    EXPECT_EQ(script("scoremanager"), ladder);
}

TEST_F(Rows, ModsCombine) {
    const Files original = snapshot(game);
    succeed(
        "mod apply",
        {mod("a",
             "add bear.bruno like curly\nbear.bruno.health = 400\nadd combo.9 like 8\ncombo.9.threshold = old + 100\n"
             "remove combo.2\ncombo.3.threshold = 151\nremove event.destroy_radio\n"),
         mod("b",
             "add bear.otto like bruno\nbear.*.health = old * 2\nadd combo.9 like 8\ncombo.9.threshold = old + 200\n"
             "remove event.destroy_radio\ntext.otto.fr_fr = Ôtto\nbear.bruno.melee = 111\n")});
    EXPECT_EQ(get("bear.bruno.health"), "800");
    EXPECT_EQ(get("bear.bruno.melee"), "111");
    EXPECT_EQ(get("text.otto.fr_fr"), "Ôtto");
    EXPECT_EQ(get("combo.2.threshold"), "151.0");
    EXPECT_EQ(get("combo.8.threshold"), "2150.0");
    EXPECT_EQ(get("combo.9.threshold"), "2250.0");
    succeed("set", {"bear.bruno.max_fear=999"});
    succeed("mod apply", {mod("a", "add bear.first like chubby\nadd bear.bruno like curly\n")});
    EXPECT_EQ(get("bear.bruno.max_fear"), "999") << "an edit goes by the key";
    succeed("row add", {"combo", "2", "--like", "1", "threshold=20"});
    EXPECT_THAT(madeLines({"--mine"}), testing::AllOf(HasSubstr("add combo.2 like 1\n"), Not(HasSubstr("combo.10"))));
    succeed("undo");
    succeed("mod remove", {"a"});
    succeed("mod remove", {"b"});
    EXPECT_EQ(snapshot(game), original);
}

TEST_F(Rows, TheSameKeyConflicts) {
    const std::string hat = succeed("table", {"hat", "--json"}).json()[0]["row"];
    const std::vector<std::array<std::string, 3>> rows = {{"bear.bruno", "curly", "health"},
                                                          {"event.prank", "destroy_bbq", "points"},
                                                          {"hat.viking", hat, "health"},
                                                          {"grade.ep9_story", "ep1_story", "bronze"}};
    for (const auto& [row, model, column] : rows) {
        const std::string lines = fmt::format("add {0} like {1}\n{0}.{2} = ", row, model, column);
        succeed("mod apply", {mod("a", lines + "301\n")});
        EXPECT_THAT(refusal("mod apply", {mod("b", lines + "302\n")}), HasSubstr("conflict")) << row;
        succeed("restore");
    }
    succeed("mod apply", {mod("a", "bear.chubby.ep1_cha1.health = 301\n")});
    EXPECT_THAT(refusal("mod apply", {mod("b", "bear.chubby.ep1_cha1.health = 302\n")}),
                HasSubstr("301 from a, but 302 from b"));
    succeed("mod apply", {at("b"), "--prefer", "new"});
    succeed("mod remove", {"a"});
    EXPECT_EQ(get("bear.chubby.ep1_cha1.health"), "302");
    succeed("put",
            {"scoreevents",
             file("e.lua", script("scoreevents") + "AddScoreEventDefinition(SCORE_PRANK, SCORE_GROUP_ACTION, 5.0)\n"),
             "--force"});
    EXPECT_THAT(refusal("mod apply", {mod("c", "add event.prank like destroy_bbq\n")}),
                HasSubstr("two rows have the same key"));
}

TEST_F(Rows, ASheetAddsRowsAndFillsCells) {
    const std::string sheet = file("bears.csv",
                                   "bear;like;label;health;hat;shooting_speed\nbruno;curly;Big Bruno;400;;1,25\n"
                                   "chubby;;;;cophat01;\nchubby.ep1_cha1;;;500;;\n");
    for (int time = 0; time < 2; ++time) {
        succeed("set", {"--from", sheet});
        EXPECT_EQ(get("bear.bruno.shooting_speed"), "1.25");
        EXPECT_EQ(get("bear.bruno.label"), "Big Bruno");
        EXPECT_EQ(get("bear.chubby.hat"), "cophat01");
        EXPECT_EQ(get("bear.chubby.ep1_cha1.health"), "500");
    }
    succeed("restore");
    mod("a", "");
    fs::copy_file(sheet, root / "a" / "bears.csv");
    succeed("mod apply", {at("a")});
    EXPECT_EQ(get("bear.bruno.health"), "400");
}

/// A folder with one script, `s.lua`.
class RowsInSource : public Sandbox {
protected:
    /// The script after a command, which must also be undone by `back`.
    std::string after(const std::string& source, const std::string& command, const std::string& back = {}) const {
        putFiles(game, {{"s.lua", toBytes(source)}});
        const auto runLines = [&](const std::string& lines) {
            return run("set", {"--from", file("lines.txt", lines)});
        };
        const Outcome outcome = runLines(command);
        if (outcome.code != 0) return outcome.err;
        std::string text = readTextFile(game / "s.lua");
        if (back.empty()) return text;
        EXPECT_EQ(runLines(back).err, "");
        EXPECT_EQ(readTextFile(game / "s.lua"), source);
        return text;
    }
};

TEST_F(RowsInSource, CallsKeepTheirLayout) {
    EXPECT_EQ(
        after(
            "reg_tool('m:axe', {\r\n\tcut = 2, -- sharp\r\n})\r\n\r\nreg_tool('m:saw', {cut = 5}) -- old\r\n\r\ndone()",
            "add reg_tool.m_pick like m_axe\nreg_tool.m_pick.cut = 9", "remove reg_tool.m_pick"),
        "reg_tool('m:axe', {\r\n\tcut = 2, -- sharp\r\n})\r\n\r\nreg_tool('m:saw', {cut = 5}) -- old\r\n\r\n"
        "reg_tool('m:pick', {\r\n\tcut = 9, -- sharp\r\n})\r\n\r\ndone()");
}

TEST_F(RowsInSource, EntriesCountUp) {
    EXPECT_EQ(after("T = {\n  a = {name = \"a\", pos = 1, n = 7},\n  b = {name = \"b\", pos = 2, n = 7},\n  c = {name "
                    "= \"c\", pos = 3, n = 9}\n}\n",
                    "add s_t.d like a", "remove s_t.d"),
              "T = {\n  a = {name = \"a\", pos = 1, n = 7},\n  b = {name = \"b\", pos = 2, n = 7},\n  c = {name = "
              "\"c\", pos = 3, n = 9},\n"
              "  d = {name = \"d\", pos = 4, n = 7}\n}\n");
}

TEST_F(RowsInSource, ListsOnOneLine) {
    EXPECT_EQ(after("T = {{x=1,y=5},{x=8,y=2}}", "add s_t.2 like 2\ns_t.2.x=3", "remove s_t.2"),
              "T = {{x=1,y=5},{x=3,y=2},{x=8,y=2}}");
}

TEST_F(RowsInSource, Branches) {
    const std::string source =
        "if M == 'a' then\n  Lives(5)\n  Speed(1.5)\nelseif M == 'b' then\n  Lives(3)\nelse\n  Quit()\nend\n";
    EXPECT_EQ(after(source, "add s_m.c like b\ns_m.c.speed = 2", "remove s_m.c"),
              "if M == 'a' then\n  Lives(5)\n  Speed(1.5)\nelseif M == 'b' then\n  Lives(3)\nelseif M == 'c' then\n  "
              "Lives(3)\n  Speed(2.0)\nelse\n  Quit()\nend\n");
    EXPECT_EQ(after(source, "remove s_m.a"), "if M == 'b' then\n  Lives(3)\nelse\n  Quit()\nend\n");
}

TEST_F(RowsInSource, ObjectsBringTheirStatements) {
    EXPECT_EQ(after("local bat = New()\nbat.hp = 2\nbat.speed = 9\nAll:add(bat)\nlocal rat = New()\nrat.hp = "
                    "4\nrat.speed = 3\nAll:add(rat)\n",
                    "add s_hp.cat like bat", "remove s_hp.cat"),
              "local bat = New()\nbat.hp = 2\nbat.speed = 9\nAll:add(bat)\nlocal rat = New()\nrat.hp = 4\nrat.speed = "
              "3\nAll:add(rat)\n"
              "local cat = New()\ncat.hp = 2\ncat.speed = 9\nAll:add(cat)\n");
}

TEST_F(RowsInSource, NumberedSymbolsGetTheNextNumber) {
    EXPECT_EQ(after("CAT, DOG = 1, 2\nmake_pet(CAT, 9)\nmake_pet(DOG, 1)\n", "add make_pet.owl like cat",
                    "remove make_pet.owl"),
              "CAT, DOG = 1, 2\nOWL = 3\nmake_pet(CAT, 9)\nmake_pet(DOG, 1)\nmake_pet(OWL, 9)\n");
}

TEST_F(RowsInSource, MissingArgumentsAndFields) {
    const std::string source = "make_it('a', 1, 2, {x = 1, y = 2.5})\nmake_it('b', 3)\nmake_it('c', 4)\n";
    EXPECT_EQ(after(source, "make_it.b.y = 7\nmake_it.b.x = 8\nmake_it.c.arg3 = 5"),
              "make_it('a', 1, 2, {x = 1, y = 2.5})\nmake_it('b', 3, nil, {y = 7.0, x = 8})\nmake_it('c', 4, 5)\n");
}

TEST_F(RowsInSource, WhatIsUnsafeIsRefusedWithItsCode) {
    EXPECT_THAT(after("if try_it('a', 1) then x() end\nif try_it('b', 2) then y() end\n", "add try_it.c like b"),
                testing::AllOf(HasSubstr("part of a larger statement"),
                               HasSubstr("at line 2:\n    if try_it('b', 2) then y()")));
    EXPECT_THAT(after("L = {}\nL[1] = make_it('a', 1)\nL[2] = make_it('b', 2)\n", "add make_it.c like a"),
                HasSubstr("would take the place"));
    EXPECT_THAT(after("local a = make_it('a', 1)\nlocal b = make_it('b', 2)\nreturn b\n", "remove make_it.b"),
                HasSubstr("return b"));
    EXPECT_THAT(after("local v\nv = make_it('a', 1)\nv = make_it('b', 2)\nreturn v\n", "add make_it.c like a"),
                HasSubstr("later code uses"));
}

class RowsInSequel : public Sandbox {
protected:
    RowsInSequel() { putFiles(game, samples::panicInParadise()); }
};

TEST_F(RowsInSequel, KeepTheScriptsSizeOrAreRefused) {
    const Files original = snapshot(game);
    const size_t size = succeed("cat", {"weapons"}).out.size();
    succeed("set", {"weapon.rake.hp=20"});
    EXPECT_EQ(succeed("cat", {"weapons"}).out.size(), size);
    EXPECT_EQ(get("weapon.rake.hp"), "20");
    EXPECT_THAT(refusal("set", {"weapon.machete.hp=30000"}), HasSubstr("hang"));
    std::string many;
    for (int i = 0; i < 30; ++i) many += fmt::format("add weapon.axe{} like rake\n", i);
    EXPECT_THAT(refusal("set", {"--from", file("many.txt", many)}),
                testing::AllOf(HasSubstr("weapons"), HasSubstr("bytes")));
    succeed("set", {"weapon.rake.hp=nil"});
    EXPECT_EQ(snapshot(game), original);
}

}  // namespace
}  // namespace lupatch::test
