#include "patch/align.h"

#include <gmock/gmock.h>

#include <map>
#include <random>

#include "base/error.h"
#include "lua/lexer.h"
#include "patch/line_diff.h"

namespace lupatch::test {
namespace {

/// Each number of `after` in order: as it is if its partner has that value, "old>new" if not, "+new" if it has none.
std::string followed(const std::string& before, const std::string& after) {
    std::map<size_t, std::string_view> old;
    for (const lua::Token& token : lua::tokenize(before)) old[token.at] = token.text;
    std::map<size_t, size_t> partners;
    for (const patch::TokenPair pair : patch::alignTokens(before, after)) partners[pair.after] = pair.before;
    std::string text;
    for (const lua::Token& token : lua::tokenize(after)) {
        if (token.type != lua::Token::Type::Number) continue;
        if (!text.empty()) text += ' ';
        if (!partners.contains(token.at)) {
            text += '+';
        } else if (old[partners[token.at]] != token.text) {
            text += fmt::format("{}>", old[partners[token.at]]);
        }
        text += token.text;
    }
    return text;
}

TEST(Align, FollowsLikeCallsPastOneThatIsAddedOrRemoved) {
    const std::string ladder = "f(1, 10) f(2, 20) f(3, 30) f(4, 40)";
    EXPECT_EQ(followed(ladder, "f(1, 10) f(2, 20) f(4, 45)"), "1 10 2 20 4 40>45");
    EXPECT_EQ(followed(ladder, "f(1, 10) f(7, 70) f(2, 25) f(3, 30) f(4, 40)"), "1 10 +7 +70 2 20>25 3 30 4 40");
    EXPECT_EQ(followed(ladder, "f(1, 10) f(8, -80) f(3, 30) f(4, 40)"), "1 10 2>8 20>80 3 30 4 40");
    EXPECT_EQ(followed(ladder, "f(1, 10) f(3, 30) f(4, 40) f(9, 90)"), "1 10 3 30 4 40 +9 +90");
    EXPECT_EQ(followed(ladder, "f(4, 40) f(1, 10) f(2, 20) f(3, 30)"), "4 40 1 10 2 20 3 30");
}

TEST(Align, FollowsARecordByItsKey) {
    EXPECT_EQ(followed("r{key='a', n=1} r{key='b', n=2}", "r{key='c', n=1} r{n=3, key='b'} r{key='a', n=2}"),
              "+1 2>3 1>2");
    EXPECT_EQ(followed("t = {a = {1}, b = {2}}", "t = {['b'] = {1}, c = {2}, a = {3}}"), "2>1 +2 1>3");
    EXPECT_EQ(followed("if h == 1 then f(5) elseif h == 2 then f(6) end",
                       "if h == 3 then f(5) elseif h == 1 then f(6) else if h == 2 then f(7) end end"),
              "+3 +5 1 5>6 2 6>7");
    EXPECT_EQ(followed("r('a', 1) r('b', 2)", "r('a', 1) r('c', 2)"), "1 2");
    EXPECT_EQ(followed("r('a', 1) r('b', 2)", "r('a', 1) r('c', 3)"), "1 +3");
    EXPECT_EQ(followed("f(1) f(2)", "f(1) f(99999999)"), "1 2>99999999");
}

TEST(Align, FollowsCodeIntoAWrapperAndPastANewArgument) {
    EXPECT_EQ(followed("f(1) f(2) f(3)", "f(1) if x then for _ in y do f(2) end f(4) end"), "1 2 3>4");
    EXPECT_EQ(followed("f(1)", "if x then f(1) end f(9)"), "1 +9");
    EXPECT_EQ(followed("if x then f(1) g(2) end", "f(1) g(3)"), "1 2>3");
    EXPECT_EQ(followed("f(5, 6)", "f(5, 6, 6)"), "5 6 +6");
    EXPECT_EQ(followed("f(5, 6)", "f(4, 5, 6 * 1)"), "+4 5 +6 +1");
    EXPECT_EQ(followed("x = 5", "x = 2 * 5"), "+2 5");
}

TEST(Align, TakesTheFirstOfRepeatedStatementsForTheOldOne) {
    EXPECT_EQ(followed("f(1) f(2) f(3)", "f(1) f(2) f(2) f(3)"), "1 2 +2 3");
    EXPECT_EQ(followed("f(2) f(2)", "f(2) f(2) f(2)"), "2 2 +2");
    EXPECT_EQ(followed("t = {{1, 2}, {3, 4}}", "t = {{1, 2}, {1, 2}, {3, 4}}"), "1 2 +1 +2 3 4");
    EXPECT_THAT(patch::alignTokens("f(2)", "f(2) f(2)", patch::Repeated::AllAreNew), testing::IsEmpty());
}

TEST(Align, LeavesWhatIsAmbiguousUnpaired) {
    EXPECT_EQ(followed("local a = M('a') a:Time(5) local b = M('b')", "local b = M('b') b:Time(7)"), "+7");
    EXPECT_EQ(followed("f(1) f(2)", "f(3)"), "+3");
    EXPECT_EQ(followed("f(1) f(1) f(1)", "f(1) f(1)"), "+1 +1");
    EXPECT_EQ(followed("if h == 'a' then f(1) g(2) end", "if h == 'b' then f(1) g(3) end"), "+1 +3");
}

TEST(Align, KeepsAGroupThatUsesALocalTogether) {
    const auto level = [](std::string_view name, int bronze, int gold) {
        return fmt::format("g = e.Score() g:Add(e.BRONZE, {}) g:Add(e.GOLD, {}) m = e.Mode('{}') m:Set(g) ", bronze,
                           gold, name);
    };
    EXPECT_EQ(followed("local g, m " + level("a", 1, 2) + level("b", 3, 4),
                       "local g, m " + level("new", 1, 2) + level("a", 3, 2) + level("b", 5, 6)),
              "+1 +2 1>3 2 3>5 4>6");
    EXPECT_EQ(followed("local a = S() a:Add(B, 1) a:Add(G, 2) local b = S() b:Add(B, 3) b:Add(G, 4)",
                       "local x = S() x:Add(B, 7) x:Add(G, 8) local y = S() y:Add(B, 9) y:Add(G, 2) "
                       "local z = S() z:Add(B, 3) z:Add(G, 4)"),
              "+7 +8 1>9 2 3 4");
}

TEST(Align, PairsInPlaceWhenEveryStatementChanged) {
    std::string before;
    std::string after;
    std::string expected;
    for (int i = 1; i <= 2000; ++i) {
        before += fmt::format("f({})\n", i);
        after += fmt::format("f({})\n", 2 * i);
        expected += fmt::format("{}{}>{}", i == 1 ? "" : " ", i, 2 * i);
    }
    EXPECT_EQ(followed(before, after), expected);
    EXPECT_EQ(followed("c = {1, 2, 3}", "c = {2, 3, 4}"), "1>2 2>3 3>4");
}

TEST(LineDiff, ShowsHunksWithThreeLinesOfContext) {
    EXPECT_EQ(patch::unifiedDiff("a\r\nb\r\n", "a\nb"), "");
    EXPECT_EQ(patch::unifiedDiff("", "a\n"), "@@ -0,0 +1 @@\n+a\n");
    EXPECT_EQ(patch::unifiedDiff("1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n", "x\n2\n3\n4\n5\n6\n7\n8\n10\n"),
              "@@ -1,4 +1,4 @@\n-1\n+x\n 2\n 3\n 4\n@@ -6,5 +6,4 @@\n 6\n 7\n 8\n-9\n 10\n");
}

TEST(LineDiff, SplicesGiveTheExactBytes) {
    std::mt19937 random(1);
    for (int round = 0; round < 60; ++round) {
        std::string texts[2];
        for (std::string& text : texts) {
            for (size_t size = random() % (round % 20 == 0 ? 4000 : 30); size > 0; --size)
                text += "abc\r\n"[random() % 5];
        }
        std::string result;
        size_t at = 0;
        for (const patch::Splice& splice : patch::lineSplices(texts[0], texts[1])) {
            result += texts[0].substr(at, splice.at - at) + splice.inserted;
            at = splice.at + splice.removed;
        }
        EXPECT_EQ(result + texts[0].substr(at), texts[1]);
    }
    const std::vector<patch::Splice> one = patch::lineSplices("a\nb\nc\n", "a\nx\nc\n");
    ASSERT_EQ(one.size(), 1U);
    EXPECT_EQ(one[0].inserted, "x\n");
}

}  // namespace
}  // namespace lupatch::test
