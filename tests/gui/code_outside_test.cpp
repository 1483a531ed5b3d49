#ifndef _WIN32

#include "base/text.h"
#include "change/shown_text.h"
#include "state/outside_editor.h"
#include "support/sandbox.h"

namespace lupatch::test {

TEST_F(SampleGame, ASaveFromOutsideMergesWithNewerCodeAndAsksWhereItOverlaps) {
    setVariable("LUPATCH_EDITOR", "true");
    gui::Editor editor([] {});
    std::vector<std::string> notes;
    editor.adopt(Session(openWorkspace(), {}, notes));
    Session& session = editor.session.value();
    const auto version = [&] { return findScript(session.game(), "scoremanager")[0]; };
    const auto code = [&] { return shownScript(session.game(), version().copies[0]).text; };
    const std::string first = code();
    gui::OutsideEditor outside(editor);
    outside.open(version());
    const fs::path folder = root / "config" / "lupatch" / "scripts";
    const fs::path saved = below(folder, snapshot(folder).begin()->first);

    writeFile(saved, asBytes(first + "outside()\n"));
    EXPECT_TRUE(outside.takeSavedFiles());
    EXPECT_FALSE(editor.dialogs.isOpen());
    EXPECT_THAT(code(), HasSubstr("outside()"));

    session.putScript({"window", keysOf(version()), toBytes(code() + "inside()\n")}, false);
    writeFile(saved, asBytes(first + "outside()\nagain()\n"));
    EXPECT_TRUE(outside.takeSavedFiles());
    EXPECT_FALSE(editor.dialogs.isOpen());
    EXPECT_THAT(code(), testing::AllOf(HasSubstr("inside()"), HasSubstr("again()")));

    session.putScript({"window", keysOf(version()), toBytes(replaceAll(code(), "again()", "again(1, 2)"))}, false);
    writeFile(saved, asBytes(first + "outside()\nagain('other')\n"));
    EXPECT_TRUE(outside.takeSavedFiles());
    EXPECT_TRUE(editor.dialogs.isOpen());
    EXPECT_THAT(code(), HasSubstr("again(1, 2)"));
}

}  // namespace lupatch::test

#endif
