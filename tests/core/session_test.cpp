#include "app/session.h"

#include <random>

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

TEST_F(Sessions, AnUntickedCopyTakesNoEditUntilItIsTicked) {
    session.tick(scare.copies(), scare.copies()[1], false);
    session.commit(editsTyping(session, {scare.name()}, "old*2"));
    EXPECT_EQ(session.changes().size(), 11U);
    EXPECT_THAT(leftUneven(session.game(), session.changes()), ElementsAre(scare.name()));
    session.tick(scare.copies(), scare.copies()[1], true);
    EXPECT_EQ(session.edits().valueOf(scare.copies()[1]).text(), "1000.0");
    EXPECT_THAT(leftUneven(session.game(), session.changes()), IsEmpty());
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
    EXPECT_GT(mostFindings, 20U);
}

TEST_F(Sessions, ADraftSaysWhatHasChangedUnderIt) {
    session.commit(editsTyping(session, {scare.name(), step.name()}, "7"));
    saveDraft(session.game().scope(), session.draft());
    succeed("set", {"combo.3.multiplier=6"});
    fs::remove(game / "lu" / "copbear.lu");
    const Session later(openWorkspace(), loadDraft(session.game().scope()), notes);
    EXPECT_EQ(later.changes().size(), 12U);
    EXPECT_THAT(notes, ElementsAre(HasSubstr("copbear"), HasSubstr("combo.3.multiplier")));
}

}  // namespace lupatch::test
