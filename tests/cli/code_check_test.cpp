// Mistakes in new code are found before the game runs it.
#include "base/hash.h"
#include "base/text.h"
#include "platform/whole_file.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

const std::vector<std::pair<std::string, std::string>> kCheckedScripts = {{"base", R"(
class("Foe")
function Foe:__init(name) self.name = name; self.maxHP = 100; self.boss = false end
function Foe:Roar(volume) engine.PlayAnim(self.name, "roar", volume, true) end
CRATE_DELAY = 5
COPCURLY = Foe("Curly")
Weapons = {[2889014331] = {costNP = 10, LUName = "Machete"}, [1277176665] = {costNP = 20, LUName = "Dimly"}}
AddScoreEventDefinition(SCORE_BOO, GROUP, PLAYER, 100.0, true)
AddScoreEventDefinition(SCORE_HISS, GROUP, PLAYER, 200.0, true)
AddScoreEventDefinition(SCORE_SPARE, GROUP, PLAYER, 300.0, true)
function Helper(foe) return foe.maxHP + Weapons[foe.weapon].costNP end
)"},
                                                                          {"level", R"(
local modes = engine.GameModeMgr_Get()
engine.SetSpeed(modes, CRATE_DELAY)
engine.PlayAnim("door", "open", 1.0, false)
COPCURLY:Roar(Helper(COPCURLY))
ApplyScoreEvent(SCORE_BOO)
ApplyScoreEvent(SCORE_HISS)
)"}};

/// The parameter says whether the scripts are stored as source.
class CodeCheck : public Sandbox, public testing::WithParamInterface<bool> {
protected:
    CodeCheck() {
        for (const auto& [name, text] : kCheckedScripts) {
            if (GetParam()) putFiles(game, {{name + ".lua", toBytes(text)}});
        }
        if (!GetParam()) putFiles(game, {{"global.lu", containerWith(kCheckedScripts)}});
    }

    std::string levelWith(const std::string& code) const {
        return file("level.lua", succeed("cat", {"level"}).out + code + "\n");
    }

    Json findingsOf(const std::string& code) const {
        return succeed("put", {"level", levelWith(code), "--dry-run", "--force", "--json"}).json()["findings"];
    }

    void expectOnly(const std::string& code, bool isHang, const std::string& words) const {
        const Json findings = findingsOf(code);
        ASSERT_EQ(findings.size(), 1U) << code << findings.dump(2);
        EXPECT_EQ(findings[0]["hang"], isHang) << code;
        EXPECT_THAT(findings[0]["message"].get<std::string>(), HasSubstr(words));
    }

    std::string modWith(const std::string& name, const std::string& fileName, const std::string& code) const {
        file(name + "/mod.toml", fmt::format("name = '{}'", name));
        file(name + "/scripts/" + fileName, code);
        return at(name);
    }
};

TEST_P(CodeCheck, ANearMissIsAHangWithTheNameThatWasMeant) {
    expectOnly("engine.GameModeMgr_Gte()", true, "Did you mean GameModeMgr_Get?");
    expectOnly("print(CRATE_DELY)", true, "Did you mean CRATE_DELAY?");
    expectOnly("CRATE_DELY = 3", true, "Did you mean CRATE_DELAY?");
    expectOnly("CURLY.maxHP = 1", true, "Did you mean COPCURLY?");
    expectOnly("COPCURLY.maxhp = 999", true, "Did you mean maxHP?");
    expectOnly("COPCURLY.maxhp = COPCURLY.maxhp * 2", true, "Did you mean maxHP?");
    expectOnly("COPCURLY.maxhp = 9 print(COPCURLY.maxhp)", true, "Did you mean maxHP?");
    expectOnly("print(string.fromat('a'))", true, "Did you mean format?");
    expectOnly("local reward = 1 print(reward, rewrad)", true, "Did you mean reward?");
    expectOnly("Weapons[HASH('Machte')].costNP = 5", true, "Did you mean Machete?");
    expectOnly("Weapons[HASH('Spoon')].costNP = 5", true, "Weapons[HASH(\"Spoon\")] is not in that table");
}

TEST_P(CodeCheck, AUseBeforeTheDefinitionIsAHang) {
    expectOnly("Later() function Later() end", true, "before its definition");
    expectOnly("later() local function later() end", true, "before its definition");
    expectOnly("Mine = {} Mine.Go() function Mine.Go() end", true, "before its definition");
}

TEST_P(CodeCheck, WhatMayBeRightIsOnlyAWarning) {
    expectOnly("engine.PlayAnim('door')", false, "is given 1 argument, where the game always passes 4");
    expectOnly("engine.PlayAnim('door', 2, 1.0, true)", false, "a number as argument 2");
    expectOnly("COPCURLY.Roar(1)", false, "with a colon");
    expectOnly("engine.Teleport(1)", false, "is in no script of the game");
    expectOnly("engine.GetSpeed()", false, "Did you mean SetSpeed?");
    expectOnly("print(CRATE_DELAY2)", false, "Did you mean CRATE_DELAY?");
    expectOnly("COPCURLY.bos = true", false, "Did you mean boss?");
    expectOnly("if CRATE_DELY then print(CRATE_DELY) end", false, "Did you mean CRATE_DELAY?");
}

TEST_P(CodeCheck, CorrectCodeHasNoFinding) {
    EXPECT_EQ(succeed("check", {"--json"}).json().size(), 0U);
    EXPECT_EQ(findingsOf(R"(
Counts = Counts or {}
function Soon() return Later(1) end
function Later(step) Counts.total = (Counts.total or 0) + step; return Counts.total end
class("Boss")
function Boss:__init() self.rage = 2 end
function Boss:Rage() return ("x"):rep(self.rage) .. table.concat({1, 2}, ",") end
COPCURLE = Foe("Curle")
Weapons[HASH("Spoon")] = {costNP = 1}
Weapons[HASH("Spoon")].costNP = Weapons[HASH("Machete")].costNP
if OtherMod then OtherMod.Greet() end
local oldHelper = Helper
function Helper(foe) return oldHelper(foe) + Soon() end
)"),
              Json::array());
}

TEST_P(CodeCheck, PutStopsAtAHangAndThenCheckSaysTheSame) {
    const size_t lines = splitLines(succeed("cat", {"level"}).out).size();
    const std::string edited = levelWith("-- a note\n\nprint(\n  CRATE_DELY,\n  1)");
    EXPECT_THAT(refusal("put", {"level", edited}), HasSubstr(fmt::format("level, line {} (your own edit)", lines + 4)));
    const Json said = succeed("put", {"level", edited, "--force", "--json"}).json()["findings"];
    const Outcome checked = run("check", {"--json"});
    EXPECT_EQ(checked.code, 1);
    EXPECT_EQ(checked.json(), said);
    // The hang is no longer new, wherever its line moves to.
    succeed("put", {"level", file("level.lua", "print(2)\n" + succeed("cat", {"level"}).out)});
}

TEST_P(CodeCheck, WhatIsRemovedMustNotBeInUse) {
    const std::string base = succeed("cat", {"base"}).out;
    const auto without = [&](const std::string& name) {
        return file("base.lua", replaceAll(base, name, "Other" + name));
    };
    EXPECT_THAT(refusal("put", {"base", without("Helper")}), HasSubstr("(the game's own code): Helper is still used"));
    EXPECT_THAT(refusal("put", {"base", without("Roar")}), HasSubstr("COPCURLY.Roar is still used"));
    EXPECT_THAT(refusal("row remove", {"event", "boo"}), HasSubstr("level, line"));
    succeed("row remove", {"event", "spare"});

    succeed("mod apply", {modWith("lib", "base.append.lua", "function Shared() return 1 end"),
                          modWith("user", "level.append.lua", "\nprint(Shared())")});
    EXPECT_THAT(refusal("mod remove", {"lib"}),
                HasSubstr("line 2 of scripts/level.append.lua (user): Shared is still used"));
    EXPECT_THAT(refusal("mod disable", {"lib"}), HasSubstr("Shared"));
    succeed("mod remove", {"user"});
    succeed("mod remove", {"lib"});
}

TEST_P(CodeCheck, AHangStopsAnAuthorAndOnlyWarnsAPlayer) {
    const std::string folder = modWith("slip", "level.append.lua", "-- slow\nprint(CRATE_DELY)\n");
    const std::string words = "level, line 2 of scripts/level.append.lua (slip): CRATE_DELY does not exist";
    EXPECT_THAT(refusal("mod apply", {folder}), HasSubstr(words));
    ASSERT_EQ(runCli({"mod", "build", folder, at("slip.lumod")}).code, 0);
    EXPECT_THAT(succeed("mod apply", {at("slip.lumod")}).err, HasSubstr("warning: " + words));
    succeed("mod disable", {"slip"});
    EXPECT_THAT(succeed("mod enable", {"slip"}).err, HasSubstr(words));
    const Json finding = run("check", {"--json"}).json()[0];
    EXPECT_EQ(finding["layer"], "slip");
    EXPECT_EQ(finding["script"], "level");
    EXPECT_EQ(finding["line"], 2);
}

INSTANTIATE_TEST_SUITE_P(BytecodeAndSource, CodeCheck, testing::Bool());

using CheckedSample = SampleGame;

TEST_F(CheckedSample, AFieldInOtherCapitalsIsNoCell) {
    const std::string bears = succeed("cat", {"naughtyisland_npcs"}).out;
    succeed("put", {"naughtyisland_npcs", file("npcs.lua", bears + "COPCURLY.maxhp = 999\n"), "--force"});
    EXPECT_EQ(get("bear.curly.health"), "135");
    succeed("put", {"naughtyisland_npcs", file("npcs.lua", bears + "COPCURLY.maxHP = 999\n")});
    EXPECT_EQ(get("bear.curly.health"), "999");
}

TEST_F(CheckedSample, CatWritesTheLanguageServersFiles) {
    succeed("cat", {"--out", at("sources")});
    EXPECT_EQ(Json::parse(readTextFile(root / "sources/.luarc.json"))["runtime.version"], "Lua 5.1");
    const std::string meta = readTextFile(root / "sources/meta/game.lua");
    EXPECT_TRUE(meta.starts_with("---@meta\n"));
    EXPECT_THAT(meta, HasSubstr("function engine.HazingScoreMgr_AddCombo(arg1, arg2, arg3) end"));
    EXPECT_THAT(meta, HasSubstr("\nCOPCURLY = "));
    succeed("put", {"--from", at("sources")});
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(CheckedSample, AHashLeadsToItsNameAndItsUses) {
    const Json found = runCli({"hash", "0x7348f82f", pathText(game), "--json"}).json();
    EXPECT_EQ(found["name"], "npc_names_curly");
    EXPECT_EQ(found["uses"][0]["script"], "naughtyisland_npcs");
    EXPECT_EQ(succeed("hash", {"npc_names_curly", "--json"}).json()["uses"], found["uses"]);
    for (const char* name : {"FX_Curly", "costume_names_Curly_desc", "rank_names_rank07"})
        EXPECT_EQ(succeed("hash", {std::to_string(nameHash(name)), "--json"}).json()["name"], name);
}

}  // namespace
}  // namespace lupatch::test
