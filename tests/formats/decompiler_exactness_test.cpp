// Each test holds short programs of one kind whose jumps or registers can be misread.
#include "decompiler/decompile.h"
#include "decompiler/recompile.h"
#include "lua/compiler.h"
#include "support/random_lua.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

lua::Chunk compiledWithoutDebugData(std::string_view source) {
    lua::Chunk chunk = lua::compile(source);
    lua::stripDebugData(chunk.main);
    return chunk;
}

void expectEachIsExact(std::initializer_list<std::string_view> sources) {
    for (const std::string_view source : sources) {
        for (const lua::Chunk& chunk : {compiledWithoutDebugData(source), lua::compile(source)}) {
            const decompiler::Decompiled result = decompiler::decompile(chunk);
            EXPECT_THAT(result.exact, ::testing::Each(true)) << source << "\n" << result.text;
        }
    }
}

}  // namespace

// Reading such a function again from its start for every block would use up the decompiler's steps.
TEST(DecompilerExactness, ThousandsOfDoBlocksSideBySide) {
    std::string source = "local kept = g()\n";
    for (int i = 0; i < 3000; ++i) source += fmt::format("do local door = Door({}) door:Open(kept) end\n", i);
    EXPECT_THAT(decompiler::decompile(compiledWithoutDebugData(source)).exact, ElementsAre(true));
}

TEST(DecompilerExactness, BreakInEitherBranch) {
    expectEachIsExact({
        "for i = 1, n do if a then if b then f() break end else break end end",
        "while c do if a then if b then f() else break end g() else break end h() end",
        "while true do if a then f() else break end end",
        "repeat if a then while b do end end break until c",
        "while a do local unused break end",
    });
}

TEST(DecompilerExactness, BreakBesideACapturedLocal) {
    expectEachIsExact({
        "for i = 1, n do if a then local u g(function() return u end) else f() end break end",
        "while true do if a then local function f() g(f) end end break end",
        "repeat if a then local function f() g(f) end break end break until b",
    });
}

TEST(DecompilerExactness, LoopsThatStartAtOneInstruction) {
    expectEachIsExact({
        "repeat repeat f() until a g() until b",
        "while true do repeat if a then break end f() until b g() end",
        "while true do while a do if b then break end f() end g() end",
        "repeat break until a or b",
    });
}

TEST(DecompilerExactness, DoBlocksThatLeaveNoInstruction) {
    expectEachIsExact({
        "do local a = b end f('x')",
        "do local a f() end if b then g() end",
        "do local a = f() g(a) end while b and c do local d = f() if d then else g() end end",
        "local a do local b = f() a = b end for i = 1, 2 do g(a) end",
        "local a = f() if a then local function b() return b end end",
    });
}

TEST(DecompilerExactness, ConstantsThatCutAChainShort) {
    expectEachIsExact({
        "f(a and nil or 9)",
        "f((a or true) and b, t[c and false or 1])",
        "x = (6 or a) and b",
        "for i = 1, 5, (a or 0) and 1 do end",
        "repeat local a until a",
    });
}

TEST(DecompilerExactness, DoubleNegations) {
    expectEachIsExact({
        "if not not a then f() end",
        "return a == '' or not not b and not not f()",
        "x = not (not a and b)",
        "if not not a then local b = f() end",
    });
}

TEST(DecompilerExactness, AssignmentsWithFewerValuesThanTargets) {
    expectEachIsExact({
        "local a, b function f(c) b, c = a end",
        "local a, b function f() a, b.x, t.y = (g()) end",
    });
}

TEST(DecompilerExactness, AChainThatEndsInItsOwnTarget) {
    expectEachIsExact({"local x = ... x = a or b and c or x"});
    const std::string source = "local value = ...\nvalue = a and b or value\n";
    EXPECT_EQ(decompiler::decompile(compiledWithoutDebugData(source)).text, source);
}

TEST(DecompilerExactness, AFunctionInTheConditionOfARepeat) {
    expectEachIsExact({"repeat f = function() return 1 end until g(function() return 2 end)"});
}

TEST(DecompilerExactness, ManyBlocksThatNeedASecondReadingStayWithinTheWorkLimit) {
    std::string source;
    for (int i = 0; i < 1500; ++i) source += "if a then local x = f() x.y = 1 g(x) end\n";
    EXPECT_THAT(decompiler::decompile(compiledWithoutDebugData(source)).exact, ElementsAre(true));
}

TEST(DecompilerExactness, RandomProgramsAreExactOrMarked) {
    constexpr uint32_t kFirstSeed = 1'000'000;
    constexpr size_t kPrograms = 300;
    for (const bool isStripped : {true, false}) {
        size_t inexactPrograms = 0;
        for (uint32_t seed = kFirstSeed; seed < kFirstSeed + kPrograms; ++seed) {
            const std::string source = randomLuaProgram(seed);
            const lua::Chunk chunk = isStripped ? compiledWithoutDebugData(source) : lua::compile(source);
            const decompiler::Decompiled result = decompiler::decompile(chunk);
            const bool isExact = std::ranges::count(result.exact, false) == 0;
            EXPECT_EQ(result.text.find("-- INEXACT") == std::string::npos, isExact) << "seed " << seed;
            if (isExact) continue;
            ++inexactPrograms;
            EXPECT_EQ(decompiler::recompile(chunk, result, result.text).chunk.main, chunk.main) << "seed " << seed;
        }
        fmt::print("{} of {} programs have an inexact function\n", inexactPrograms, kPrograms);
        EXPECT_LE(inexactPrograms * 50, kPrograms);
    }
}

}  // namespace lupatch::test
