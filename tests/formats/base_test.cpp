#include "base/encoding.h"
#include "base/hash.h"
#include "base/text.h"
#include "support/sandbox.h"

namespace lupatch::test {

TEST(Number, ReadsBackAsWritten) {
    for (const char* text : {"2000.0", "2500", "0.52", "0.0001", "-0.25", "-1", "0.00001", "9223372036854775807",
                             "-9223372036854775808", "1e+300", "0.1", "-0.0"}) {
        EXPECT_EQ(Number::parse(text).value().text(), text);
    }
}

TEST(Number, TakesItsKindFromItsSpelling) {
    EXPECT_EQ(Number::parse("0x1F"), Number::integer(31));
    EXPECT_EQ(Number::parse("1e3"), Number::decimal(1000));
    EXPECT_EQ(Number::parse("5."), Number::decimal(5));
    EXPECT_EQ(Number::parse(".5"), Number::decimal(0.5));
    EXPECT_NE(Number::integer(2), Number::decimal(2));
    EXPECT_TRUE(Number::integer(2).sameAmount(Number::decimal(2)));
}

TEST(Number, HexadecimalDigitsAreAnIntegersBits) {
    EXPECT_EQ(Number::parse("0xFFFFFFFFFFFFFFFF"), Number::integer(-1));
    EXPECT_EQ(Number::parse("0x8000000000000000"), Number::integer(INT64_MIN));
    EXPECT_EQ(Number::parse("18446744073709551615"), Number::decimal(0x1p64));
}

TEST(Number, PastTheRangeIsInfiniteOrZeroByItsSize) {
    const std::string zeros(400, '0');
    for (const std::string& text : std::vector<std::string>{"0.5e400", "0.001e+999", "1" + zeros + "e-1", "0x0.1p9999"})
        EXPECT_EQ(Number::parse(text).value().text(), "1e999") << text;
    for (const std::string& text : std::vector<std::string>{"5e-400", "." + zeros + "1", "00." + zeros + "1e2"})
        EXPECT_EQ(Number::parse(text), Number::decimal(0)) << text;
}

TEST(Number, RejectsWhatIsNoLiteral) {
    for (const char* text : {"", "-", "nan", "inf", "1,5", "1 000", "0x", "1e", "--1", "0x-1", "1.2.3", "."}) {
        EXPECT_FALSE(Number::parse(text)) << text;
    }
}

TEST(NameHash, IsTheCrcOfTheLowerCaseName) {
    EXPECT_EQ(nameHash("scoremanager"), 0xE0CD85E4U);
    EXPECT_EQ(nameHash("CallCops"), 0xB958E78DU);
}

TEST(Text, PatternsMatchAcrossDotsInAnyCase) {
    EXPECT_TRUE(matchesPattern("RULES.*.gate_*", "rules.ep1.needs.gate_a"));
    EXPECT_TRUE(matchesPattern("*", ""));
    EXPECT_FALSE(matchesPattern("insane.*x", "insane.cop"));
}

TEST(Text, NamesThatClimbOutAreRecognised) {
    for (const char* name : {"../a", "a/../../b", "/etc/a", "C:\\a", "a\\..\\..\\b", "\\a", ""})
        EXPECT_FALSE(staysInside(name)) << name;
    EXPECT_TRUE(staysInside("a/b..c/d.lua"));
}

TEST(Encoding, EveryFormDecodesToTheSameTextAndBack) {
    for (const TextForm form : {TextForm{Encoding::Utf8, true},
                                {Encoding::Utf16Little, true},
                                {Encoding::Utf16Big, true},
                                {Encoding::Utf16Little, false},
                                {Encoding::Windows1252, false}}) {
        const std::string text =
            form.encoding == Encoding::Windows1252 ? "caf\u00e9 \u20ac" : "a \u041c\u718a\U0001F43B";
        const Bytes stored = encodeText(text, form);
        EXPECT_EQ(decodeText(stored), text);
        EXPECT_EQ(encodeText(text, detectTextForm(stored)), stored);
    }
}

TEST(Encoding, BrokenUnicodeIsRefused) {
    using namespace std::string_view_literals;
    for (const std::string_view text : {"\xFF\xFE\x00\xD8"sv, "\xFF\xFE\x00\xDC"sv, "\xFF\xFE\x00\xD8x\0"sv,
                                        "\xFF\xFEx"sv, "\xEF\xBB\xBF\xC0\x80"sv}) {
        EXPECT_THAT(errorOf([&] { decodeText(asBytes(text)); }), HasSubstr("the text"));
    }
}

TEST(Encoding, Utf32IsRefusedByNameWithOrWithoutItsMark) {
    using namespace std::string_view_literals;
    for (const std::string_view text :
         {"\xFF\xFE\0\0x\0\0\0"sv, "\0\0\xFE\xFF\0\0\0x"sv, "x\0\0\0"sv, "\0\0\0x"sv, "\x1C\x04\0\0"sv}) {
        EXPECT_THAT(errorOf([&] { decodeText(asBytes(text)); }), HasSubstr("UTF-32"));
    }
}

TEST(Encoding, EveryByteBelongsToOneCharacter) {
    const std::string text = "a\u00e9\U0001F43B\x80\xE7\x86";
    std::vector<size_t> starts;
    std::vector<size_t> ends;
    for (size_t offset = 0; offset <= text.size() + 1; ++offset) {
        starts.push_back(characterStart(text, offset));
        ends.push_back(characterEnd(text, offset));
    }
    EXPECT_EQ(starts, (std::vector<size_t>{0, 1, 1, 3, 3, 3, 3, 7, 8, 9, 10, 10}));
    EXPECT_EQ(ends, (std::vector<size_t>{1, 3, 3, 7, 7, 7, 7, 8, 9, 10, 10, 10}));
}

TEST(Encoding, ControlCharactersNeverReachATerminal) {
    EXPECT_EQ(printable("a\x1b[2J\n\xe9"), "a?[2J?\u00e9");
}

}  // namespace lupatch::test
