#include "app/pending_ship.h"
#include "app/ship.h"
#include "change/assign.h"
#include "change/shown_text.h"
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
        Session session = openSession();
        for (const auto& [name, value] : values) session.edit({{name, NewValue(value)}});
        return PendingShip(session);
    }

    Session openSession() const {
        std::vector<std::string> notes;
        return {openWorkspace(), {}, notes};
    }

    static void retype(Session& session, const std::string& script, const std::string& before,
                       const std::string& after) {
        const ScriptVersion version = findScript(session.game(), script)[0];
        const std::string text =
            withEdits(textWithAllValues(session.game(), version.copies[0]), version.copies[0], session.edits()).text;
        session.putScript({script, keysOf(version), toBytes(before + text + after), toBytes(text)}, false);
    }

    static Plan planOfAll(const PendingShip& pending) { return pending.plan(Ticks(pending.tickCount(), true)); }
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
    Session session = openSession();
    retype(session, "scoremanager", "", "engine.HazingScoreMgr_AddCombo(200, 3000.0, 120.0)\n");
    const PendingShip pending(session);
    const ChangeReport report = pending.report(planOfAll(pending).effects);
    EXPECT_THAT(report.at(0).changes.at(0).diff, HasSubstr("+engine.HazingScoreMgr_AddCombo(200, 3000.0, 120.0)"));
    EXPECT_THAT(linesOf(report), Contains(HasSubstr(".threshold added 3000.0")));
}

TEST_F(ShipRows, ANewBearIsListedWithWhatWillBeWritten) {
    Session session = openSession();
    session.edit({Assignment::addingRow("bear", "bruno", "marble")});
    session.edit({Assignment::parse("bear.bruno.health=250")});
    const PendingShip pending(session);
    const std::vector<std::string> lines = linesOf(pending.report(planOfAll(pending).effects));
    EXPECT_THAT(lines, Contains(HasSubstr("bear.bruno.health ")).Times(1));
    EXPECT_THAT(lines, Contains(HasSubstr("bear.bruno.health added 250")));
}

TEST_F(ShipRows, ALineAboveAShippedBearLeavesHisNumbersOutOfTheReview) {
    succeed("row add", {"bear", "bruno", "--like", "marble", "health=250"});
    Session session = openSession();
    retype(session, requireCell(session.game(), "bear.bruno.health").copies()[0].script->name, "Ready = true\n", "");
    const PendingShip pending(session);
    EXPECT_THAT(linesOf(pending.report(planOfAll(pending).effects)), Not(Contains(HasSubstr("bruno"))));
}

TEST_F(ShipRows, AFindingAboutAWordStaysWhenCodeShipsWithIt) {
    Session session = openSession();
    session.edit({Assignment::parse("bear.curly.weapon=nothing_known")});
    session.edit({Assignment::addingRow("bear", "bruno", "marble")});
    EXPECT_THAT(planOfAll(PendingShip(session)).effects.findings,
                Contains(testing::Field(&score::Finding::text, HasSubstr("bear.curly.weapon"))));
}

TEST_F(ShipRows, MedalsAreListedFromBronzeUp) {
    std::vector<std::string> names;
    const ChangeReport report = pendingShipOf({{"grade.ep1_story.*", "old*2"}}).report();
    for (const Change& change : report.at(0).changes)
        names.push_back(change.name().substr(change.name().rfind('.') + 1));
    EXPECT_THAT(names, ElementsAre("bronze", "silver", "gold", "platinum"));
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
