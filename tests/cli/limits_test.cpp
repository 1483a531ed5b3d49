#include "base/text.h"
#include "csv/csv.h"
#include "lua/compiler.h"
#include "support/sandbox.h"
#include "support/zip_writer.h"

namespace lupatch::test {
namespace {

std::string repeatedText(std::string_view text, size_t times) {
    std::string out;
    for (size_t i = 0; i < times; ++i) out += text;
    return out;
}

}  // namespace

using Limits = SampleGame;

TEST_F(Limits, JsonWithTooManyValuesOrLevelsIsRefusedUnparsed) {
    // None of these is valid, so the parser would have another complaint.
    for (const std::string& text : {std::string(limits::kJsonValues + 1, ','), std::string(limits::kNesting + 1, '['),
                                    repeatedText("[]", limits::kJsonValues + 1)}) {
        EXPECT_THAT(errorOf([&] { parseJson(text); }), HasSubstr("limit"));
    }
    EXPECT_TRUE(parseJson('"' + std::string(limits::kJsonValues + 1, ',') + '"').is_string());
}

TEST_F(Limits, OnlyAFileOfOursMayHoldMoreValuesAndOnlyOneALine) {
    const auto errorFor = [](bool checksummed, std::string_view value) {
        const std::string text = "]" + repeatedText(value, limits::kJsonValues + 1000);
        return errorOf([&] { openDocument({"test", 1, checksummed}, text); });
    };
    EXPECT_THAT(errorFor(true, "1,\n"), HasSubstr("not valid JSON"));
    EXPECT_THAT(errorFor(true, "1, "), HasSubstr("limit"));
    EXPECT_THAT(errorFor(false, "1,\n"), HasSubstr("limit"));
}

TEST_F(Limits, ADocumentThatCouldNotBeReadIsNotWritten) {
    Json nested;
    for (uint64_t i = 0; i < limits::kNesting; ++i) nested = Json::array({nested});
    EXPECT_THAT(errorOf([&] { writeDocument({"test"}, {{"nested", nested}}); }), HasSubstr("limit"));
}

TEST_F(Limits, ASheetPastALimitIsNamed) {
    for (const std::string& text :
         {std::string(limits::kSheetColumns, ','), "name,value" + std::string(limits::kSheetRows + 1, '\n'),
          std::string(limits::kSheetRows + 1, '\r'), "name,value\n\"" + std::string(limits::kLineBytes + 1, 'x')}) {
        EXPECT_THAT(refusal("set", {"--from", file("big.csv", text)}),
                    testing::AllOf(HasSubstr("big.csv"), HasSubstr("limit")));
    }
}

TEST_F(Limits, BlankRowsAreCountedButNotKept) {
    const std::vector<csv::Row> rows = csv::readRows("a,b\n,\n\n1,2", ',');
    ASSERT_EQ(rows.size(), 2U);
    EXPECT_EQ(rows[1].number, 4U);
}

TEST_F(Limits, ADeepOrHugeCatalogIsRefused) {
    for (const auto& [text, cause] : {std::pair(repeatedText("a.", 100'000) + "a = 1", "limit"),
                                      {std::string(limits::kCatalogBytes + 1, '\n'), "limit"},
                                      {"a = " + std::string(100'000, '['), "nested"}}) {
        EXPECT_THAT(refusal("list", {"--catalog", file("big.toml", text)}), HasSubstr(cause));
    }
}

TEST_F(Limits, AZipsScriptsAreAddedUpBeforeAnyIsUnpacked) {
    constexpr size_t kSizeField = 24;
    const size_t count = limits::kScriptBytesPerFile / limits::kScriptBytes + 1;
    Bytes zip = writeZip(std::vector<ZipEntry>(count, {"a.lua", "", true}));
    // Each entry claims 16 MiB, which unpacking it would show to be false.
    for (size_t at = asText(zip).find("PK\x01\x02"); at != std::string::npos;
         at = asText(zip).find("PK\x01\x02", at + 1))
        zip[at + kSizeField + 3] = 1;
    EXPECT_THAT(runCli({"list", file("bomb.zip", asText(zip))}).err, HasSubstr("all scripts together"));
}

TEST_F(Limits, AScriptWithTooManyPartsIsRefusedUnparsed) {
    // None is valid, so the compiler would have another complaint.
    for (const auto& [text, cause] : {std::pair(std::string(limits::kScriptTokens + 1, ','), "symbols"),
                                      {"," + std::string(limits::kScriptLines + 1, '\n'), "lines"},
                                      {"," + std::string(limits::kSourceBytes, ' '), "size"}}) {
        const auto isNamed = testing::AllOf(HasSubstr("big.lua"), HasSubstr(cause), HasSubstr("limit"));
        EXPECT_THAT(refusal("put", {"scoremanager", file("loose/big.lua", text)}), isNamed);
        file("loose/small.lua", "speed = 12");
        const Outcome listed = runCli({"list", at("loose"), "--all"});
        EXPECT_THAT(listed.err, isNamed);
        EXPECT_THAT(listed.out, HasSubstr("speed"));
    }
    EXPECT_EQ(errorOf([] { lua::checkSyntax("x = '" + std::string(limits::kScriptTokens * 2, ',') + "'"); }), "");
}

TEST_F(Limits, TheFunctionsOfAScriptCountTogether) {
    const auto errorWith = [](size_t instructions, size_t constants) {
        lua::Chunk chunk = lua::compile("function a() end function b() end");
        for (lua::Function& function : chunk.main.children) {
            function.code.resize(instructions, function.code.back());
            function.constants.resize(constants);
            function.lines.clear();
        }
        return errorOf([&] { lua::readChunk(lua::writeChunk(chunk)); });
    };
    EXPECT_EQ(errorWith(limits::kInstructions / 3, limits::kConstants / 3), "");
    EXPECT_THAT(errorWith(limits::kInstructions / 2, 0), HasSubstr("the number of instructions"));
    EXPECT_THAT(errorWith(1, limits::kConstants / 2), HasSubstr("the number of constants"));
}

TEST_F(Limits, ANumberPastTheRangeIsRefused) {
    EXPECT_THAT(refusal("set", {"combo.max=0.5e400"}), HasSubstr("finite"));
}

}  // namespace lupatch::test
