#include <random>

#include "lua/bytecode_edit.h"
#include "lua/compiler.h"
#include "support/run_lua.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

std::vector<std::string> literalTexts(const lua::Chunk& chunk) {
    std::vector<std::string> texts;
    for (const Number& number : lua::literalsOf(chunk)) texts.push_back(number.text());
    return texts;
}

/// Emits each of its literals once and in order, through wide and narrow operands, inside and behind jumps.
std::string generatedScript(std::mt19937& random, int statements, int fillers, bool fillersAreNarrow) {
    const auto number = [&] { return std::array{"1", "2.0", "2", "50.0", "-3", "0.5"}[random() % 6]; };
    std::string source = fmt::format("local t, zero = {{}}, #'' t.v = {} emit(t.v)\n", number());
    std::string filling;
    for (int i = 0; i < fillers; ++i) filling += fmt::format("{}{} = zero\n", fillersAreNarrow ? "t.f" : "g", i);
    const bool fillsFirst = random() % 2 == 0;
    if (fillsFirst) source += std::exchange(filling, "");
    for (int i = 0; i < statements; ++i) {
        constexpr std::array kForms = {"emit(@)",
                                       "t.v = @ emit(t.v)",
                                       "emit(zero + @)",
                                       "if t then emit(@ - zero) else t = nil end",
                                       "for _ in pairs({true}) do t.v = @ emit(t.v) end",
                                       "t = {[@] = @} emit(next(t))"};
        // At the 256th constant the last form may load its value before its key.
        for (const char c : std::string_view(kForms[random() % (kForms.size() - (fillsFirst ? 1 : 0))]))
            source += c == '@' ? number() : std::string(1, c);
        source += '\n';
    }
    return source + filling;
}

}  // namespace

TEST(Bytecode, IsReadAndWrittenWithoutLoss) {
    lua::Chunk chunk = lua::compile("local a = 1 function f(b) return a + 2.5, nil == b, true == b, 'x\\0y' end");
    chunk.trailing = {1, 2, 3};
    for (const uint8_t littleEndian : {uint8_t{0}, uint8_t{1}}) {
        chunk.header[6] = littleEndian;
        const Bytes bytes = lua::writeChunk(chunk);
        EXPECT_EQ(lua::readChunk(bytes).main, chunk.main);
        EXPECT_EQ(lua::writeChunk(lua::readChunk(bytes)), bytes);
    }
}

TEST(Bytecode, DamageIsAnErrorAndNeverACrash) {
    const Bytes bytes =
        lua::writeChunk(lua::compile("for i = 1, 3 do if i > 1 then x = function() return i end end end"));
    for (size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_THAT(errorOf([&] { lua::readChunk(ByteView(bytes).first(size)); }), HasSubstr("cut short"));
    }
    lua::Chunk chunk = lua::compile("x = 1");
    chunk.main.code[0].setBx(99);
    EXPECT_THAT(errorOf([&] { lua::readChunk(lua::writeChunk(chunk)); }), HasSubstr("instruction 1"));
}

TEST(Bytecode, AnIntegerUnderAStockHeaderIsRefused) {
    Bytes bytes = lua::writeChunk(lua::compile("x = 1"));
    bytes[11] = 0;
    EXPECT_THAT(errorOf([&] { lua::readChunk(bytes); }), HasSubstr("integer"));
}

TEST(Bytecode, NestingPastTheLimitIsRefused) {
    lua::Chunk chunk = lua::compile("");
    const lua::Function empty = chunk.main;
    lua::Function* innermost = &chunk.main;
    for (int i = 0; i < 300; ++i) innermost = &innermost->children.emplace_back(empty);
    EXPECT_THAT(errorOf([&] { lua::readChunk(lua::writeChunk(chunk)); }), HasSubstr("nesting"));
}

TEST(Compiler, KeepsEachLiteralsKind) {
    EXPECT_THAT(literalTexts(lua::compile("f(0, 0.0, -2, - 2.0, 0x10, 1e3)")),
                ElementsAre("0", "0.0", "-2", "-2.0", "16", "1000.0"));
    EXPECT_THAT(literalTexts(lua::compile("f(1 * 2.0, 3 - 1, -(4))")), ElementsAre("1", "2.0", "3", "1", "4"));
    EXPECT_THAT(numbersEmittedBy(lua::writeChunk(lua::compile("emit(-2^2, 7 - -1, 1 * 2.5)"))),
                ElementsAre(-4, 8, 2.5));
}

TEST(Compiler, SharesConstantsUnderTheKindMetFirst) {
    const lua::Chunk chunk = lua::readChunk(samples::compileLikeRetail("f(2.0, 2, 5, 5.0)"));
    EXPECT_THAT(literalTexts(chunk), ElementsAre("2.0", "2.0", "5", "5"));
    EXPECT_EQ(chunk.main.constants.size(), 3U);
}

TEST(Compiler, NamesTheLineOfASyntaxErrorAndNeverLoadsBytecode) {
    EXPECT_THAT(errorOf([] { lua::checkSyntax("\xEF\xBB\xBFx = 1\r\ny = = 2"); }), HasSubstr("line 2:"));
    EXPECT_THAT(errorOf([] { lua::checkSyntax("\xEF\xBB\xBF\x1bLuaQ"); }), HasSubstr("bytecode"));
}

TEST(BytecodeEdit, ChangesTheChosenUsesAndNoOtherUnderStockLua) {
    std::mt19937 random(2);

    for (int round = 0; round < 150; ++round) {
        const int fillers = round % 3 == 0 ? 0 : 240 + static_cast<int>(random() % 30);
        lua::Chunk chunk = lua::compile(generatedScript(random, 12, fillers, round % 3 == 1));
        lua::shareConstants(chunk.main);
        std::vector<Number> expected = lua::literalsOf(chunk);
        for (int ship = 0; ship < 3; ++ship) {
            lua::NumberEdits edits;
            for (auto count = 1 + random() % 8; count > 0; --count) {
                const auto at = static_cast<uint32_t>(random() % expected.size());
                edits[at] = expected[at] =
                    Number::integer(static_cast<int>(random() % 60)).as(expected[at].kind()).value();
            }
            lua::editLiterals(chunk, edits);
            std::vector<double> amounts(expected.size());
            std::ranges::transform(expected, amounts.begin(), &Number::asDouble);
            ASSERT_EQ(lua::literalsOf(chunk), expected) << "round " << round;
            ASSERT_EQ(numbersEmittedBy(lua::writeChunk(chunk)), amounts) << "round " << round;
            ASSERT_EQ(chunk.main.lines.size(), chunk.main.code.size());
        }
    }
}

TEST(BytecodeEdit, AddsAnInstructionOnlyWhenNoNearConstantCanMove) {
    for (const bool pinned : {false, true}) {
        std::string source = "local t = {a = 5, b = 5}\n";
        for (int i = 0; i < 300; ++i) source += fmt::format("{}{} = t\n", pinned ? "t.f" : "g", i);
        lua::Chunk chunk = lua::compile(source + "emit(t.a, t.b)");
        const size_t size = chunk.main.code.size();
        lua::editLiterals(chunk, {{1, Number::integer(6)}});
        EXPECT_EQ(chunk.main.code.size(), size + (pinned ? 1 : 0));
        EXPECT_THAT(numbersEmittedBy(lua::writeChunk(chunk)), ElementsAre(5, 6));
    }
}

}  // namespace lupatch::test
