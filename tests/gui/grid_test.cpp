// The grid without a window: its pages, filters, selection and edits.
#include "state/grid_edits.h"
#include "state/page_tree.h"
#include "support/sandbox.h"
#include "support/typing.h"

namespace lupatch::test {

class Grid : public SampleGame {
protected:
    void goTo(std::string_view name) { grid.goTo(session, findCell(session.game(), name).value()); }

    std::vector<std::string> rows() {
        grid.refresh(session);
        std::vector<std::string> names;
        for (size_t row = 0; row < grid.rowCount(); ++row) names.push_back(grid.rowAt(row).name);
        return names;
    }

    Trial trialOf(const gui::GridEdit& edit) const { return tryInputs(session, edit.inputs, edit.options); }

    void commit(const gui::GridEdit& edit) {
        const Trial trial = trialOf(edit);
        ASSERT_FALSE(trial.firstRefused()) << trial.outcomes[*trial.firstRefused()].why;
        session.commit(trial.edits);
    }

    std::string copied() const { return gui::selectionAsText(grid, session.edits()); }

    std::vector<std::string> notes;
    Session session{openWorkspace(), {}, notes};
    gui::TableGrid grid;
};

TEST_F(Grid, FiltersKeepTheRowsThatWhereDoes) {
    goTo("bear.curly.health");
    const std::vector<std::array<std::string, 3>> cases = {{"faction", "COP", "faction=*cop*"},
                                                           {"health", ">200", "health>200"},
                                                           {"health", "135", "health=135"},
                                                           {"weapon", "!=revolver", "weapon!=revolver"},
                                                           {"row", "c*y", "row=c*y"}};
    for (const auto& [column, filter, where] : cases) {
        grid.query.filters = {{column, filter}};
        std::vector<std::string> expected;
        for (const Json& row : succeed("table", {"bear", "--where", where, "--json"}).json())
            expected.push_back(row["row"]);
        EXPECT_EQ(rows(), expected) << where;
        EXPECT_THAT(expected, Not(IsEmpty()));
    }
    grid.query.filters = {{"health", ">lots"}};
    EXPECT_THAT(rows(), IsEmpty());
    EXPECT_THAT(grid.problem(), HasSubstr("a number must follow"));
}

TEST_F(Grid, WhatAFilterOrAHiddenColumnTakesAwayTakesNoEdit) {
    goTo("hat.crown.health");
    grid.select({}, grid.lastSpot());
    grid.query.filters["row"] = "helmet";
    grid.query.hidden = {"guns", "melee"};
    grid.refresh(session);
    EXPECT_TRUE(grid.isOneSelected());
    grid.select({}, grid.lastSpot());
    commit(gui::editTyping(grid, "*2"));
    EXPECT_EQ(session.pendingCount(), 2U);
    goTo("hat.crown.guns");
    EXPECT_EQ(grid.cellAt(grid.cursor()).name(), "hat.crown.guns");
}

TEST_F(Grid, AColumnFromASpreadsheetFillsThatManyCellsAsOneStep) {
    goTo("combo.2.threshold");
    commit(gui::editPasting(grid, "111\r\n222\r\n333\r\n"));
    grid.move(2, 0, true);
    EXPECT_EQ(copied(), "111.0\n222.0\n333.0\n");
    session.undo();
    EXPECT_EQ(copied(), "50.0\n150.0\n350.0\n");
}

TEST_F(Grid, APasteWithABadCellPointsToIt) {
    goTo("grade.ep1_story.bronze");
    const gui::GridEdit edit = gui::editPasting(grid, "1\t2\n3\t2,500\n");
    EXPECT_EQ(grid.cellAt(edit.spots.at(trialOf(edit).firstRefused().value())).name(), "grade.ep1_cha1.silver");
    EXPECT_THAT(errorOf([&] { gui::editPasting(grid, "1\n2\n3\n"); }), HasSubstr("past the table's edge"));
}

TEST_F(Grid, EveryTableCopiedAndPastedBackChangesNothing) {
    session.commit(editsTyping(session, {"text.crown.en_us"}, "=A1\t\"two\"\nlines "));
    session.commit(editsTyping(session, {"text.helmet.en_us"}, "original "));
    for (const Table* table : session.game().tables().all()) {
        grid.turnTo({gui::PageKey::Kind::Table, table->name});
        grid.refresh(session);
        grid.select({}, grid.lastSpot());
        const Trial trial = trialOf(gui::editPasting(grid, copied()));
        EXPECT_FALSE(trial.firstRefused()) << table->name;
        EXPECT_TRUE(trial.edits == session.edits()) << table->name;
    }
}

TEST_F(Grid, FillingDownAndGoingBackReachEveryBlock) {
    goTo("hat.party_hat.health");
    grid.select({0, 0}, {2, 0});
    grid.select({1, 2}, {2, 2}, true);
    commit(gui::editFillingDown(grid, session.edits()));
    EXPECT_EQ(copied(), "250\t\n250\t110\n250\t110\n");
    commit(gui::editTyping(grid, "original"));
    EXPECT_EQ(session.pendingCount(), 0U);
}

TEST_F(Grid, TabRunsOnIntoTheNextRowAndTheLadderEndsWithItsTop) {
    goTo("combo.8.extra");
    grid.moveOn(false);
    grid.moveOn(false);
    EXPECT_EQ(grid.cellAt(grid.cursor()).name(), "combo.max");
    commit(gui::editTyping(grid, "3000"));
    EXPECT_EQ(session.pending().values.begin()->second.name, "combo.max");
}

TEST_F(Grid, APastedBlockGoesUnderItsHeadingsAndBesideItsNames) {
    goTo("hat.party_hat.health");
    commit(gui::editPasting(grid, "Hats\tGun damage\thealth\r\ncrown\t7\t301\r\n"));
    commit(gui::editPasting(grid, "melee\n8\n9\n"));
    std::vector<std::string> edits;
    for (const auto& entry : session.pending().values)
        edits.push_back(entry.second.name + "=" + entry.second.value.text());
    EXPECT_THAT(edits, testing::UnorderedElementsAre("hat.crown.guns=7", "hat.crown.health=301",
                                                     "hat.party_hat.melee=8", "hat.helmet.melee=9"));
    EXPECT_THAT(errorOf([&] { gui::editPasting(grid, "row\thealth\nfez\t1\n"); }), HasSubstr("'fez'"));
}

TEST_F(Grid, ARemovedRowStaysInViewAndTakesNoEdit) {
    goTo("combo.3.threshold");
    session.edit({Assignment::removingRow("combo", "3")});
    EXPECT_THAT(rows(), ElementsAre("1", "2", "3 (removed)", "3", "4", "5", "6", "7", "max"));
    EXPECT_EQ(grid.cellAt({3, 1}).name(), "combo.3.threshold");
    EXPECT_EQ(grid.cellAt({8, 1}).name(), "combo.max");
    grid.select({2, 1}, {2, 1});
    EXPECT_THAT(gui::editTyping(grid, "5").inputs, IsEmpty());
    session.undo();
    EXPECT_THAT(rows(), Not(Contains("3 (removed)")));
}

TEST_F(Grid, TheTreeLeadsWithScoringAndReachesEveryTableOnce) {
    std::vector<std::string> headings;
    std::vector<std::string> tables;
    for (const gui::PageNode& node : gui::pageTreeOf(session.game())) {
        if (!node.key) headings.push_back(node.label);
        if (node.key && node.key->kind == gui::PageKey::Kind::Table) tables.push_back(node.key->name);
    }
    EXPECT_THAT(headings, ElementsAre("Scoring", "The game's tables", "Other tables", "Lists"));
    EXPECT_EQ(tables.at(0), "combo");
    EXPECT_EQ(tables.size(), session.game().tables().all().size());
}

}  // namespace lupatch::test
