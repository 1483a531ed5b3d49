
#include "base/text.h"
#include "support/sandbox.h"
#include "support/tables_of.h"
#include "tables/names.h"

namespace lupatch::test {
namespace {

using testing::Pair;
using testing::UnorderedElementsAre;

/// Each test runs on stripped bytecode and on source, which must give the same tables.
class FindTables : public Sandbox, public testing::WithParamInterface<bool> {
protected:
    void make(const std::vector<std::pair<std::string, std::string>>& scripts, std::string_view toml = {}) {
        Files files;
        for (const auto& [name, source] : scripts) {
            if (GetParam()) {
                files[name + ".lu"] = containerWith({{name, source}});
            } else {
                files[name + ".lua"] = toBytes(source);
            }
        }
        putFiles(game, files);
        Catalog catalog = Catalog::builtIn();
        catalog.add(toml, "the test's catalog");
        loaded = loadGame(Scope::of(game), catalog);
        tables = tablesOf(*loaded);
    }

    /// By the cell's name. An inherited cell is in brackets.
    std::map<std::string, std::string> cells(std::string_view start = {}) const {
        std::map<std::string, std::string> texts;
        for (const Table& table : tables) {
            for (const TableRow& row : table.rows) {
                for (size_t column = 0; column < table.columns.size(); ++column) {
                    const TableCell& cell = row.cells.at(column);
                    const std::string name = table.name + "." + row.name + "." + table.columns[column].name;
                    if (cell.copies.empty() || !name.starts_with(start)) continue;
                    const std::string& text = cell.copies[0].use->text;
                    EXPECT_TRUE(texts.emplace(name, cell.isInherited ? "(" + text + ")" : text).second) << name;
                }
            }
        }
        return texts;
    }

    std::string cell(const std::string& name) const { return cells(name)[name]; }

    std::vector<std::string> tableNames() const {
        std::vector<std::string> names;
        for (const Table& table : tables) names.push_back(table.name);
        return names;
    }

