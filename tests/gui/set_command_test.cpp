#include "state/set_command.h"

#include "app/session.h"
#include "support/sandbox.h"
#include "support/typing.h"

namespace lupatch::test {

using gui::quoteArgument;
using gui::setCommand;
using gui::Shell;
using SetCommand = SampleGame;

TEST_F(SetCommand, HasALineForEachSetOfOptions) {
    std::vector<std::string> notes;
    Session session{openWorkspace(), {}, notes};
    const Cell scare = requireCell(session.game(), "finishingscare");
    const Cell step = requireCell(session.game(), "combo.3.multiplier");
    session.commit(session.editsRetyping(step.copies(), Kind::Decimal));
    for (const Copy& copy : std::span(scare.copies()).subspan(1)) session.tick(scare.copies(), copy, false);
    session.commit(editsTyping(session, {scare.name()}, "7"));
    const std::string start = "lupatch set " + quoteArgument(pathText(game), Shell::Posix);
    EXPECT_EQ(setCommand(session.game(), session.edits(), {}, Shell::Posix),
              start + " finishingscare.finishing_scare=7.0 --only ./lu/agentbear.lu\n" + start +
                  " combo.3.multiplier=5.0 --retype");
}

TEST(Quoting, KeepsTextAsText) {
    EXPECT_EQ(quoteArgument("Bob's $HOME", Shell::Posix), R"('Bob'\''s $HOME')");
    EXPECT_EQ(quoteArgument("C:/Bob's game", Shell::Windows), R"("C:/Bob's game")");
    EXPECT_EQ(quoteArgument("Bob's $game", Shell::Windows), "'Bob''s $game'");
}

}  // namespace lupatch::test
