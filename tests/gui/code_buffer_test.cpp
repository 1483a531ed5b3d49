#include <gmock/gmock.h>

#include <random>

#include "base/encoding.h"
#include "base/text.h"
#include "state/lua_colours.h"
#include "state/shown_line.h"
#include "state/text_commands.h"

namespace lupatch::gui {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;

/// `|` is the cursor, and `^` the other end of the selection.
TextBuffer bufferFrom(std::string picture) {
    const size_t cursor = replaceAll(picture, "^", "").find('|');
    const size_t anchor = replaceAll(picture, "|", "").find('^');
    TextBuffer buffer(replaceAll(replaceAll(std::move(picture), "^", ""), "|", ""));
    buffer.select({anchor == std::string::npos ? cursor : anchor, cursor});
    return buffer;
}

std::string pictureOf(const TextBuffer& buffer) {
    std::string picture = buffer.text();
    const TextSelection selection = buffer.selection();
    picture.insert(selection.to(), selection.to() == selection.cursor ? "|" : "^");
    if (!selection.empty()) picture.insert(selection.from(), selection.from() == selection.cursor ? "|" : "^");
    return picture;
}

std::string afterMoving(const std::string& picture, Motion motion, bool extends = false) {
    TextBuffer buffer = bufferFrom(picture);
    moveCursor(buffer, motion, extends);
    return pictureOf(buffer);
}

std::string afterCommand(const std::string& picture, void (*command)(TextBuffer&)) {
    TextBuffer buffer = bufferFrom(picture);
    command(buffer);
    return pictureOf(buffer);
}

std::string randomPieces(std::mt19937& random, const std::vector<std::string>& pieces, size_t most) {
    std::string text;
    for (size_t count = random() % (most + 1); count > 0; --count) text += pieces[random() % pieces.size()];
    return text;
}

std::vector<std::string_view> linesIn(const TextBuffer& buffer) {
    std::vector<std::string_view> lines;
    for (size_t line = 0; line < buffer.lineCount(); ++line) lines.push_back(buffer.line(line));
    if (lines.back().empty()) lines.pop_back();
    return lines;
}

}  // namespace

TEST(CodeBuffer, TheCursorStepsOverWholeCharactersWordsAndLineEnds) {
    EXPECT_EQ(afterMoving("a|\r\nb", Motion::Right), "a\r\n|b");
    EXPECT_EQ(afterMoving("é熊|", Motion::Left, true), "é|熊^");
    EXPECT_EQ(afterMoving("a^bc|d", Motion::Left), "a|bcd");
    EXPECT_EQ(afterMoving("f(| 2550.0, x)", Motion::WordRight), "f( 2550.0|, x)");
    EXPECT_EQ(afterMoving("engine.Add_Combo  |", Motion::WordLeft), "engine.|Add_Combo  ");
    EXPECT_EQ(afterMoving("a\n\t x|y", Motion::LineStart), "a\n\t |xy");
    EXPECT_EQ(afterMoving("a\n\t |xy", Motion::LineStart), "a\n|\t xy");
    EXPECT_EQ(afterMoving("|ab\r\nc", Motion::LineEnd), "ab|\r\nc");
}

TEST(CodeBuffer, UpAndDownGoByColumnsWithTabs) {
    TextBuffer buffer = bufferFrom("\té|b\nabcdefg");
    moveCursorByLines(buffer, 1, buffer.columnAt(buffer.selection().cursor), false);
    EXPECT_EQ(pictureOf(buffer), "\téb\nabcde|fg");
    moveCursorByLines(buffer, 1, 0, true);
    EXPECT_EQ(pictureOf(buffer), "\téb\nabcde^fg|");
}

TEST(CodeBuffer, NewLinesAndIndentsFollowTheStyleOfTheText) {
    EXPECT_EQ(afterCommand("do\r\n\ta|", breakLine), "do\r\n\ta\r\n\t|");
    EXPECT_EQ(afterCommand("  |  a", breakLine), "  \n  |  a");
    EXPECT_EQ(afterCommand("a^\r\n\r\n\tb\r\n|c", indentLines), "^\ta\r\n\r\n\t\tb\r\n|c");
    EXPECT_EQ(afterCommand("|a\n    b", indentLines), "    |a\n    b");
    EXPECT_EQ(afterCommand("  a\n    b|c", unindentLines), "  a\n  b|c");
    TextBuffer buffer = bufferFrom("a|\r\n");
    pasteText(buffer, "1\n\xE9");
    EXPECT_EQ(pictureOf(buffer), "a1\r\né|\r\n");
}

