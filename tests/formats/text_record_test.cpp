#include <random>

#include "base/limits.h"
#include "lu/language_file.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

lu::FoundStrings stringsOfContainer(const Bytes& bytes) {
    const MemorySource file(bytes);
    const lu::Container container = lu::readContainer(file);
    return lu::readStrings(lu::Image(file, container));
}

Bytes withStrings(const Bytes& bytes, const lu::Strings& wanted, std::vector<std::string>* warnings = nullptr) {
    const MemorySource file(bytes);
    const lu::Container container = lu::readContainer(file);
    const lu::Image image(file, container);
    const lu::TextRewrite plan = lu::rewriteStrings(image, wanted);
    MemorySink out;
    lu::rewrite(image, plan.replacements, std::nullopt, out, plan.list);
    const MemorySource written(out.bytes);
    lu::confirmRewrite(image, plan.replacements, written, plan.list);
    EXPECT_THAT(lu::findLayoutFaults(written, lu::readContainer(written)), IsEmpty());
    if (warnings) *warnings = plan.warnings;
    return out.bytes;
}

lu::FoundStrings stringsOfTable(const Bytes& table) {
    return lu::readTextRecord({.hash = 99, .type = lu::kStringTableType}, table);
}

std::string randomWords(std::mt19937& random) {
    constexpr std::array<std::string_view, 8> kPieces = {"a", " ", "\n", "%s", "\"", "é", "熊", "🧸"};
    std::string words;
    // Now and then a string is long enough to change the number of segments.
    for (size_t left = random() % 10 == 0 ? 20'000 : random() % 12; left > 0; --left) words += kPieces[random() % 8];
    return words;
}

TEST(TextRecord, HasThePublishedFields) {
    Bytes expected;
    for (const uint32_t field : {7U, 0x04D00002U, 0x10U, 1U, 0x04D00003U, 0x18U, 0x04D00003U, 0x24U, 4U})
        appendU32be(expected, field);
    for (const uint16_t unit : std::array<uint16_t, 4>{'A', 0xD83E, 0xDDF8, 0}) appendU16be(expected, unit);
    EXPECT_EQ(lu::buildStringRecord(7, "A🧸"), expected);
}

TEST(TextRecord, AnyEditReadsBackInEachForm) {
    std::mt19937 random(16);
    for (int round = 0; round < 48; ++round) {
        lu::Strings strings;
        while (strings.size() < 6) strings[random() % 12] = randomWords(random);
        const bool isTable = round % 2 == 0;
        std::vector<lu::NewRecord> records =
            isTable ? std::vector{lu::newStringTable("t", strings)} : lu::newStrings(strings);
        records.insert(records.begin() + round % 3 % 2, {strings.begin()->first, 0x04300000, 0x07000000, Bytes(33, 5)});
        if (round % 5 == 0) records.push_back({1, 2, 0x0B000000, Bytes(9, 6)});
        const Bytes file = lu::buildContainer(records, {.format = round % 4 == 0 ? lu::Format::Luh : lu::Format::X36,
                                                        .compressed = round % 8 != 1,
                                                        .window = lzx::kSmallestWindow});
        ASSERT_EQ(stringsOfContainer(file).strings, strings);
        ASSERT_EQ(withStrings(file, strings), file);
        for (int edit = 0; edit < 4; ++edit) strings[random() % 12] = randomWords(random);
        strings.erase(random() % 12);
        const lu::FoundStrings found = stringsOfContainer(withStrings(file, strings));
        ASSERT_TRUE(found.strings == strings) << "round " << round;
        ASSERT_THAT(found.damaged, IsEmpty());
    }
}

TEST(TextRecord, EditsGiveTheBytesOfAFreshFile) {
    const auto fileOf = [](const lu::Strings& strings) {
        return lu::buildContainer(lu::newStrings(strings), {.compressed = false});
    };
    EXPECT_EQ(withStrings(fileOf({{1, "one"}, {2, "two"}}), {{1, "longer than one"}, {3, ""}}),
              fileOf({{1, "longer than one"}, {3, ""}}));
    EXPECT_EQ(lu::editStringTable(lu::buildStringTable({{1, "a"}, {2, "b"}}), {{1, "four"}, {2, "bc"}}),
              lu::buildStringTable({{1, "four"}, {2, "bc"}}));
}

TEST(TextRecord, ATableKeepsItsSizeWhileItFits) {
    const Bytes file =
        lu::buildContainer({lu::newStringTable("t", {{1, "a long one"}, {2, "b"}}), {5, 6, 0x04000000, Bytes(7)}},
                           {.format = lu::Format::Luh});
    const auto sizeOfTable = [](const Bytes& bytes) { return lu::readContainer(MemorySource(bytes)).records[0].size; };
    std::vector<std::string> warnings;
    const Bytes shorter = withStrings(file, {{1, "a"}, {2, "b"}}, &warnings);
    EXPECT_EQ(sizeOfTable(shorter), sizeOfTable(file));
    EXPECT_THAT(warnings, ElementsAre(Not(HasSubstr("laid out again"))));
    EXPECT_EQ(sizeOfTable(withStrings(shorter, {{1, "a"}, {2, "now longer"}})), sizeOfTable(file));
    EXPECT_GT(sizeOfTable(withStrings(file, {{1, "a long one"}, {2, "longer"}}, &warnings)), sizeOfTable(file));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("laid out again")));
}

