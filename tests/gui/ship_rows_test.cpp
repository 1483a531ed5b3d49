#include "app/pending_ship.h"
#include "app/ship.h"
#include "change/assign.h"
#include "state/change_rows.h"
#include "support/sandbox.h"

namespace lupatch::test {

class ShipRows : public SampleGame {
protected:
    static std::vector<std::string> linesOf(const ChangeReport& report) {
        std::vector<std::string> lines;
        for (const ReportSection& section : report) {
            for (const Change& change : section.changes)
                lines.push_back(
                    fmt::format("{}: {} {} {}", section.title, change.name(), change.beforeText(), change.afterText()));
        }
        return lines;
    }

    PendingShip pendingShipOf(const std::vector<std::pair<std::string, std::string>>& values) const {
        const WorkspacePointer workspace = openWorkspace();
        std::vector<Assignment> assignments;
        for (const auto& [name, value] : values) assignments.push_back({name, NewValue(value)});
        Edits edits;
        assign(workspace->game(), assignments, {}, edits);
        return {workspace, workspace->gamePointer(), edits};
    }
};

TEST_F(ShipRows, ShipAndTheHistoryShowCellsByTheirOwnNames) {
    const PendingShip pending = pendingShipOf({{"bear.marble.health", "300"}, {"bear.shade.weapon", "revolver"}});
    const std::vector<std::string> lines = linesOf(pending.report());
    EXPECT_THAT(lines, ElementsAre("Bears: bear.marble.health 200 300", HasSubstr("Bears: bear.shade.weapon ")));
    Plan plan = pending.plan(Ticks(pending.tickCount(), true));
    deliver(plan, {});
    const WorkspacePointer after = openWorkspace();
    EXPECT_EQ(linesOf(reportOfShip(after->game(), after->history()->ships().at(0), false)), lines);
}

TEST_F(ShipRows, ATickReachesACopyAValueOrATable) {
    const PendingShip pending = pendingShipOf({{"finishingscare", "750"}, {"bear.marble.health", "300"}});
    gui::ChangeRows rows;
    rows.show(pending.report(), pending.tickCount());
    const size_t all = rows.total().all;
    rows.toggle(rows.rows().at(2));
    EXPECT_EQ(pending.ticked(rows.ticks()).layer().values.size(), all - 1);
    EXPECT_THAT(pending.leftUneven(rows.ticks()), ElementsAre("finishingscare.finishing_scare"));
    rows.toggle(rows.rows().at(1));
    EXPECT_EQ(rows.total().ticked, all);
    rows.toggle(rows.rows().at(0));
    EXPECT_THAT(pending.plan(rows.ticks()).effects.values,
                testing::Each(testing::Field(&Change::cell, "bear.marble.health")));
    EXPECT_EQ(rows.total().ticked, all - 12);
}

TEST_F(ShipRows, PendingCodeComesWithItsDiffAndItsValues) {
    succeed("mod apply", {LUPATCH_SOURCE_DIR "/samples/mods/longer-combo"});
    const ChangeSet code{.code = openWorkspace()->ledger().stack.layers.front().changes.code};
    succeed("undo");
    const WorkspacePointer workspace = openWorkspace();
    ChangeSet unplaced;
    const PendingShip pending(workspace, workspace->gamePointer(), {workspace->game(), code, unplaced});
    const ChangeReport report = pending.report(pending.effectsOfCode());
    EXPECT_THAT(report.at(0).changes.at(0).diff, HasSubstr("+engine.HazingScoreMgr_AddCombo(200, 3000.0, 120.0)"));
    EXPECT_THAT(linesOf(report), Contains(HasSubstr(".threshold added 3000.0")));
}

TEST_F(ShipRows, LongTextWrapsBetweenCharacters) {
    gui::ChangeRows rows;
    std::string words;
    for (int i = 0; i < 30; ++i) words += "é";
    rows.show({{ReportSection::Kind::Text,
                "Text",
                {{.scriptName = "text.a.en_us", .before = ShownValue{"a\nb"}, .after = ShownValue{words}}}}},
              0);
    rows.wrapAt(20);
    std::vector<std::string> lines;
    for (const gui::ChangeRows::Row& row : rows.rows()) lines.push_back(row.line);
    EXPECT_THAT(lines, ElementsAre("", "", "- a", "- b", "+ " + words.substr(0, 40), "  " + words.substr(40)));
}

}  // namespace lupatch::test
