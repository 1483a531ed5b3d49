#include "lua/hash_calls.h"

#include "base/text.h"
#include "support/sandbox.h"

namespace lupatch::test {

using HashCalls = Sandbox;

TEST_F(HashCalls, EachSpellingBecomesTheNumber) {
    for (const auto& [given, expected] : std::vector<std::pair<std::string, std::string>>{
             {"x = HASH(\"Machete\")", "x = #"},
             {"f(HASH ( 'machete' ), HASH'Machete', HASH[[Machete]])", "f(#, #, #)"},
             {"x = HASH('\\77achete')", "x = #"},
             {"x = HASH('Machete')..'s' if x == HASH('Machete')then end", "x = # ..'s' if x == # then end"},
             {"x = HASH( -- why\r\n'Machete'\r\n) y = 1", "x = #-- why\r\n\r\n y = 1"},
             {"s = [[\n\n]] t = {HASH = 1, [HASH('Machete')] = t.HASH}", "s = [[\n\n]] t = {HASH = 1, [#] = t.HASH}"},
             {"do local HASH = f x = HASH('a') end y = HASH('Machete')", "do local HASH = f x = HASH('a') end y = #"},
             {"local HASH = HASH('Machete')", "local HASH = #"}}) {
        EXPECT_EQ(lua::expandHashCalls(given), replaceAll(expected, "#", "2889014331"));
    }
    EXPECT_EQ(lua::expandHashCalls("x = HASH('\xE9')"), lua::expandHashCalls("x = HASH('\xC3\xA9')"));
}

TEST_F(HashCalls, TextFieldsAndTheScriptsOwnFunctionStay) {
    for (const char* source :
         {"x = \"HASH('a')\" -- HASH('a')\n--[[ HASH('a') ]] y = [[HASH('a')]]", "x = t.HASH('a') + t:HASH('a')",
          "x = MYHASH('a') + HASH(name) + HASH('a', 1) + HASH('a' .. b)", "x = HASH('a') function HASH(s) end",
          "HASH = f x = HASH('a')", "_G.HASH = f x = HASH('a')", "local function HASH(s) return HASH('a') end",
          "function f(HASH) return function() return HASH('a') end end", "for _, HASH in f do x = HASH('a') end"}) {
        EXPECT_EQ(lua::expandHashCalls(source), source);
    }
}

TEST_F(HashCalls, ASyntaxErrorKeepsItsLine) {
    EXPECT_THAT(errorOf([] { lua::expandHashCalls("x = HASH('a') + HASH('b')\ny = = 1"); }), HasSubstr("line 2"));
}

TEST_F(HashCalls, PutShipsTheNumberInBytecode) {
    putFiles(game, {{"a.lu", containerWith({{"s", "x = 1"}})}});
    succeed("put", {"s", file("s.lua", "x = HASH('Machete') y = 0xFFFFFFFFFFFFFFFF")});
    EXPECT_EQ(get("s.x"), "2889014331");
    EXPECT_EQ(get("s.y"), "-1");
}

TEST_F(HashCalls, InALuhScriptOnlyTheNumberNeedsRoom) {
    putFiles(game, {{"a.lu", lu::buildContainer({lu::newScript("s", asBytes("x=1000000000"))}, {lu::Format::Luh})}});
    succeed("put", {"s", file("s.lua", "x=HASH(\"Machete\")")});
    EXPECT_EQ(get("s.x"), "2889014331");
    EXPECT_THAT(succeed("set", {"s.x=5", "--compress"}).err, HasSubstr("untried"));
}

}  // namespace lupatch::test
