#include "change/assignment.h"

#include "support/sandbox.h"

namespace lupatch::test {
namespace {

TEST(AssignmentLine, HasAValueConditionsAndAComment) {
    const Assignment read =
        Assignment::parseLine("bear.*.health = old*2 WHERE faction=*cop* and red < 0.5 # x").value();
    EXPECT_EQ(read.line(), "bear.*.health = old*2 where faction=*cop* and red<0.5");
    EXPECT_EQ(read.where.size(), 2U);
    EXPECT_FALSE(Assignment::parseLine("  # a=1"));
}

TEST(AssignmentLine, BareWordsKeepWhatIsNoCommentOrCondition) {
    const auto wordsIn = [](std::string_view line) { return Assignment::parseLine(line).value().value.words(); };
    EXPECT_EQ(wordsIn("a = We're #1 # a comment"), "We're #1");
    EXPECT_EQ(wordsIn("a = Go where you like"), "Go where you like");
    EXPECT_EQ(wordsIn("a=5#five"), "5");
    EXPECT_EQ(wordsIn(R"(a = " x # y where b=1\n" #c)"), " x # y where b=1\n");
    EXPECT_THAT(errorOf([&] { wordsIn(R"(a = "C:\dir")"); }), HasSubstr("backslash"));
}

TEST(AssignmentLine, ReadsBackWhateverItsWordsAre) {
    for (const char* words : {"", "original", "a # b", "x where y=1", "\"", "two\r\nlines", " \\ ", "5#1", "\x01z"}) {
        Assignment written{"t.r.c", NewValue::of({DatumType::String, words})};
        written.where = {{"c", RowCondition::Test::Differs, words}};
        const Assignment read = Assignment::parseLine(written.line()).value();
        EXPECT_EQ(read.value.evaluate({DatumType::String, "old"}, {}).text(), words);
        EXPECT_EQ(read.where.at(0).operand, words);
    }
}

}  // namespace
}  // namespace lupatch::test
