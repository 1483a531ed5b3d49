// Typed code and the session stay in step, and neither loses what the other has.
#include <random>

#include "base/text.h"
#include "change/assign.h"
#include "state/code_links.h"
#include "support/sandbox.h"

namespace lupatch::test {

class TypedCode : public Sandbox {
protected:
    using RefusalKind = gui::ScriptDocument::Refusal::Kind;

    void open(const Files& files, std::string_view script) {
        putFiles(game, files);
        reload();
        document_.emplace(keysOf(findScript(session().game(), script)[0])[0]);
    }

    void reload() {
        std::vector<std::string> notes;
        const Draft draft = session_ ? session().draft() : Draft();
        session_.emplace(openWorkspace(), draft, notes);
    }

    void ship() {
        Plan plan = planShip(session().workspace(), session().pending(), "set");
        deliver(plan, {});
        reload();
    }

    Session& session() { return session_.value(); }
    /// As the window has it after a frame.
    gui::ScriptDocument& document() {
        document_.value().follow(session());
        return document_.value();
    }
    std::string text() { return document().buffer().text(); }
    bool take() { return document().take(session()); }

    void retype(std::string_view from, std::string_view to) {
        const size_t at = text().find(from);
        ASSERT_NE(at, std::string::npos) << from << " is not in " << text();
        document().buffer().replace(at, at + from.size(), to);
    }

    void setInGrid(const std::string& assignment) {
        Edits edits = session().edits();
        assign(session().game(), {Assignment::parse(assignment)}, {}, edits);
        session().commit(edits);
    }

    void saveOutside(const std::string& saved) {
        session().putScript({"outside.lua", keysOf(document().version()), toBytes(saved)}, false);
    }

    std::string shown(std::string_view name) {
        return session().edits().valueOf(requireCell(session().game(), name).copies()[0]).text();
    }

