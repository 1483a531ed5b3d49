#include "app/session.h"

#include <random>

#include "app/deliver.h"
#include "app/pending_ship.h"
#include "app/ship.h"
#include "change/value_search.h"
#include "support/sandbox.h"
#include "support/typing.h"

namespace lupatch::test {

class Sessions : public SampleGame {
protected:
    std::vector<std::string> notes;
    Session session{openWorkspace(), {}, notes};
    const Cell scare = requireCell(session.game(), "finishingscare");
    const Cell step = requireCell(session.game(), "combo.3.multiplier");
};

std::vector<std::string> leftUneven(const Session& session) {
    const PendingShip pending(session);
    return pending.leftUneven(Ticks(pending.tickCount(), true));
}

TEST_F(Sessions, AnUntickedCopyTakesNoEditUntilItIsTicked) {
    session.tick(scare.copies(), scare.copies()[1], false);
    session.commit(editsTyping(session, {scare.name()}, "old*2"));
    EXPECT_EQ(session.pending().values.size(), 11U);
    EXPECT_THAT(leftUneven(session), ElementsAre(scare.name()));
    session.tick(scare.copies(), scare.copies()[1], true);
    EXPECT_EQ(session.edits().valueOf(scare.copies()[1]).text(), "1000.0");
    EXPECT_THAT(leftUneven(session), IsEmpty());
}

TEST_F(Sessions, FindingsFollowANumberThatIsStillBeingTyped) {
    session.preview(editsTyping(session, {scare.name()}, "-1"));
    EXPECT_EQ(session.findings().size(), 1U);
    EXPECT_EQ(session.pendingCount(), 0U);
}

TEST_F(Sessions, FindingsThatFollowEachEditAreThoseOfAWholeCheck) {
    const std::vector<Cell> cells = allCells(session.game());
    const std::vector<std::string> typed = {"-1",   "0",         "*100",  "400000", "original",
                                            "true", "no %s <b>", "uzi99", "HIGH"};
    std::mt19937 random(19);
    size_t mostFindings = 0;
    for (int step = 0; step < 400; ++step) {
        const Cell& cell = cells[random() % cells.size()];
        const Edits edits = tryInputs(session, {{cell, typed[random() % typed.size()]}}).edits;
        switch (random() % 8) {
            case 0: session.undo(); break;
            case 1: session.preview(edits); break;
            case 2: session.tick(cell.copies(), cell.copies()[0], false); break;
            default: session.commit(edits);
        }
        ASSERT_TRUE(session.findings() == score::check(session.game(), session.shown())) << step << cell.name();
        mostFindings = std::max(mostFindings, session.findings().size());
    }
    EXPECT_GT(mostFindings, 10U);
}

TEST_F(Sessions, ADraftSaysWhatHasChangedUnderIt) {
    session.commit(editsTyping(session, {scare.name(), step.name()}, "7"));
    saveDraft(session.game().scope(), session.draft());
    succeed("set", {"combo.3.multiplier=6"});
    fs::remove(game / "lu" / "copbear.lu");
    const Session later(openWorkspace(), loadDraft(session.game().scope()), notes);
    EXPECT_EQ(later.pending().values.size(), 12U);
    EXPECT_THAT(notes, ElementsAre(HasSubstr("copbear"), HasSubstr("combo.3.multiplier")));
}

TEST_F(Sessions, AnAddedStringIsPendingLikeAnyEdit) {
    std::vector<std::string> notes;
    Session session(openWorkspace(), {}, notes);
    const auto words = [](const Session& in, const std::string& language) {
        const std::optional<Cell> cell = findCell(in.game(), "text.my_line." + language);
        return cell && cell->hasOwnValue() ? in.edits().datumOf(cell->copies()[0]).text() : "(none)";
    };
    session.commit(editsTyping(session, {"combo.max"}, "3000"));
    session.addString(Assignment::parse("text.my_line.*=Well done"), "global");
    session.commit(editsTyping(session, {"text.my_line.fr_fr"}, "Bravo"));
    EXPECT_TRUE(snapshot(game) == sampleGame());
    session.undo();
    EXPECT_EQ(words(session, "fr_fr"), "Well done");
    session.undo();
    EXPECT_EQ(words(session, "fr_fr"), "(none)");
    EXPECT_EQ(session.pendingCount(), 1U);
    session.redo();
    session.redo();

    saveDraft(Scope::of(game), session.draft());
    const Session later(openWorkspace(), loadDraft(Scope::of(game)), notes);
    EXPECT_EQ(words(later, "fr_fr"), "Bravo");
    Plan plan = planShip(later.workspace(), later.pending(), "set");
    deliver(plan, {});
    EXPECT_EQ(get("text.my_line.en_us"), "Well done");
    EXPECT_EQ(get("text.my_line.fr_fr"), "Bravo");

    Session shipped(openWorkspace(), later.draft(), notes);
    EXPECT_EQ(shipped.pendingCount(), 0U);
    shipped.commit(editsTyping(shipped, {"text.my_line.fr_fr"}, "original"));
    plan = planShip(shipped.workspace(), shipped.pending(), "set");
    deliver(plan, {});
    EXPECT_EQ(words(Session(openWorkspace(), shipped.draft(), notes), "fr_fr"), "(none)");
    EXPECT_THAT(notes, IsEmpty());
}

TEST_F(Sessions, TypingAModsValueMakesItTheUsersOwn) {
    succeed("mod apply", {LUPATCH_SOURCE_DIR "/samples/mods/tough-cops"});
    std::vector<std::string> notes;
    Session session(openWorkspace(), {}, notes);
    session.commit(editsTyping(session, {"insane.cop"}, "4000"));
    EXPECT_EQ(session.pendingCount(), 1U);
    Plan plan = planShip(session.workspace(), session.pending(), "set");
    deliver(plan, {});
    EXPECT_EQ(Session(openWorkspace(), session.draft(), notes).pendingCount(), 0U);
    succeed("mod remove", {"tough-cops"});
    EXPECT_EQ(get("insane.cop"), "4000.0");
}

TEST_F(Sessions, AnEditThatShipsWithItsModsSwitchIsNotCalledDropped) {
    file("m/mod.toml", "name = 'm'");
    file("m/values.txt", "add combo.9 like 8\ncombo.9.threshold = 2400");
    succeed("mod apply", {at("m")});
    Session editing(openWorkspace(), {}, notes);
    editing.edit({Assignment::parse("combo.9.multiplier=222")});
    editing.chooseForMods({.switches = {{"m", false}}});
    Plan plan = PendingShip(editing).plan(Ticks(2, true));
    deliver(plan, {});
    EXPECT_EQ(Session(openWorkspace(), editing.draft(), notes).pendingCount(), 0U);
    EXPECT_THAT(notes, IsEmpty());
    succeed("mod enable", {"m"});
    EXPECT_EQ(get("combo.9.multiplier"), "222");
}

TEST_F(Sessions, TheEditOfARenumberedStepIsListedOnce) {
    session.edit({Assignment::parse("combo.5.multiplier=33")});
    session.edit({Assignment::addingRow("combo", "3", "2")});
    const PendingShip ship(session);
    std::vector<std::string> names;
    for (const ReportSection& section : ship.report(ship.plan(Ticks(2, true)).effects)) {
        for (const Change& change : section.changes) {
            if (change.afterText() == "33") names.push_back(change.name());
        }
    }
    EXPECT_THAT(names, ElementsAre("combo.6.multiplier"));
}

TEST_F(Sessions, AnEditToAModsBearOutlivesSwitchingTheModOff) {
    file("m/mod.toml", "name = 'm'");
    file("m/values.txt", "add bear.bruno like marble");
    succeed("mod apply", {at("m")});
    const auto reopened = [&](const Session& earlier) { return Session(openWorkspace(), earlier.draft(), notes); };
    Session editing = reopened(session);
    editing.edit({Assignment::parse("bear.bruno.health=250")});

    succeed("mod disable", {"m"});
    const Session waiting = reopened(editing);
    succeed("mod enable", {"m"});
    Session back = reopened(waiting);
    ASSERT_EQ(back.pendingCount(), 1U);

    back.chooseForMods({.switches = {{"m", false}}});
    Plan plan = PendingShip(back).plan(Ticks(2, true));
    deliver(plan, {});
    EXPECT_TRUE(snapshot(game) == sampleGame());
    succeed("mod enable", {"m"});
    EXPECT_EQ(get("bear.bruno.health"), "250");
}

}  // namespace lupatch::test
