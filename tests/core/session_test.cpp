#include "app/session.h"

#include "app/set_command.h"
#include "support/sandbox.h"

namespace lupatch::test {

class Sessions : public SampleGame {
protected:
    std::vector<std::string> notes;
    Session session{openWorkspace(), {}, notes};
    const Value& scare = findValue(session.game(), "finishingscare");
    const Value& step = findValue(session.game(), "combo.3.multiplier");
};

TEST_F(Sessions, AnUntickedCopyTakesNoEditUntilItIsTicked) {
    session.tick(scare, scare.copies[1], false);
    session.commit(session.editsSetting({&scare}, Expression("old*2")));
    EXPECT_EQ(session.changes().size(), 11U);
    EXPECT_THAT(leftUneven(session.game(), session.changes()), ElementsAre(scare.name()));
    session.tick(scare, scare.copies[1], true);
    EXPECT_EQ(session.edits().valueOf(scare.copies[1]).text(), "1000.0");
    EXPECT_THAT(leftUneven(session.game(), session.changes()), IsEmpty());
}

TEST_F(Sessions, FindingsFollowANumberThatIsStillBeingTyped) {
    session.preview(session.editsSetting({&scare}, Expression("-1")));
    EXPECT_EQ(session.findings().size(), 1U);
    EXPECT_EQ(session.pendingCount(), 0U);
}

TEST_F(Sessions, ADraftSaysWhatHasChangedUnderIt) {
    session.commit(session.editsSetting({&scare, &step}, Expression("7")));
    saveDraft(session.game().scope(), session.draft());
    succeed("set", {"combo.3.multiplier=6"});
    fs::remove(game / "lu" / "copbear.lu");
    const Session later(openWorkspace(), loadDraft(session.game().scope()), notes);
    EXPECT_EQ(later.changes().size(), 12U);
    EXPECT_THAT(notes, ElementsAre(HasSubstr("copbear"), HasSubstr("combo.3.multiplier")));
}

TEST_F(Sessions, TheCommandHasALineForEachSetOfOptions) {
    session.commit(session.editsRetyping(step, Kind::Decimal));
    for (const Copy& copy : std::span(scare.copies).subspan(1)) session.tick(scare, copy, false);
    session.commit(session.editsSetting({&scare}, Expression("7")));
    const std::string start = "lupatch set " + quoteArgument(pathText(game), Shell::Posix);
    EXPECT_EQ(setCommand(session.game(), session.changes(), {}, Shell::Posix),
              start + " finishingscare.finishing_scare=7.0 --only ./lu/agentbear.lu\n" + start +
                  " combo.3.multiplier=5.0 --retype");
}

TEST(Quoting, KeepsTextAsText) {
    EXPECT_EQ(quoteArgument("Bob's $HOME", Shell::Posix), R"('Bob'\''s $HOME')");
    EXPECT_EQ(quoteArgument("C:/Bob's game", Shell::Windows), R"("C:/Bob's game")");
    EXPECT_EQ(quoteArgument("Bob's $game", Shell::Windows), "'Bob''s $game'");
}

}  // namespace lupatch::test
