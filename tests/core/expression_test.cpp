#include "change/expression.h"

#include "support/sandbox.h"

namespace lupatch::test {
namespace {

std::string evaluated(std::string_view text, std::string_view old, bool retype = false) {
    std::string result;
    const std::string error = errorOf(
        [&] { result = Expression(text).evaluate(Number::parse(old).value(), Number::integer(100), retype).text(); });
    return error.empty() ? result : "error: " + error;
}

}  // namespace

TEST(Expression, KeepsTheKindOfWhatItReplaces) {
    EXPECT_EQ(evaluated("2500", "2000.0"), "2500.0");
    EXPECT_EQ(evaluated("8.0", "5"), "8");
    EXPECT_EQ(evaluated("9007199254740993", "5"), "9007199254740993");
    EXPECT_THAT(evaluated("7.5", "5"), HasSubstr("is a fraction"));
}

TEST(Expression, ChangesTheKindOnlyOnPurpose) {
    EXPECT_EQ(evaluated("7.5", "5", true), "7.5");
    EXPECT_EQ(evaluated("8", "5.0", true), "8");
    EXPECT_EQ(evaluated("old*2", "5", true), "10");
    EXPECT_EQ(evaluated("original", "7.5"), "100");
}

TEST(Expression, DoesArithmeticWithoutBinaryNoise) {
    EXPECT_EQ(evaluated("old*1.1", "1000"), "1100");
    EXPECT_EQ(evaluated("old+0.2", "0.1"), "0.3");
    EXPECT_EQ(evaluated(" ROUND(old / 2) + original * -(1 - 3) - 1e-1*10", "5"), "202");
    EXPECT_EQ(evaluated("old*-1", "0.0"), "0.0");
}

TEST(Expression, RefusesWhatIsNoFiniteNumberAndSaysWhy) {
    for (const char* text : {"nan", "inf", "-inf", "1e999", "1e308*10"})
        EXPECT_THAT(evaluated(text, "1.0"), HasSubstr("finite")) << text;
    for (const char* text : {"", "abc", "1 2", "(1", "old*", "5k", "round 5"})
        EXPECT_THAT(evaluated(text, "1.0"), HasSubstr("expected")) << text;
    EXPECT_THAT(evaluated("1/0", "1.0"), HasSubstr("zero"));
    EXPECT_THAT(evaluated("1,5", "1.0"), HasSubstr("comma"));
    EXPECT_THAT(evaluated("2,500", "1"), HasSubstr("comma"));
    EXPECT_THAT(evaluated("1e30", "1"), HasSubstr("too large"));
    EXPECT_THAT(evaluated(std::string(5000, '(') + "1", "1"), HasSubstr("nested"));
}

}  // namespace lupatch::test
