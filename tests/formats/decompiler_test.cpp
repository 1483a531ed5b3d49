#include "decompiler/decompile.h"
#include "decompiler/disassembly.h"
#include "decompiler/recompile.h"
#include "lua/compiler.h"
#include "support/lua_corpus.h"
#include "support/run_lua.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

lua::Chunk strippedChunk(std::string_view source) {
    return lua::readChunk(samples::compileLikeRetail(source));
}

size_t inexactIn(const decompiler::Decompiled& result) {
    return std::ranges::count(result.exact, false);
}

}  // namespace

TEST(Decompiler, GivesBackSourceAsAPersonWouldWriteIt) {
    const std::string source = R"(local gradeScore = engine.GradeScore()
gradeScore:Add(2000.0, 2500, {x = 1, "a\n", ...})

function Bear:Scare(arg2)
    if self.fear > 5 and not arg2 then
        return gradeScore
    elseif arg2 == "x" or self.calm then
        self.a, self.b = self:Pair()
    else
        for i, item in ipairs(arg2) do
            while item() do
                self.n = self.n and i or -1
            end
        end
    end
end
)";
    EXPECT_EQ(decompiler::decompile(strippedChunk(source)).text, source);
}

TEST(Decompiler, EachConstructCompilesBackExactly) {
    for (const char* source :
         {"local a, b; if c then a = 1 end return a, b",
          "local a, b = f() a, b = b, a t[a], t[b] = t[b], t[a]",
          "x = a < b x = not (a and b) or c >= d y = a == b and c",
          "local x = ... x = x or y x = a and x or (b or c).d x = a or x",
          "do local a = f() g(a, a) end h() do local b = 1 k = function() return b end end h()",
          "repeat local z = f() until z or g(z) repeat local y = f() t = function() return y end until y",
          "while true do if a then b() else break end c() end",
          "for i = 1, 9, 2 do repeat if i then if a then break end b() end c() until true end",
          "local function f(...) return f(arg, (f()), ...) end return (f())",
          "x = -(1) ^ 2 .. (-2) ^ y .. (a .. b) .. #t - (a - b); ('x'):rep(2); (f or g)()",
          "for k, v in next, t do if k then break end end do return end f()",
          "local t = {1, 2, [f()] = 3, g()} t.x = t t = {} local u = {a = 1} u.b = 2",
          "if a then if b then c() end else d() end if a or b and not c then else e() end",
          "local p = ... local o = {a = p, b = p or {}, p.x and 1 or 2, c = 3} f(o, o)",
          "if a then local ok, r = f() return ok and r end",
          "local p = ... local m = p and (p.m or p) return m and m.x",
          "local j = f() return not u or j == u",
          "while a do if b then c() else break end d() end repeat if e then f() else break end g() until h",
          "local k = f() t[k] = 1 local j = g() x = u[j] local n = h() y = z + n",
          "local a = 1 if a then f() end local b = c or d if b then f() end local e = not g if e then f() end"}) {
        for (const lua::Chunk& chunk : {strippedChunk(source), lua::compile(source)}) {
            const decompiler::Decompiled result = decompiler::decompile(chunk);
            EXPECT_EQ(inexactIn(result), 0U) << source << "\n" << result.text;
        }
    }
}

TEST(Decompiler, LongListsAndManyConstantsStayExact) {
    std::string source = "t = {";
    for (int i = 0; i < 300; ++i) source += fmt::format("{0}.5, k{0} = {0}, ", i);
    source += "} t.last = 7.25 * t:late(true) if 9.75 < t.z then t.y = nil ";
    for (int i = 0; i < 100; ++i) source += fmt::format("elseif x == {} then f() ", i);
    EXPECT_EQ(inexactIn(decompiler::decompile(strippedChunk(source + "end"))), 0U);
}

TEST(Decompiler, CodeThatNoCompilerMakesIsMarkedAndKeptAsItIs) {
    lua::Chunk chunk = strippedChunk("local u = 1 function f() g() g() return function() return u end end x = 1");
    lua::Instruction& call = chunk.main.children[0].code[1];
    call = {static_cast<uint32_t>(lua::Op::ForLoop)};
    call.setSbx(1);
    const decompiler::Decompiled result = decompiler::decompile(chunk);
    EXPECT_THAT(result.exact, ElementsAre(true, false, true));
    EXPECT_THAT(result.text, AllOf(HasSubstr("-- INEXACT"), HasSubstr("FORLOOP")));

    const decompiler::Recompiled around =
        decompiler::recompile(chunk, result, replaceAll(result.text, "x = 1", "x = 2"));
    EXPECT_EQ(around.inexactEdited, 0U);
    EXPECT_EQ(around.chunk.main.children[0], chunk.main.children[0]);
    EXPECT_EQ(decompiler::recompile(chunk, result, replaceAll(result.text, "error(", "print(")).inexactEdited, 1U);
}

TEST(Decompiler, AStoreThroughEmptyRegistersIsNoCrash) {
    lua::Chunk chunk = strippedChunk("local t, k = f() t[k] = 1");
    chunk.main.stackSize = 20;
    chunk.main.code[2] = {static_cast<uint32_t>(lua::Op::SetTable) | 9U << 6 | 7U << 23};
    EXPECT_EQ(decompiler::decompile(chunk).exact.size(), 1U);
}

TEST(Decompiler, ListsInstructionsWithTheirConstants) {
    EXPECT_EQ(
        decompiler::disassemble(strippedChunk("x = y + 2.0")),
        "main: 0 parameters and ..., 0 upvalues, 3 constants\n"
        "    1  GETGLOBAL R0 \"y\"\n    2  ADD       R0 R0 2.0\n    3  SETGLOBAL R0 \"x\"\n    4  RETURN    R0 1\n");
}

TEST(Decompiler, RealCodeFromTheStockCompilerComesBackExactly) {
    size_t functions = 0;
    size_t inexact = 0;
    for (const auto& [name, bytes] : luaCorpus()) {
        lua::Chunk chunk = lua::readChunk(stockBytecodeOf(asText(bytes)));
        lua::stripDebugData(chunk.main);
        const decompiler::Decompiled result = decompiler::decompile(chunk);
        functions += result.exact.size();
        inexact += inexactIn(result);
        EXPECT_EQ(decompiler::recompile(chunk, result, result.text).chunk.main, chunk.main) << name;
    }
    if (functions == 0) GTEST_SKIP() << "lua-penlight and luarocks are not installed";
    fmt::print("{} of {} functions are exact\n", functions - inexact, functions);
    EXPECT_LE(inexact * 100, functions);
}

}  // namespace lupatch::test
