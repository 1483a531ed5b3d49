// What the code view works out to help with typing.
#include "state/code_hints.h"
#include "state/script_outline.h"
#include "state/shown_line.h"
#include "state/text_commands.h"
#include "support/sandbox.h"

namespace lupatch::test {

class CodeHelp : public SampleGame {
protected:
    gui::CodeHints hintsAfter(const std::string& text) const {
        gui::TextBuffer buffer(text);
        gui::placeCursor(buffer, text.size());
        return gui::hintsAtCursor(buffer, checks::Completion(*load()), gui::outlineOf(buffer).names, false);
    }
};

TEST_F(CodeHelp, NamesComeFromTheGameAndTheScript) {
    EXPECT_THAT(hintsAfter("engine.addcom").names, ElementsAre("HazingScoreMgr_AddCombo"));
    EXPECT_THAT(hintsAfter("x = math.fl").names, ElementsAre("floor"));
    EXPECT_THAT(hintsAfter("local zebra = 1\nx = ze").names, Contains("zebra"));
    EXPECT_THAT(hintsAfter("-- engine.addcom").names, IsEmpty());
    EXPECT_THAT(hintsAfter("x = 'engine.addcom").names, IsEmpty());
}

TEST_F(CodeHelp, TheArgumentAtTheCursorIsNamed) {
    const gui::CodeHints combo = hintsAfter("engine.HazingScoreMgr_AddCombo(f(1, 2),\n 5");
    EXPECT_EQ(combo.arguments.at(combo.argument), "threshold: number");
    const gui::CodeHints bear = hintsAfter("B = NPCDef('b', 1, JOCK, 0, COP, 1, false, {1, 0, ");
    EXPECT_THAT(bear.arguments.at(bear.argument), HasSubstr("red, green, blue"));
    EXPECT_EQ(hintsAfter("NPCDef('b') x = ").function, "");
}

TEST(CodeLayout, TheOutlineMarksTheFunctionsThatChanged) {
    gui::TextBuffer buffer("function A:b() if x then end end\nc = d\ne.f = function()\n  g(function() end)\nend\n");
    buffer.markOnly({3});
    const auto functions = gui::outlineOf(buffer).functions;
    ASSERT_EQ(functions.size(), 2U);
    EXPECT_EQ(functions[0].name + " " + functions[1].name, "A:b e.f");
    EXPECT_FALSE(functions[0].isChanged);
    EXPECT_TRUE(functions[1].isChanged);
}

TEST(CodeLayout, BlocksIndentThemselves) {
    gui::TextBuffer buffer;
    for (const char letter : std::string_view("if a then\nending = 1\nelse\nt = {\n1\n}\nend\nf()"))
        letter == '\n' ? gui::breakLine(buffer) : gui::typeText(buffer, std::string(1, letter));
    EXPECT_EQ(buffer.text(), "if a then\n  ending = 1\nelse\n  t = {\n    1\n  }\nend\nf()");
}

TEST(CodeLayout, AHashIsShortUntilTheCursorEntersIt) {
    gui::TextBuffer buffer(R"(f(--[[HASH:"Machete":0xac32dc3b]]2889014331, --[[HASH:"Machete":0xac32dc3b]]7))");
    const size_t comma = buffer.text().find(',');
    EXPECT_EQ(gui::ShownLine(buffer, 0).columnAt(comma), std::string_view("f(#Machete").size());
    EXPECT_EQ(gui::ShownLine(buffer, 0).foldAt(comma + 2), nullptr);
    gui::placeCursor(buffer, gui::ShownLine(buffer, 0).offsetAt(5));
    EXPECT_EQ(gui::ShownLine(buffer, 0).columnAt(comma), comma);
}

}  // namespace lupatch::test
