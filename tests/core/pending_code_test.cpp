// In the editor's session, pending code and pending numbers live together.
#include "app/session.h"
#include "base/text.h"
#include "change/shown_text.h"
#include "support/sandbox.h"
#include "support/typing.h"

namespace lupatch::test {

class PendingCode : public Sandbox {
protected:
    void open(const Files& files) {
        putFiles(game, files);
        std::vector<std::string> notes;
        session_.emplace(openWorkspace(), Draft(), notes);
    }

    Session& session() { return session_.value(); }
    Cell value(std::string_view name) { return requireCell(session().game(), name); }
    void type(std::string_view name, const std::string& number) {
        session().commit(editsTyping(session(), {value(name).name()}, number));
    }
    std::string shown(std::string_view name, size_t copy = 0) {
        return session().edits().valueOf(value(name).copies()[copy]).text();
    }

    /// The script as an outside editor gets it, with a line in front.
    EditedScript withLineAdded(std::string_view script) {
        const ScriptVersion version = findScript(session().game(), script)[0];
        const std::string text = shownScript(session().game(), version.copies[0]).text;
        const std::string withRoom = replaceAll(text, "-- engine.HazingScoreMgr_AddCombo(1, 0.0, 2.0)", "");
        return {"outside.lua", keysOf(version), toBytes("lives = 9\r\n" + withRoom), toBytes(text)};
    }

    void ship() {
        Plan plan = planShip(session().workspace(), session().pending(), "set");
        deliver(plan, {});
    }

private:
    std::optional<Session> session_;
};

TEST_F(PendingCode, ANumberTypedWhileItsScriptIsOpenOutsideShipsWithTheCode) {
    open(samples::panicInParadise());
    const EditedScript saved = withLineAdded("gamemodes");
    type("grade.trembles.bronze", "46000");
    session().putScript(saved, false);
    ship();
    EXPECT_EQ(get("grade.trembles.bronze"), "46000");
    EXPECT_THAT(succeed("cat", {"gamemodes"}).out, HasSubstr("lives = 9"));
}

TEST_F(PendingCode, AnUntickedCopyKeepsItsNumberThroughASavedScript) {
    open(sampleGame());
    type("finishingscare", "700");
    const std::string unticked = value("finishingscare").copies()[1].file->name;
    session().tick(value("finishingscare").copies(), value("finishingscare").copies()[1], false);
    EditedScript saved = withLineAdded("finishingscare");
    // The editor writes the text with the pending numbers in it.
    for (Bytes* text : {&saved.saved, &saved.startedFrom.value()})
        *text = toBytes(replaceAll(std::string(asText(*text)), "500.0", "700.0"));
    session().putScript(saved, false);
    EXPECT_EQ(shown("finishingscare", 0), "700.0");
    EXPECT_EQ(shown("finishingscare", 1), "500.0");
    ship();
    EXPECT_EQ(get("finishingscare", unticked), "500.0");
    EXPECT_EQ(get("finishingscare", "copbear"), "700.0");
    EXPECT_THAT(succeed("cat", {"finishingscare", "--only", unticked}).out, HasSubstr("lives = 9"));
}

TEST_F(PendingCode, NumbersAndCodeShareOneUndoStack) {
    open(sampleGame());
    type("combo.max", "3000");
    const EditedScript saved = withLineAdded("scoremanager");
    session().putScript(saved, false);
    session().undo();
    EXPECT_THAT(session().pending().code, IsEmpty());
    EXPECT_EQ(shown("combo.max"), "3000.0");
    session().redo();
    EXPECT_EQ(session().pendingCount(), 2U);
    session().dropCode(saved.copies);
    EXPECT_EQ(shown("combo.max"), "3000.0");
    session().undo();
    ship();
    EXPECT_EQ(get("combo.max"), "3000.0");
    EXPECT_THAT(succeed("cat", {"scoremanager"}).out, HasSubstr("lives = 9"));
}

TEST_F(PendingCode, AShipGoesOnWhenAFileHasANewIdButTheSameBytes) {
    open(sampleGame());
    type("combo.max", "3000");
    const fs::path path = game / "lu" / "global.lu";
    const auto replaceWithItself = [&](auto... /*progress*/) { writeFile(path, sampleGame().at("lu/global.lu")); };
    replaceWithItself();
    Plan plan = planShip(session().workspace(), session().pending(), "set");
    // Progress is reported between staging a file and swapping it in.
    deliver(plan, {}, {.progress = replaceWithItself});
    EXPECT_EQ(get("combo.max"), "3000.0");
}

}  // namespace lupatch::test
