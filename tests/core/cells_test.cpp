// Every copy has a cell, the cell has one name, and finding it costs no more than its own table.
#include "app/ship.h"
#include "change/assign.h"
#include "change/value_search.h"
#include "game/game_text.h"
#include "lu/language_file.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

class SampleCells : public SampleGame {
protected:
    /// The language files are away while the work is done, so each one that it opens is remembered as a problem.
    size_t languageFilesOpenedBy(const std::function<void(const WorkspacePointer&)>& work) const {
        const WorkspacePointer workspace = openWorkspace();
        Files away = snapshot(game);
        std::erase_if(away, [](const auto& entry) { return lu::languageOfFile(entry.first).empty(); });
        for (const auto& entry : away) fs::remove(below(game, entry.first));
        work(workspace);
        putFiles(game, away);
        return workspace->game().text().problems().size();
    }
};

TEST_F(SampleCells, EveryCopyLeadsToItsCellAndBothNamesLeadBack) {
    const GamePointer loaded = load();
    const std::vector<Cell> cells = allCells(*loaded);
    ASSERT_GT(cells.size(), 100U);
    for (const Cell& cell : cells) {
        EXPECT_EQ(findCell(*loaded, cell.name()), cell) << cell.name();
        for (const Copy& copy : cell.copies()) {
            EXPECT_EQ(loaded->tables().cellOf(copy), cell) << cell.name();
            EXPECT_EQ(findCell(*loaded, loaded->tables().scriptNameOf(copy)), cell) << cell.name();
        }
    }
}

TEST_F(SampleCells, AFindingIsGivenOnceAndUnderTheCellsName) {
    const GamePointer loaded = load();
    const std::string inScript = requireCell(*loaded, "bear.curly.health").use().name;
    succeed("set", {inScript + "=99999", "bear.curly.ep1_cha1.health=400"});
    const Json findings = succeed("check", {"--json"}).json();
    ASSERT_EQ(findings.size(), 1U) << findings;
    EXPECT_THAT(findings[0]["message"].get<std::string>(), testing::StartsWith("bear.curly.health (99999)"));
    EXPECT_EQ(findings[0]["names"], Json::array({inScript}));
}

TEST_F(SampleCells, AnAmountThatComesToLookLikeAHashIsStillReachedByPatterns) {
    const std::string original = get("bear.curly.health");
    succeed("set", {"bear.curly.health=99999"});
    succeed("set", {"bear.*.health=original"});
    EXPECT_EQ(get("bear.curly.health"), original);
}

TEST_F(SampleCells, ReadingOrSettingACatalogCellOpensNoLanguageFile) {
    const auto setting = [](const std::string& edit) {
        return [edit](const WorkspacePointer& workspace) {
            const Game& loaded = workspace->game();
            Edits edits;
            assign(loaded, {Assignment::parse(edit)}, {}, edits);
            const Plan plan = planShip(workspace, edits.layer(), "set");
            EXPECT_EQ(plan.effects.values.at(0).cell, edit.substr(0, edit.find('=')));
        };
    };
    for (const char* edit : {"bear.curly.health=5", "bear.curly.ep1_cha1.health=5", "bear.curly.weapon=katana",
                             "grade.ep1_story.gold=5", "class.jock.courage=VERY_LOW"})
        EXPECT_EQ(languageFilesOpenedBy(setting(edit)), 0U) << edit;
    const auto listScoring = [](const WorkspacePointer& workspace) { matchCells(workspace->game(), "*"); };
    EXPECT_EQ(languageFilesOpenedBy(listScoring), 0U);
}

TEST_F(SampleCells, ATableThatIsNamedByTextOpensThem) {
    const auto showHats = [](const WorkspacePointer& workspace) { requireTable(workspace->game(), "hat"); };
    EXPECT_GT(languageFilesOpenedBy(showHats), 0U);
}

}  // namespace
}  // namespace lupatch::test
