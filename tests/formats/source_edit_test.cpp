#include "lua/source_edit.h"

#include "lua/compiler.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

std::string withLastSetTo(std::string_view source, std::string_view number, bool keepSize = false) {
    const auto last = static_cast<uint32_t>(lua::findLiterals(source).size() - 1);
    std::string edited = lua::editSource(source, {{last, Number::parse(number).value()}}, keepSize);
    lua::checkSyntax(edited);
    EXPECT_EQ(lua::findLiterals(edited).back().value, Number::parse(number)) << edited;
    return edited;
}

}  // namespace

TEST(SourceEdit, KeepsTheLiteralsStyle) {
    for (const auto& [model, number, expected] : {std::tuple("1.50", "2.0", "2.00"),
                                                  {"1.5", "0.125", "0.125"},
                                                  {"0x1F", "42", "0x2A"},
                                                  {"0xff", "4095", "0xfff"},
                                                  {"0x0010", "-1", "-0x0001"},
                                                  {"1e3", "2500.0", "2.5e3"},
                                                  {"1.50E+03", "0.02", "2.00E-02"},
                                                  {"1e-3", "0.0", "0e0"},
                                                  {".5", "0.25", ".25"},
                                                  {"5.", "7.0", "7."},
                                                  {"-5", "6", "6"},
                                                  {"5", "7.5", "7.5"},
                                                  {"5", "7.0", "7.0"},
                                                  {"2.50", "3", "3"},
                                                  {"007", "8", "008"}}) {
        EXPECT_EQ(lua::spellLike(model, Number::parse(number).value()), expected);
    }
}

TEST(SourceEdit, ASignNeverChangesWhatIsAroundIt) {
    EXPECT_EQ(withLastSetTo("x = a-1", "-2"), "x = a- -2");
    EXPECT_EQ(withLastSetTo("x = - -1", "2"), "x = - (2)");
    EXPECT_EQ(withLastSetTo("x = a - -1", "2"), "x = a - 2");
    EXPECT_EQ(withLastSetTo("return-1", "2"), "return 2");
    EXPECT_EQ(withLastSetTo("x = a..-.5", "0.5"), "x = a.. .5");
    EXPECT_EQ(withLastSetTo("x = 2^y", "-2"), "x = (-2)^y");
}

TEST(SourceEdit, AFixedSizeTakesTheNearestSpareBlanksAndNoOthers) {
    EXPECT_EQ(withLastSetTo("x=1000,y", "5", true), "x=5   ,y");
    EXPECT_EQ(withLastSetTo("a = b\r\n\tx = 1", "100", true), "a = b\r\n\tx=100");
    EXPECT_EQ(withLastSetTo("local  a='  '--  \r \nx=1", "10", true), "local a='  '--  \r \nx=10");
    EXPECT_THAT(errorOf([] { withLastSetTo("local  a='  '--  \r \nx=1", "1000", true); }),
                HasSubstr("2 bytes are missing"));
}

TEST(SourceEdit, AFixedSizeShortensRunsOfEmptyLinesLast) {
    EXPECT_EQ(withLastSetTo("a=b\n\n\n\nx =1", "10", true), "a=b\n\n\n\nx=10");
    EXPECT_EQ(withLastSetTo("a=b\n\n\n\nx =1", "100", true), "a=b\n\n\nx=100");
    EXPECT_EQ(withLastSetTo("a=b\r\n\r\n\r\nx=1", "10", true), "a=b\r\n\r\nx=10 ");
    EXPECT_THAT(errorOf([] { withLastSetTo("a=[[\n\n\n\n]]\n\nx=1", "10", true); }), HasSubstr("1 byte is missing"));
}

}  // namespace lupatch::test
