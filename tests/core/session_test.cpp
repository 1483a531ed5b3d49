#include "app/session.h"

#include "support/sandbox.h"
#include "support/typing.h"

namespace lupatch::test {

class Sessions : public SampleGame {
protected:
    std::vector<std::string> notes;
    Session session{openWorkspace(), {}, notes};
    const Value& scare = findValue(session.game(), "finishingscare");
    const Value& step = findValue(session.game(), "combo.3.multiplier");
};

TEST_F(Sessions, AnUntickedCopyTakesNoEditUntilItIsTicked) {
    session.tick(scare.copies, scare.copies[1], false);
    session.commit(editsTyping(session, {scare.name()}, "old*2"));
    EXPECT_EQ(session.changes().size(), 11U);
    EXPECT_THAT(leftUneven(session.game(), session.changes()), ElementsAre(scare.name()));
    session.tick(scare.copies, scare.copies[1], true);
    EXPECT_EQ(session.edits().valueOf(scare.copies[1]).text(), "1000.0");
    EXPECT_THAT(leftUneven(session.game(), session.changes()), IsEmpty());
}

TEST_F(Sessions, FindingsFollowANumberThatIsStillBeingTyped) {
    session.preview(editsTyping(session, {scare.name()}, "-1"));
    EXPECT_EQ(session.findings().size(), 1U);
    EXPECT_EQ(session.pendingCount(), 0U);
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
