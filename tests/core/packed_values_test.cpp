// A game's values are unpacked bit by bit, as commands ask for them. That must never show in a result.
#include "support/sandbox.h"
#include "tables/catalog_tables.h"
#include "tables/tables.h"

namespace lupatch::test {
namespace {

class PackedValues : public Sandbox {
protected:
    /// Each script gets a container of its own.
    GamePointer gameOf(const std::vector<std::pair<std::string, std::string>>& scripts) {
        for (const auto& script : scripts) putFiles(game, {{script.first + ".lu", containerWith({script})}});
        return load();
    }
};

TEST_F(PackedValues, ScoringValuesStayInPlaceWhenTheOthersFollow) {
    const GamePointer loaded = gameOf({{"pickup", award("SCORE_FOUND", "50") + " a = 1 b = 2 c = 3"}});
    const Numbers& numbers = loaded->tables().numbers();
    const std::optional<Cell> scoring = numbers.find("pickup.found");
    ASSERT_EQ(scoring, numbers.scoring().at(0));
    const Use* use = &numbers.scoring()[0].use();

    const std::optional<Cell> other = numbers.find("pickup.c");
    ASSERT_EQ(numbers.all().size(), 4U);
    EXPECT_EQ(scoring, numbers.all().front());
    EXPECT_EQ(other, numbers.all().back());
    EXPECT_EQ(use, loaded->files()[0].scripts[0].values->uses.data());
}

TEST_F(PackedValues, APlainNumberWithAScoringValuesNameIsACopyOfIt) {
    const GamePointer loaded = gameOf({{"bar", "engine.HazingScoreMgr_SetMaxComboScore(2550)"}, {"combo", "max = 7"}});
    ASSERT_EQ(loaded->tables().numbers().scoring().size(), 1U);
    EXPECT_EQ(loaded->tables().numbers().scoring()[0].copies().size(), 2U);
    EXPECT_EQ(loaded->tables().numbers().all().size(), 1U);
}

TEST_F(PackedValues, AHashIsNamedByAWordOfAScriptThatIsStillPacked) {
    const GamePointer loaded = gameOf({{"a", fmt::format("id = {}", nameHash("CallCops"))}, {"b", "x = 'CallCops'"}});
    EXPECT_EQ(loaded->files()[0].scripts[0].values->uses.at(0).hashName, "CallCops");
}

std::map<std::string, std::string> textsOfCells(const Table& table) {
    std::map<std::string, std::string> texts;
    for (const Cell& cell : cellsOf(table)) texts[cell.name()] = cell.use().text;
    return texts;
}

TEST_F(PackedValues, ACatalogTableAloneStillSeesTheScriptsThatNameOrChangeItsCells) {
    const GamePointer loaded = gameOf({{"bears", "CHUBBY = NPCDef('chubby', 1, 300)"},
                                       {"npc", "function NPCDef:__init(a, b, c) self.maxHP = c end"},
                                       {"ep1cha4_npcs", "CHUBBY.maxHP = 360"},
                                       {"unrelated", "Door = {} Door.speed = 2"}});
    const std::map<std::string, std::string> cells = textsOfCells(*loaded->tables().ofCatalog().at(0));
    EXPECT_EQ(cells.at("bear.chubby.health"), "300");
    EXPECT_EQ(cells.at("bear.chubby.ep1_cha4.health"), "360");
    GameRecords ofAllScripts(*loaded);
    std::unordered_set<const RecordField*> usedFields;
    EXPECT_EQ(cells, textsOfCells(buildCatalogTable(ofAllScripts, loaded->catalog().tables().at(0), usedFields)));
}

}  // namespace
}  // namespace lupatch::test