    GamePointer loaded;
    std::vector<Table> tables;
};

INSTANTIATE_TEST_SUITE_P(, FindTables, testing::Bool(),
                         [](const auto& run) { return run.param ? "Bytecode" : "Source"; });

std::string bearCall(std::string_view variable, std::string_view name, int health) {
    return fmt::format(
        "{} = NPCDef('{}', 0x7348f82f, JOCK, 2, FACTION_COP, 60, false, {{0.3, 0.2, 0.9}}, {}, 1750, 1.5, "
        "{{0.4, 0.7, 1.0}}, COP_VOICE, 'revolver')\n",
        variable, name, health);
}

TEST_P(FindTables, ScriptsThatEachReturnALikeRecordAreItsRows) {
    make({{"bat", "return {hp = 2, speed = 9, drop = {gold = 1}}"},
          {"rat", "local t = {speed = 3, hp = 4} t.name = 'Rat' return t"},
          {"maker", "function Make() return {hp = 1, speed = 1} end"},
          {"options", "return {volume = 5, width = 640}"}});
    ASSERT_EQ(tables.size(), 1U);
    const std::string table = tables[0].name;
    EXPECT_EQ(tables[0].rows.size(), 2U);
    EXPECT_EQ(cell(table + ".bat.drop.gold"), "1");
    EXPECT_EQ(cell(table + ".rat.hp"), "4");
}

TEST_P(FindTables, NamesColumnsByTheFieldsThatAnotherScriptStoresTheArgumentsIn) {
    make({{"classes", "Ship = {} function Ship:__init(a, b, c) self.title = a self.hull = b or 1 self.guns = c end"},
          {"fleet", "A = Ship('Sloop', 30, {fore = 1}) B = Ship('Man-o-War', 90, {fore = 4}) B.hull = 95"}});
    EXPECT_THAT(cells(), UnorderedElementsAre(Pair("ship.sloop.title", "Sloop"), Pair("ship.sloop.hull", "30"),
                                              Pair("ship.sloop.fore", "1"), Pair("ship.man_o_war.title", "Man-o-War"),
                                              Pair("ship.man_o_war.hull", "95"), Pair("ship.man_o_war.fore", "4")));
}

TEST_P(FindTables, FindsLikeRecordsWithNestedFieldsAndAssignmentsFromElsewhere) {
    make({{"shop", "Stock = {axe = {cost = 5, stats = {cut = 2}, rare = true}} Stock.saw = {cost = 7, tier = HIGH}"},
          {"sale", "Stock.axe.stats.cut = 3"}});
    EXPECT_THAT(
        cells("shop_stock.axe."),
        UnorderedElementsAre(Pair("shop_stock.axe.cost", "5"), Pair("shop_stock.axe.stats.cut", "2"),
                             Pair("shop_stock.axe.rare", "true"), Pair("shop_stock.axe.sale.cost", "(5)"),
                             Pair("shop_stock.axe.sale.stats.cut", "3"), Pair("shop_stock.axe.sale.rare", "(true)")));
    EXPECT_EQ(cell("shop_stock.saw.tier"), "HIGH");
}

TEST_P(FindTables, NamesTheItemsOfAListByTheFieldThatTellsThemApart) {
    make({{"waves", "Waves = {{name = 'wave', id = 'bats', size = 3}, {name = 'wave', id = 'rats', size = 9}}"}});
    EXPECT_EQ(cell("waves.rats.size"), "9");
}

TEST_P(FindTables, FindsTheBranchesOfAnIfChain) {
    make({{"rules",
           "function Pick(o) if Mode == 'easy' then o:SetLives(5) o.speed = 1 "
           "elseif Mode == 'hard' or Mode == 'mad' then o:SetLives(1) o.speed = 3 end end"}});
    EXPECT_EQ(cell("rules_pick_mode.easy.setlives"), "5");
    EXPECT_EQ(cell("rules_pick_mode.hard.setlives"), "1");
}

TEST_P(FindTables, NeverMakesACellOfANumberThatSeveralRowsShare) {
    make({{"units", "local hp = 10 AddUnit('a', hp, 1) AddUnit('b', hp, 2) AddUnit('c', 30, 3)"}});
    ASSERT_THAT(tableNames(), ElementsAre("addunit"));
    const size_t column = std::ranges::find(tables[0].columns, "arg2", &TableColumn::name) - tables[0].columns.begin();
    EXPECT_TRUE(tables[0].rows[0].cells.at(column).copies.at(0).use->isComputed());
    EXPECT_FALSE(tables[0].rows[2].cells.at(column).copies.at(0).use->isComputed());
}

TEST_P(FindTables, KeepsClashingNamesApart) {
    make({{"a", "text('x', 1) text('y', 2) bear('x', 3) bear('y', 4) Foes = {p = {hp = 1}, q = {hp = 2}}"},
          {"b", "Foes = {p = {hp = 3}, q = {hp = 4}} bear('x', 5)"}});
    EXPECT_THAT(tableNames(), ElementsAre("a_foes", "b_foes", "bear_calls", "text_calls"));
    EXPECT_EQ(cell("bear_calls.x_a.arg2"), "3");
    EXPECT_EQ(cell("bear_calls.x_b.arg2"), "5");
}

TEST_P(FindTables, GivesALevelsOwnValuesARowThatInheritsTheRest) {
    make({{"island_npcs", bearCall("COPCURLY", "Curly", 180) + bearCall("MOE", "Moe", 90)},
          {"ep3cha2_npcs", "COPCURLY.maxHP = 360 COPCURLY.color[2] = 0.5"}});
    EXPECT_EQ(cell("bear.curly.health"), "180");
    EXPECT_EQ(cell("bear.curly.ep3_cha2.health"), "360");
    EXPECT_EQ(cell("bear.curly.ep3_cha2.green"), "0.5");
    EXPECT_EQ(cell("bear.curly.ep3_cha2.faction"), "(FACTION_COP)");
    EXPECT_EQ(cell("bear.curly.ep3_cha2.level"), "ep3_cha2");
    ASSERT_THAT(tableNames(), ElementsAre("bear"));
    EXPECT_THAT(tables[0].rows.at(1).aliases, testing::IsSupersetOf({"curly.ep3cha2", "curly.ep3challenge2"}));
}

TEST_P(FindTables, NamesMedalsByTheLevelThatOnlyAHashLinksThemTo) {
    std::string source;
    for (const auto& [level, score] : {std::pair("ep2_cha1", 500), std::pair("unknown", 700)}) {
        source += fmt::format(
            "local s{0} = engine.GradeScore() s{0}:AddGradeScore(engine.eGOLD_GRADE, {0}) local m = Mode() "
            "m:SetGradeScoreAttribute(s{0}) Manager:AddGameModeToLevel({1}, m)\n",
            score, nameHash(fmt::format("level_names_level_{}", level)));
    }
    make({{"gamemodes", source}, {"ep2_cha1_rules", "Ready = true"}});
    EXPECT_THAT(cells("grade.ep2_cha1"), ElementsAre(Pair("grade.ep2_cha1.gold", "500")));
}

TEST_P(FindTables, NamesAHashByTheGlobalThatHoldsItAndFindsPointsInAnyArgument) {
    make({{"names", "SCORE_KICK = 0x12345679"},
          {"events", "AddScoreEventDefinition(0x12345679, 2, 300.0) AddScoreEventDefinition(SCORE_HIT, 1, 50.0)"}});
    EXPECT_EQ(cell("event.kick.points"), "300.0");
    EXPECT_EQ(cell("event.hit.arg2"), "1");
}

TEST_P(FindTables, TakesATableFromAUsersCatalog) {
    make({{"zoo", "Spawn(3, PET_CAT, 9) Spawn(4, PET_DOG, 1)"}}, R"(
        version = 2
        [[table]]
        name = "pet"
        call = "Spawn"
        key = "arg2"
        shorten = "PET_*"
        skip = ["arg1", "{key}"]
        [[table.column]]
        name = "lives"
        from = "arg3"
        hangs_at = 10
    )");
    EXPECT_THAT(cells(), ElementsAre(Pair("pet.cat.lives", "9"), Pair("pet.dog.lives", "1")));
    EXPECT_EQ(tables.at(0).columns.at(0).hangsAt, 10);
}

TEST_P(FindTables, KeepsATableOfUnlikeRowsInProportionToItsScript) {
    constexpr size_t kRows = 1000;
    std::string source;
    for (size_t i = 0; i < kRows; ++i) source += fmt::format("AddThing('t{0}', {{size = 1, own{0} = 2}})\n", i);
    make({{"things", source}});
    ASSERT_EQ(tables.at(0).rows.size(), kRows);
    EXPECT_LT(tables[0].columns.size(), kRows / 2);
    EXPECT_EQ(cell("addthing.t999.size"), "1");
}

using SampleTables = SampleGame;

std::vector<std::string> rowNamesOf(const Game& game, std::string_view tableName) {
    std::vector<std::string> names;
    for (const TableRow& row : requireTable(game, tableName).rows) names.push_back(row.name);
    return names;
}

TEST_F(SampleTables, HaveRowsUnderTheirOwnNames) {
    const GamePointer sample = load();
    EXPECT_THAT(rowNamesOf(*sample, "bear"), testing::IsSupersetOf({"curly", "curly.ep1_cha1", "chubby.ep2_story"}));
    EXPECT_THAT(rowNamesOf(*sample, "class"), ElementsAre("jock", "cheerleader", "smart", "threat"));
    EXPECT_THAT(rowNamesOf(*sample, "fear"), Contains("witness_kill"));
    EXPECT_THAT(rowNamesOf(*sample, "grade"), ElementsAre("ep1_story", "ep1_cha1"));
    EXPECT_THAT(rowNamesOf(*sample, "timer"), ElementsAre("ep1_cha1"));
}

TEST_F(SampleTables, KeepAHatsRowWhenTheHatIsRenamed) {
    succeed("set", {"text.partyhat.en_us=Hat: Cone"});
    EXPECT_THAT(rowNamesOf(*load(), "hat"), ElementsAre("party_hat", "helmet", "crown"));
}

TEST_F(SampleTables, ShowNamesBesideHashes) {
    putFiles(game, {{"lu/extra.lu", containerWith({{"extra", "HELD = 0x12345679 Use(0x12345679, 0x23456789)"}})},
                    {"lu/extra.en_us.lu", lu::buildContainer(lu::newStrings({{0x23456789, "Mind the gap"}}), {})}});
    EXPECT_THAT(succeed("cat", {"extra"}).out, HasSubstr(R"(Use(--[[MEANS:"HELD":0x12345679]])"));
    EXPECT_THAT(succeed("grep", {"mind the gap"}).out, HasSubstr(R"(MEANS:"Mind the gap")"));
    EXPECT_THAT(succeed("grep", {R"(HASH:"npc_names_curly")"}).out, HasSubstr("naughtyisland_npcs:"));
}

TEST(TableEntries, AreRefusedWithTheLineAndTheCause) {
    const auto errorFor = [](std::string_view toml) { return errorOf([&] { Catalog().add(toml, "mine.toml"); }); };
    EXPECT_THAT(errorFor("[[table]]\nname = 'a'"), HasSubstr("line 1: a [[table]] needs one of call"));
    EXPECT_THAT(errorFor("[[table]]\nname = 'text'"), HasSubstr("line 2: the name 'text' is kept"));
    EXPECT_THAT(errorFor("[[table]]\nname = 'a.b'"), HasSubstr("only small letters"));
    EXPECT_THAT(errorFor("[[table]]\nname = 'a'\ncall = 'f'\n[[table.column]]\nnmae = 'x'"),
                HasSubstr("line 5: unknown key 'nmae'"));
    EXPECT_THAT(errorFor("levels = [['a#', 'b']]"), HasSubstr("as many #"));
}

}  // namespace
}  // namespace lupatch::test