TEST(TextRecord, StringsThatShareTheirWordsChangeAlone) {
    Bytes table = lu::buildStringTable({{1, "same"}, {2, "unused"}});
    storeU32be(table, 0x28, Reader(table, "").seek(0x18).u32be());
    EXPECT_EQ(stringsOfTable(lu::editStringTable(table, {{1, "other"}})).strings,
              (lu::Strings{{1, "other"}, {2, "same"}}));
}

TEST(TextRecord, DamageCostsOnlyItsOwnString) {
    Bytes table = lu::buildStringTable({{1, "one"}, {2, "Z"}, {3, "three"}, {4, "four"}});
    table[asText(table).find('Z') - 1] = 0xD8;
    storeU32be(table, 0x38, 0xFFFFFF);
    const lu::FoundStrings found = stringsOfTable(lu::editStringTable(table, {{1, "much longer"}}));
    EXPECT_EQ(found.strings, (lu::Strings{{1, "much longer"}, {4, "four"}}));
    ASSERT_EQ(found.damaged.size(), 2);
    EXPECT_EQ(found.damaged[0].hash, 2);
    EXPECT_EQ(found.damaged[0].cause, "it is not valid Unicode");
    EXPECT_THAT(found.damaged[1].cause, HasSubstr("points to byte 16777215"));

    storeU32be(table, 0xC, 0x7FFFFFFF);
    EXPECT_EQ(stringsOfTable(table).damaged.at(0).hash, 99);
}

TEST(TextRecord, KeepsWhatFollowsTheWords) {
    Bytes record = lu::buildStringRecord(1, "abc");
    append(record, asBytes("tail"));
    const Bytes edited = lu::editStringRecord(record, "abcdef");
    EXPECT_TRUE(asText(edited).ends_with("tail"));
    EXPECT_EQ(lu::readTextRecord({1, lu::kStringType}, edited).strings.at(1), "abcdef");
}

TEST(TextRecord, RefusesWordsThatItCannotHold) {
    const auto refusalOf = [](const std::string& words) { return errorOf([&] { lu::buildStringRecord(1, words); }); };
    EXPECT_THAT(refusalOf("\xED\xA0\x80"), HasSubstr("not valid Unicode"));
    EXPECT_THAT(refusalOf(std::string("a\0b", 3)), HasSubstr("NUL"));
    EXPECT_EQ(refusalOf(std::string(limits::kStringUnits, 'a')), "");
    EXPECT_THAT(refusalOf(std::string(limits::kStringUnits - 1, 'a') + "🧸"), HasSubstr("limit of 100000"));
}

TEST(TextRecord, KnowsLanguageFilesByName) {
    EXPECT_EQ(lu::languageOfFile("lu/Global.EN_US.LU"), "en_us");
    for (const char* name : {"global.lu", "en_us.lu", "a.en_us.lua", "a.ep_10.lu", "a_en_us.lu"})
        EXPECT_EQ(lu::languageOfFile(name), "") << name;
}

}  // namespace
}  // namespace lupatch::test