    void addStep() { retype("6.0)", "6.0)\n\n-- Mine\nengine.HazingScoreMgr_AddCombo( 7,250.00,9 )"); }

private:
    std::optional<Session> session_;
    std::optional<gui::ScriptDocument> document_;
};

TEST_F(TypedCode, IsTakenAndShippedWithoutItsTextOrCursorChanging) {
    open(sampleGame(), "scoremanager");
    addStep();
    const std::string typed = text();
    const gui::TextSelection cursor = document().buffer().selection();
    EXPECT_TRUE(document().hasUntakenText());
    ASSERT_TRUE(take());
    EXPECT_FALSE(document().hasUntakenText());
    EXPECT_EQ(shown("combo.4.threshold"), "250.0");
    ship();
    EXPECT_EQ(get("combo.9.threshold"), "2050.0");
    EXPECT_EQ(text(), typed);
    EXPECT_EQ(document().buffer().selection(), cursor);
    EXPECT_THAT(document().diff(), HasSubstr("+-- Mine\n"));
    EXPECT_TRUE(document().buffer().isMarked(5));
    EXPECT_FALSE(document().buffer().isMarked(6));
}

TEST_F(TypedCode, ValuesFromTheGridAreWrittenIntoTheUsersOwnLayout) {
    open(sampleGame(), "scoremanager");
    addStep();
    ASSERT_TRUE(take());
    setInGrid("combo.4.threshold=-275");
    EXPECT_THAT(text(), HasSubstr("-- Mine\nengine.HazingScoreMgr_AddCombo( 7,-275.0,9 )"));
    EXPECT_FALSE(document().hasUntakenText());
}

TEST_F(TypedCode, FlagsAndStringsFromTheGridShowTooAndSurviveTyping) {
    open(sampleGame(), "naughtyisland_npcs");
    setInGrid("bear.marble.weapon=uzi01");
    EXPECT_THAT(std::string(splitLines(text().substr(text().find("\"Marble\"")))[0]), HasSubstr("\"uzi01\")"));
    retype("CHUBBY =", "lives = 9\nCHUBBY =");
    ASSERT_TRUE(take());
    ship();
    EXPECT_EQ(get("bear.marble.weapon"), "uzi01");
}

TEST_F(TypedCode, TextThatDoesNotCompileOutlivesAGridEditAShipAndAReload) {
    open(sampleGame(), "scoremanager");
    retype("6.0)", "6.0)\nlives = = 9");
    EXPECT_FALSE(take());
    EXPECT_EQ(document().refusal().value().line, 3U);
    setInGrid("combo.max=3000");
    EXPECT_THAT(text(), HasSubstr("(3000.0)"));
    ship();
    EXPECT_TRUE(document().hasUntakenText());
    retype("= =", "=");
    ASSERT_TRUE(take());
    ship();
    EXPECT_THAT(succeed("cat", {"scoremanager"}).out, HasSubstr("lives = 9"));
    EXPECT_EQ(get("combo.max"), "3000.0");
}

TEST_F(TypedCode, UntakenTextNeverOverwritesOtherCodeUnasked) {
    open(sampleGame(), "scoremanager");
    const std::string first = text();
    retype("6.0)", "6.0) mine()");
    saveOutside("theirs()\n" + first);
    setInGrid("combo.max=3000");
    EXPECT_FALSE(take());
    EXPECT_EQ(document().refusal().value().kind, RefusalKind::ChangedElsewhere);
    EXPECT_THAT(text(), HasSubstr("mine()"));
    ASSERT_TRUE(document().insist(session()));
    EXPECT_EQ(shown("combo.max"), "3000.0");
    EXPECT_THAT(text(), testing::AllOf(HasSubstr("mine()"), HasSubstr("3000.0"), Not(HasSubstr("theirs()"))));
}

TEST_F(TypedCode, TheSameNumberTypedAndSetIsAQuestion) {
    open(sampleGame(), "scoremanager");
    retype("2550.0)", "1.0");
    setInGrid("combo.max=3000");
    retype("Score(1.0", "Score(1.0)");
    EXPECT_FALSE(take());
    document().dropUntakenText(session());
    EXPECT_THAT(text(), HasSubstr("Score(3000.0)"));
    EXPECT_FALSE(document().hasUntakenText());
}

TEST_F(TypedCode, UndoAndRedoGoThroughTypingCodeAndNumbersInOrder) {
    open(sampleGame(), "scoremanager");
    std::vector<std::string> states = {text()};
    retype("2550.0)", "2550.0) -- only a comment");
    ASSERT_TRUE(take());
    states.push_back(text());
    setInGrid("combo.max=3000");
    states.push_back(text());
    addStep();
    ASSERT_TRUE(take());
    states.push_back(text());
    retype("-- Mine", "broken(");
    EXPECT_FALSE(take());
    states.push_back(text());

    for (size_t i = states.size() - 1; i-- > 0;) {
        EXPECT_TRUE(document().undo(session()));
        EXPECT_EQ(text(), states[i]);
    }
    EXPECT_TRUE(session().pending().empty());
    for (size_t i = 1; i < states.size(); ++i) {
        EXPECT_TRUE(document().redo(session()));
        EXPECT_EQ(text(), states[i]);
    }
    EXPECT_EQ(shown("combo.4.threshold"), "250.0");
}

TEST_F(TypedCode, ALineThatIsCommentedOutAndBroughtBackLeavesNoCodePending) {
    open(sampleGame(), "scoremanager");
    setInGrid("combo.1.extra=3");
    const ChangeSet before = session().pending();
    retype("engine", "--engine");
    ASSERT_TRUE(take());
    retype("--engine", "engine");
    ASSERT_TRUE(take());
    EXPECT_TRUE(session().pending() == before);
}

TEST_F(TypedCode, AnEmptyScriptIsOnlyTakenOnRequest) {
    open(sampleGame(), "scoremanager");
    retype(text(), "");
    EXPECT_FALSE(take());
    EXPECT_EQ(document().refusal().value().kind, RefusalKind::NeedsForce);
    EXPECT_TRUE(document().insist(session()));
    EXPECT_FALSE(findCell(session().game(), "combo.max"));
}

TEST_F(TypedCode, SourceKeepsItsBytes) {
    for (const std::string start : {"-- caf\xE9 \x81\r\n", "\xEF\xBB\xBF-- caf\xC3\xA9\r\n"}) {
        const std::string name = fmt::format("script{}.lua", start.size());
        const std::string rest = "\tspeed  = 1.50 \nname = 'x'\r\n  ";
        open({{name, toBytes(start + rest)}}, name);
        EXPECT_THAT(text(), testing::StartsWith("-- café"));
        setInGrid(std::string(stemOf(name)) + ".speed=2");
        retype("name =", "lives = 9 name =");
        ASSERT_TRUE(take());
        ship();
        EXPECT_EQ(asText(readFile(game / name)), start + "\tspeed  = 2.00 \nlives = 9 name = 'x'\r\n  ");
    }
}

TEST_F(TypedCode, SourceThatDoesNotParseCanBeMended) {
    open({{"good.lua", toBytes("a = 1")}, {"bad.lua", toBytes("speed = = 2\n")}}, "bad");
    retype("= =", "=");
    ASSERT_TRUE(take());
    EXPECT_EQ(shown("bad.speed"), "2");
}

TEST_F(TypedCode, KanoRulesAreEditedAsJson) {
    open(samples::kanoRules(), "levels");
    retype("{", "{{");
    EXPECT_FALSE(take());
    retype("{{", "{ ");
    EXPECT_TRUE(take());
    EXPECT_EQ(session().pendingCount(), 1U);
}

TEST_F(TypedCode, AValueLeadsToItsCellAndAHashToItsText) {
    open(sampleGame(), "naughtyisland_npcs");
    retype("CHUBBY =", "-- 135\nlives = 135\nCHUBBY  =");
    ASSERT_TRUE(take());
    EXPECT_EQ(gui::linkAt(session(), document(), text().find("135, ")).cell, "bear.chubby.health");
    EXPECT_EQ(gui::linkAt(session(), document(), text().find("135")).cell, "");
    EXPECT_EQ(gui::linkAt(session(), document(), text().find("\"uzi01\"")).cell, "bear.buckle.weapon");
    const size_t hash = text().find("]]") + 2;
    document().buffer().select({hash - 1, hash - 1});
    const gui::CodeLink link = gui::linkNearCursor(session(), document());
    EXPECT_EQ(link.text, "text.f676deae.en_us");
    EXPECT_EQ(link.words, get(link.text));
}

TEST_F(TypedCode, AfterRandomStepsTheTextMeansWhatIsPending) {
    open(sampleGame(), "scoremanager");
    std::mt19937 random(1);
    for (int step = 0; step < 60; ++step) {
        SCOPED_TRACE(step);
        switch (random() % 6) {
            case 0: retype("engine.", fmt::format("lives={} --[[{}]] engine.", random() % 3, step)); break;
            case 1: retype("Score(", "Score( "); break;
            case 2: setInGrid(fmt::format("combo.{}.extra={}", 1 + random() % 8, random() % 3)); break;
            case 3: document().undo(session()); break;
            case 4: document().redo(session()); break;
            default: session().undo();
        }
        ASSERT_TRUE(take());
        const ChangeSet pending = session().pending();
        saveOutside(text());
        ASSERT_TRUE(session().pending() == pending) << text();
    }
}

TEST_F(TypedCode, TextIsTakenInTheBackgroundUnlessTheUserTypesOn) {
    open({{"s.lua", toBytes(std::string_view("a = 1\n"))}}, "s");
    retype("1", "2");
    document().startTaking(session());
    retype("2", "3 +");
    EXPECT_TRUE(document().finishTaking(session(), true));
    EXPECT_EQ(shown("s.a") + text(), "1a = 3 +\n");
    retype(" +", "");
    document().startTaking(session());
    document().finishTaking(session(), true);
    EXPECT_EQ(shown("s.a"), "3");
    EXPECT_EQ(document().unfinished(), nullptr);
}

TEST_F(TypedCode, UnfinishedTextNeverSilentlyReplacesALaterChange) {
    open({{"s.lua", toBytes(std::string_view("a = 1\nb = 2\n"))}}, "s");
    document().resume(session(), {document().key(), "a = 1\n", "a = 5\n"});
    EXPECT_FALSE(take());
    EXPECT_EQ(document().refusal().value().kind, RefusalKind::ChangedElsewhere);
    EXPECT_EQ(text(), "a = 5\n");
}

}  // namespace lupatch::test
