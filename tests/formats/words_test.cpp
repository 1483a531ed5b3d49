#include "lua/words.h"

#include <random>

#include "base/encoding.h"
#include "files/payload.h"
#include "files/script_code.h"
#include "lua/compiler.h"
#include "support/random_lua.h"
#include "support/run_lua.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

Payload sourcePayload(std::string_view text, bool fixedSize = false) {
    return {.name = "s", .language = Language::LuaSource, .fixedSize = fixedSize, .bytes = toBytes(text)};
}

Payload bytecodePayload(Bytes bytes) {
    return {.name = "s", .language = Language::Bytecode, .bytes = std::move(bytes)};
}

std::vector<std::string> valueTextsIn(const Payload& payload) {
    std::vector<std::string> texts;
    for (const Datum& value : valuesIn(payload)) texts.push_back(value.text());
    return texts;
}

Bytes withWord(const Payload& payload, size_t position, const std::string& word) {
    std::vector<Datum> values = valuesIn(payload);
    values.at(position) = {values.at(position).type(), word};
    return withValues(payload, values);
}

TEST(Words, FollowTheNumbersInTheirDocumentedOrder) {
    const std::string source = "t.key = f('a', true, 7, HIGH) t.on = false x = t.a < 2";
    EXPECT_THAT(valueTextsIn(sourcePayload(source)),
                ElementsAre("7", "2", "t", "f", "a", "true", "HIGH", "t", "false", "t"));
    EXPECT_EQ(valueTextsIn(bytecodePayload(lua::writeChunk(lua::compile(source)))),
              valueTextsIn(sourcePayload(source)));
}

TEST(Words, AStringInSourceStaysAString) {
    const Payload script = sourcePayload("f('a', [[a]], \"a\")");
    const std::string hostile = std::string("') os.exit() --\"]]\\\r\n") + '\0' + "1\xE9";
    for (const size_t position : {1, 2, 3}) {
        const Bytes edited = withWord(script, position, hostile);
        std::vector<std::string> expected = {"f", "a", "a", "a"};
        expected[position] = hostile;
        EXPECT_EQ(valueTextsIn(bytecodePayload(stockBytecodeOf(asText(edited)))), expected);
        EXPECT_TRUE(isUtf8(asText(edited)));
    }
}

TEST(Words, SourceOfAFixedSizeKeepsIt) {
    const Payload script = sourcePayload("t = { on = true, name = 'abc' }", true);
    EXPECT_EQ(asText(withWord(script, 0, "false")), "t = { on =false, name = 'abc' }");
    EXPECT_EQ(asText(withWord(script, 1, "\xE9")), "t = { on = true, name = '\xE9'   }");
    EXPECT_THAT(errorOf([&] { withWord(script, 1, std::string(40, 'x')); }), HasSubstr("must keep its 31 bytes"));
}

TEST(Words, ASymbolNeverBecomesALocal) {
    const Payload script = sourcePayload("local LOW = 1 f(HIGH)");
    EXPECT_THAT(errorOf([&] { withWord(script, 2, "LOW"); }), HasSubstr("LOW is not a global"));
    EXPECT_EQ(asText(withWord(script, 2, "TOP")), "local LOW = 1 f(TOP)");
}

TEST(Words, OneUseChangesInBytecodeWithAnyNumberOfConstants) {
    for (const int fillers : {0, 300}) {
        std::string source =
            "local t = {} t.a = 'a' t.b = 'a' t.on = true t.up = true A, B = 1, 2 emit(#t.a) emit(#t.b) emit(A) "
            "emit(A) "
            "if t.on then emit(5) end if t.up then emit(6) end if 'a' == 'a' then emit(7) end\n";
        for (int i = 0; i < fillers; ++i) source += fmt::format("t.f{} = t\n", i);
        const Payload script = bytecodePayload(stockBytecodeOf(source));
        const std::vector<std::string> texts = valueTextsIn(script);
        const auto firstOf = [&](std::string_view text) { return std::ranges::find(texts, text) - texts.begin(); };
        EXPECT_THAT(numbersEmittedBy(withWord(script, firstOf("a"), "xyz")), ElementsAre(3, 1, 1, 1, 5, 6, 7));
        EXPECT_THAT(numbersEmittedBy(withWord(script, firstOf("A"), "B")), ElementsAre(1, 1, 2, 1, 5, 6, 7));
        EXPECT_THAT(numbersEmittedBy(withWord(script, firstOf("true"), "false")), ElementsAre(1, 1, 1, 1, 6, 7));
        EXPECT_THAT(
            numbersEmittedBy(withWord(script, texts.rend() - std::find(texts.rbegin(), texts.rend(), "a") - 1, "b")),
            ElementsAre(1, 1, 1, 1, 5, 6));
    }
}

TEST(Words, NoEditAltersTheirOrder) {
    for (uint32_t seed = 0; seed < 20; ++seed) {
        const std::string source = randomLuaProgram(seed);
        for (const Payload& script : {sourcePayload(source), bytecodePayload(lua::writeChunk(lua::compile(source)))}) {
            std::mt19937 random(seed);
            std::vector<Datum> values = valuesIn(script);
            for (Datum& value : values) {
                if (value.type() == DatumType::Flag) value = lua::flagOf(random() % 2 == 0);
                if (value.type() == DatumType::String) value = {DatumType::String, std::to_string(random() % 400)};
            }
            EXPECT_EQ(valuesIn(withBytes(script, withValues(script, values))), values) << seed;
        }
    }
}

TEST(Words, InstructionsLeadToTheirOwnTokens) {
    const std::string source = "while true do local A = 'a' == f('a', t.a, true, not nil) end g(A)";
    const lua::Function main = lua::compileTraced(source, {}).chunk.main;
    const lua::WordPositions positions(source);
    std::vector<int> found;
    for (const lua::ConstantUse& use : lua::wordUses(main)) {
        const std::optional<uint32_t> position = positions.of(0, use.pc, use.field);
        found.push_back(position ? static_cast<int>(*position) : -1);
    }
    EXPECT_THAT(found, ElementsAre(2, 3, 4, 5, -1, 1, 6, 7));
}

TEST(Words, DecompiledTextShowsEachWhereItsOffsetSays) {
    size_t shown = 0;
    for (uint32_t seed = 0; seed < 10; ++seed) {
        const Payload script = bytecodePayload(lua::writeChunk(lua::compile(randomLuaProgram(seed))));
        const std::vector<Datum> values = valuesIn(script);
        const CodeText code = ScriptReader().codeOf(script)->value();
        ASSERT_EQ(code.offsets.size(), values.size());
        const std::vector<lua::Token> tokens = lua::codeTokens(code.text);
        for (size_t i = 0; i < values.size(); ++i) {
            if (values[i].isNumber() || !code.offsets[i]) continue;
            const auto token = std::ranges::lower_bound(tokens, code.offsets[i].value(), {}, &lua::Token::at);
            EXPECT_EQ(lua::wordOf(*token).text(), values[i].text()) << seed;
            ++shown;
        }
    }
    EXPECT_GT(shown, 100U);
}

}  // namespace
}  // namespace lupatch::test