TEST(CodeBuffer, UndoTakesBackAWordOrARunOfErasing) {
    TextBuffer buffer;
    for (const char letter : "local lives"s) typeText(buffer, {&letter, 1});
    for (int count = 0; count < 3; ++count) eraseText(buffer, Motion::Left);
    std::vector<std::string> states;
    while (buffer.undo()) states.push_back(pictureOf(buffer));
    EXPECT_THAT(states, ElementsAre("local lives|", "local |", "|"));
}

TEST(CodeBuffer, AnotherTextLeavesTheCursorByItsWords) {
    TextBuffer buffer = bufferFrom("a = 1\nb = |2\nc = 3");
    buffer.reset("a = 1000\nb = 2\nc = 3000");
    EXPECT_EQ(pictureOf(buffer), "a = 1000\nb = |2\nc = 3000");
    buffer.reset("new()\na = 1000\nb = 2\nc = 3000");
    EXPECT_EQ(pictureOf(buffer), "new()\na = 1000\nb = |2\nc = 3000");
}

TEST(CodeBuffer, FindsInAnyLetterCase) {
    EXPECT_THAT(findInText("AddCombo addcombo", "COMBO"), ElementsAre(3, 12));
    EXPECT_THAT(findInText("aaaaa", "aa"), ElementsAre(0, 2));
}

TEST(CodeBuffer, RandomEditsKeepEveryOtherByteAndCanAllBeUndone) {
    const std::vector<std::string> pieces = {"\n", "\r", "\r\n", "\t", " ", "a", "1.5", "é", "熊", "\0"s, "("};
    for (unsigned seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const std::string first = randomPieces(random, pieces, 30);
        TextBuffer buffer(first);
        for (int step = 0; step < 40; ++step) {
            const auto motion = static_cast<Motion>(random() % 8);
            const std::string before = buffer.text();
            const TextSelection selection = buffer.selection();
            switch (random() % 8) {
                case 0: buffer.select({random() % (before.size() + 2), random() % (before.size() + 2)}); break;
                case 1: moveCursor(buffer, motion, random() % 2 == 0); break;
                case 2: eraseText(buffer, motion); break;
                case 3: breakLine(buffer); break;
                case 4: indentLines(buffer); break;
                case 5: unindentLines(buffer); break;
                case 6: buffer.undo(); break;
                default:
                    const std::string& typed = pieces[random() % pieces.size()];
                    typeText(buffer, typed);
                    ASSERT_EQ(buffer.text(),
                              before.substr(0, selection.from()) + typed + before.substr(selection.to()));
            }
            ASSERT_TRUE(isUtf8(buffer.text()));
            ASSERT_EQ(linesIn(buffer), splitLines(buffer.text()));
            const size_t cursor = buffer.selection().cursor;
            ASSERT_EQ(buffer.offsetAt(buffer.lineAt(cursor), buffer.columnAt(cursor)), cursor);
        }
        const std::string last = buffer.text();
        int steps = 0;
        while (buffer.undo()) ++steps;
        EXPECT_EQ(buffer.text(), first);
        for (; steps > 0; --steps) buffer.redo();
        EXPECT_EQ(buffer.text(), last);
    }
}

TEST(CodeColours, LineByLineTheyAreThoseOfTheWholeTextAfterAnyEdit) {
    const std::vector<std::string> pieces = {"\n", "\n", "\r\n", "[[", "]]", "--", "--[=[", "]=]", "if", " ", "1", "x"};
    for (unsigned seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        TextBuffer buffer;
        LuaColours colours;
        for (int step = 0; step < 12; ++step) {
            placeCursor(buffer, random() % (buffer.text().size() + 1));
            typeText(buffer, randomPieces(random, pieces, 4));
            colours.forgetFrom(buffer.takeFirstChangedLine());
            std::vector<lua::Token::Type> whole;
            for (const lua::Token& token : lua::tokenize(buffer.text()))
                whole.resize(token.at + token.text.size(), token.type);
            for (size_t line = 0; line < buffer.lineCount(); ++line) {
                std::vector<lua::Token::Type> types;
                for (const ColouredRun& run : colours.runsOf(buffer, line)) types.resize(run.end, run.type);
                const auto wanted = std::span(whole).subspan(buffer.lineStart(line), buffer.line(line).size());
                ASSERT_THAT(types, testing::ElementsAreArray(wanted)) << buffer.text();
            }
        }
    }
}

TEST(CodeColours, AQuoteOnlyReachesTheNextLineAfterABackslash) {
    const TextBuffer buffer("a = 'open\nif\nb = 'joined\\\nif'");
    LuaColours colours;
    EXPECT_EQ(colours.runsOf(buffer, 1).at(0).type, lua::Token::Type::Keyword);
    EXPECT_EQ(colours.runsOf(buffer, 3).at(0).type, lua::Token::Type::String);
}

}  // namespace lupatch::gui
