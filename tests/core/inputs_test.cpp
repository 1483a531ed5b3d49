#include "change/table_view.h"
#include "change/value_search.h"
#include "support/sandbox.h"
#include "support/typing.h"
#include "tables/cell_links.h"

namespace lupatch::test {

class Inputs : public SampleGame {
protected:
    Cell cell(std::string_view name) const { return findCell(session.game(), name).value(); }

    std::string afterTyping(const std::string& name, const std::string& text) const {
        return shownText(cell(name).copies()[0], editsTyping(session, {name}, text));
    }

    Trial trialOf(const std::vector<std::string>& names, const std::string& text, InputOptions options = {}) const {
        std::vector<Input> inputs;
        for (const std::string& name : names) inputs.push_back({cell(name), text});
        return tryInputs(session, inputs, options);
    }

    std::vector<std::string> found(std::string_view words) const {
        std::vector<std::string> names;
        for (const Cell& one : ValueSearch(session.game()).find(words, session.edits())) names.push_back(one.name());
        return names;
    }

    std::vector<std::string> notes;
    Session session{openWorkspace(), {}, notes};
};

TEST_F(Inputs, ShortFormulasKeepTheKindAndRoundWholeNumbers) {
    EXPECT_EQ(afterTyping("bear.curly.health", "+50%"), "203");
    EXPECT_EQ(afterTyping("bear.curly.scared_at", "+50%"), "0.6");
    EXPECT_EQ(afterTyping("insane.cop", "-10%"), "1800.0");
    EXPECT_EQ(afterTyping("insane.cop", "*2"), "4000.0");
    EXPECT_EQ(afterTyping("insane.cop", "/ 4"), "500.0");
    EXPECT_EQ(afterTyping("insane.cop", "=old+1"), "2001.0");
    EXPECT_EQ(afterTyping("insane.cop", "-10"), "-10.0");
}

TEST_F(Inputs, ADecimalCommaIsRefusedAndNeverAnotherNumber) {
    for (const char* typed : {"1,5", "2,500", "+1,5%", "*1,5", "50%", "1 000"})
        EXPECT_THAT(errorOf([&] { afterTyping("insane.cop", typed); }), Not(IsEmpty())) << typed;
}

TEST_F(Inputs, GameTextIsTakenLetterForLetter) {
    for (const char* typed : {"\"Quoted\"", " two\nlines ", "50% off \\n", "*2", ""})
        EXPECT_EQ(afterTyping("text.crown.en_us", typed), typed);
}

TEST_F(Inputs, OneFractionMarksItsOwnCellAndCanBeRounded) {
    const std::vector<std::string> cells = {"bear.marble.health", "bear.curly.health", "bear.chubby.ep2_story.health"};
    const Trial trial = trialOf(cells, "old*1.5", {.meantFor = DatumType::Number});
    EXPECT_EQ(trial.firstRefused(), 1U);
    EXPECT_EQ(trial.outcomes[1].remedy, Remedy::Retype);
    EXPECT_EQ(shownText(cell(cells[0]).copies()[0], trial.edits), "300");
    EXPECT_THAT(trial.summary(), HasSubstr("1 changed. 1 refused. 1 skipped: inherited"));
    EXPECT_EQ(shownText(cell(cells[1]).copies()[0], trialOf(cells, "old*1.5", {.rounds = true}).edits), "203");
    EXPECT_EQ(shownText(cell(cells[1]).copies()[0], trialOf(cells, "old*1.5", {.retypes = true}).edits), "202.5");
}

TEST_F(Inputs, EachCellThatIsLeftAloneHasItsReason) {
    const Trial trial = trialOf({"bear.curly.threat", "bear.curly.weapon", "bear.curly.level", "bear.curly.health"},
                                "*2", {.meantFor = DatumType::Number});
    EXPECT_EQ(
        trial.summary(),
        "1 changed. 1 the same as before. 1 skipped: not of the type number. 1 skipped: not written by the script.");
}

TEST_F(Inputs, AnInheritedCellByItselfIsFilled) {
    EXPECT_EQ(trialOf({"bear.chubby.ep2_story.health"}, "5").fills.size(), 1U);
}

TEST_F(Inputs, ASearchReadsNamesLabelsTextAndTheRestOfARow) {
    EXPECT_THAT(found("cop health"), testing::IsSupersetOf({"bear.curly.health", "bear.marble.health"}));
    EXPECT_THAT(found("cop health"), Contains("bear.marble.health"));
    EXPECT_THAT(found("cop health"), Not(Contains("bear.daisy.health")));
    EXPECT_THAT(found("ep1_story bronze"), ElementsAre("grade.ep1_story.bronze"));
    EXPECT_THAT(found("GÂCHE"), ElementsAre("text.122c1a77.fr_fr"));
    EXPECT_EQ(found("bear.curly.ep1cha1.health").at(0), "bear.curly.ep1_cha1.health");
    EXPECT_EQ(found("insane.*").size(), 12U);
    session.commit(editsTyping(session, {"text.crown.en_us"}, "Tiara"));
    EXPECT_THAT(found("tiara"), ElementsAre("text.5079bde4.en_us"));
}

TEST_F(Inputs, ACellLeadsToItsChoicesAndItsText) {
    const Game& shown = session.game();
    EXPECT_THAT(choicesFor(shown, cell("bear.curly.weapon")), testing::IsSupersetOf({"katana", "uzi01"}));
    EXPECT_THAT(choicesFor(shown, cell("bear.curly.class")), ElementsAre("CHEERLEADER", "JOCK", "SMART", "THREAT"));
    EXPECT_THAT(choicesFor(shown, cell("bear.curly.health")), IsEmpty());
    EXPECT_EQ(textBehind(shown, cell("hat.crown.health")).value().name(), "text.5079bde4.en_us");
    EXPECT_EQ(textBehind(shown, cell("bear.curly.ep1_cha1.health")).value().name(), "text.7348f82f.en_us");
    EXPECT_FALSE(textBehind(shown, cell("combo.max")));
}

}  // namespace lupatch::test
