#include "lua/analysis/find_values.h"

#include <random>

#include "base/text.h"
#include "files/payload.h"
#include "support/run_lua.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

const Catalog& builtInCatalog() {
    static const Catalog kCatalog = Catalog::builtIn();
    return kCatalog;
}

/// `@(EVENT, POINTS)` in the source stands for the engine's award call.
std::string withAwards(std::string source) {
    source = replaceAll(std::move(source), "@(", "engine.HazingScoreMgr_AddScoreWithComboSettings(GROUP, ");
    return replaceAll(std::move(source), ";;", ", PLAYER,");
}

std::vector<Use> usesIn(const std::string& source, std::string_view script = "s") {
    return findValues(samples::compileLikeRetail(withAwards(source)), script, builtInCatalog()).uses;
}

std::string scoringText(const std::vector<Use>& uses) {
    std::vector<std::string> found;
    for (const Use& use : uses) {
        if (isScoring(use.role)) found.push_back(use.name + "=" + (use.isComputed() ? "computed" : use.value.text()));
    }
    return join(found, " ");
}

struct AwardForm {
    const char* name;
    const char* source;
    const char* expected;
};

constexpr AwardForm kAwardForms[] = {
    {"Literal", "@(SCORE_A;; 5.0)", "s.a=5.0"},
    {"Local", "local p = 5 f(7) @(SCORE_A;; p)", "s.a=5"},
    {"ReassignedLocal", "local p = 5 f(p) p = 6 @(SCORE_A;; p)", "s.a=6"},
    {"Upvalue", "local p = 5 function f() return function() @(SCORE_A;; p) end end", "s.a=5"},
    {"UpvalueSetLater", "local p function f() @(SCORE_A;; p) end function g() p = 6 end", "s.a=6"},
    {"Global", "function f() @(SCORE_A;; P) end P = 5", "s.a=5"},
    {"ReusedGlobal", "P = 5 @(SCORE_A;; P) P = 6 @(SCORE_B;; P)", "s.a=5 s.b=6"},
    {"Field", "T = {p = 5} U = {p = 6} function f() @(SCORE_A;; T.p) end", "s.a=5"},
    {"NestedField", "T = T or {} T.u = {} T.u.p = 5 function f() local u = T.u @(SCORE_A;; u.p) end", "s.a=5"},
    {"SelfField", "function T:init() self.p = 5 end function T:f() @(SCORE_A;; self.p) end", "s.a=5"},
    {"ConstructedField",
     "T = {} function T:new() local o = {p = 5} return o end function T:f() @(SCORE_A;; self.p) end", "s.a=5"},
    {"ForeignField", "T = {p = 5} function f(x) @(SCORE_A;; x.p) end", "s.a=computed"},
    {"AndOr", "function f(x) @(SCORE_A;; x and 5 or 6) end", "s.a.1=5 s.a.2=6"},
    {"IfElse", "function f(x) local p = 4 if x then p = 5 elseif y then p = 6 end @(SCORE_A;; p) end",
     "s.a.1=4 s.a.2=5 s.a.3=6"},
    {"EventChosenWithPoints",
     "function f(x) local e, p if x then e = SCORE_A p = 5 else e = SCORE_B p = 6 end @(e;; p) end", "s.a=5 s.b=6"},
    {"Default", "function f(p) @(SCORE_A;; p or 5) end", "s.a.1=5 s.a.2=computed"},
    {"TableLookup", "local t = {[COP] = 5, [NINJA] = 6} function f(x) @(SCORE_A;; t[x]) end", "s.a.1=5 s.a.2=6"},
    {"TableOfAwards", "T = {{e = SCORE_A, p = 5}, {e = SCORE_B, p = 6}} function f(x) local a = T[x] @(a.e;; a.p) end",
     "s.a=5 s.b=6"},
    {"LoopOverPairs", "for e, p in pairs({[SCORE_A] = 5, [SCORE_B] = 6}) do @(e;; p) end", "s.a=5 s.b=6"},
    {"Alias", "local add = engine.HazingScoreMgr_AddScoreWithComboSettings function f() add(G, SCORE_A, C, 5) end",
     "s.a=5"},
    {"ProtectedCall", "pcall(engine.HazingScoreMgr_AddScore, G, SCORE_A, C, 5)", "s.a=5"},
    {"ProtectedWrapper", "function w(p) @(SCORE_A;; p) end pcall(w, 5)", "s.a=5"},
    {"GlobalAlias", "Add = engine.HazingScoreMgr_AddScore function f() Add(G, SCORE_A, C, 5) end", "s.a=5"},
    {"EngineAlias", "local e = engine e.HazingScoreMgr_AddScore(G, SCORE_A, C, 5)", "s.a=5"},
    {"Wrapper", "local function w(e, p) @(e;; p) end w(SCORE_A, 5) function f() w(SCORE_B, 6) end", "s.a=5 s.b=6"},
    {"WrapperOfWrapper", "function w(p, e) @(e;; p) end function v(p) w(p, SCORE_A) end v(5) v(6)", "s.a.1=5 s.a.2=6"},
    {"MethodWrapper", "T = {} function T:w(p) @(SCORE_A;; p) end function T:f() self:w(5) end", "s.a=5"},
    {"TableWrapper", "T = {} function T.w(p) @(SCORE_A;; p) end T.w(5)", "s.a=5"},
    {"VarargWrapper", "function w(...) @(...) end w(SCORE_A, C, 5)", "s.a=5"},
    {"RecursiveWrapper", "function w(p, n) @(SCORE_A;; p) if n then w(p) end end w(5, true)", "s.a=5"},
    {"UncalledWrapper", "function w(p) @(SCORE_A;; p) end", "s.a=computed"},
    {"Returned", "local function p() return 5 end @(SCORE_A;; p())", "s.a=5"},
    {"Arithmetic", "function f(x) @(SCORE_A;; x * 10) end", "s.a=computed"},
    {"GrowsInALoop", "local p = 5 while x do @(SCORE_A;; p) p = p + 1 end", "s.a.1=5 s.a.2=computed"},
    {"SetElsewhere", "@(SCORE_A;; POINTS)", "s.a=computed"},
    {"EventDefinedHere", "SCORE_A = 3 @(SCORE_A;; 5)", "s.a=5"},
    {"NamelessEvent", "function OnWin() @(12;; 5) end", "s.onwin=5"},
    {"ShortSibling", "engine.HazingScoreMgr_AddScore(SCORE_A, 5)", "s.addscore.a.arg2=5"},
    {"UnknownCall", "engine.HazingScoreMgr_SetDecay(0.5, x * 2, NAME)", "s.setdecay.arg1=0.5 s.setdecay.arg2=computed"},
    {"Definition", "m:AddScoreEventDefinition(SCORE_BBQ, 250, {bonus = 2.0})",
     "s.scoreevent.bbq.arg2=250 s.scoreevent.bbq.arg3=2.0"},
    {"LadderFromATable", "for _, s in ipairs({{1, 0}, {2, 50}}) do engine.HazingScoreMgr_AddCombo(s[1], s[2]) end",
     "combo.1.multiplier=1 combo.1.threshold=0 combo.2.multiplier=2 combo.2.threshold=50"},
    {"GateWithoutColon", "g.SetGatePointRequired(g, GATE_A, 5)", "rules.s.needs.gate_a=5"},
    {"GradesFromAHelper",
     "local function mk(b) local g = engine.GradeScore() g:AddGradeScore(engine.eBRONZE_GRADE, b) return g end "
     "f(mk(5)) f(mk(6))",
     "grade.1.bronze=5 grade.2.bronze=6"},
    {"GradesInAGlobal", "bossScores = engine.GradeScore() bossScores:AddGradeScore(engine.ePLATINE_GRADE, 5)",
     "grade.boss.platinum=5"},
};

class AwardForms : public testing::TestWithParam<AwardForm> {};

}  // namespace

TEST_P(AwardForms, AreFoundInBytecodeAndInSource) {
    EXPECT_EQ(scoringText(usesIn(GetParam().source)), GetParam().expected);
    EXPECT_EQ(scoringText(findValues(asBytes(withAwards(GetParam().source)), "s", builtInCatalog()).uses),
              GetParam().expected);
}

INSTANTIATE_TEST_SUITE_P(Finder, AwardForms, testing::ValuesIn(kAwardForms),
                         [](const auto& form) { return form.param.name; });

TEST(Finder, NamesComeFromTheScriptsOwnIdentifiers) {
    EXPECT_EQ(scoringText(usesIn("@(SCORE_INSANE_YETI;; 5) @(SCORE_HIT;; 6)", "moon_npcbase")),
              "insane.yeti=5 moon_npcbase.hit=6");
    EXPECT_EQ(scoringText(usesIn("@(SCORE_WIN;; 5) g:SetGatePointRequired(BRIDGE_X, 6)", "ep9_rules")),
              "rules.ep9.win=5 rules.ep9.needs.bridge_x=6");
}

TEST(Finder, KnowsEachValuesFunctionAndCondition) {
    const auto uses = usesIn(
        "function Bear:Scared() if self.f == A then @(SCORE_A;; 5) elseif self.f == B then @(SCORE_B;; 6) end"
        " if x or y then @(SCORE_C;; 7) end @(SCORE_D;; 8) end");
    EXPECT_EQ(uses[1].function, "Bear.Scared");
    EXPECT_EQ(uses[1].condition, "self.f == B");
    EXPECT_EQ(uses[1].call, "engine.HazingScoreMgr_AddScoreWithComboSettings(GROUP, SCORE_B, PLAYER, 6)");
    EXPECT_EQ(uses[2].condition, "(x or y)");
    EXPECT_EQ(uses[3].condition, "");
}

TEST(Finder, ALongChainOfCasesStaysWithinTheWorkLimit) {
    std::string source = "function f(x) if x == A then ";
    for (int i = 0; i < 3000; ++i) source += fmt::format("@(SCORE_E{0};; {0}) elseif x == K{0} then ", i);
    EXPECT_EQ(usesIn(source + "end end").at(2999).name, "s.e2999");
}

TEST(Finder, EditingAnAwardChangesItsArgumentAndNoOtherUnderStockLua) {
    constexpr std::array kForms = {"@(E;; N)",
                                   "do local p = N @(E;; p) end",
                                   "do local p = N; (function() @(E;; p) end)() end",
                                   "gE = N @(E;; gE)",
                                   "tE = {p = N} @(E;; tE.p)",
                                   "w(E, N)",
                                   "if w then emit(N) @(E;; N) end"};
    std::mt19937 random(3);
    for (int round = 0; round < 60; ++round) {
        std::string source =
            "engine = {HazingScoreMgr_AddScoreWithComboSettings = emit} local function w(e, p) @(e;; p) end\n";
        for (int i = 0; i < (round % 4 == 0 ? 300 : 0); ++i) source += fmt::format("engine.f{} = w\n", i);
        std::vector<size_t> emittedAt;
        for (int i = 0; i < 8; ++i) {
            const size_t form = random() % kForms.size();
            emittedAt.push_back((emittedAt.empty() ? 0 : emittedAt.back() + 1) + (form == kForms.size() - 1 ? 1 : 0));
            source += replaceAll(replaceAll(kForms[form], "N", random() % 2 == 0 ? "2000.0" : "5"), "E",
                                 fmt::format("A{}", i)) +
                      "\n";
        }
        const Payload payload{.name = "s", .bytes = samples::compileLikeRetail(withAwards(source))};
        const std::vector<Use> uses = analysePayload(payload, builtInCatalog()).uses;
        const size_t chosen = random() % 8;
        const auto use = std::ranges::find(uses, fmt::format("s.a{}", chosen), &Use::name);
        ASSERT_NE(use, uses.end()) << source;
        std::vector<double> expected = numbersEmittedBy(payload.bytes);
        expected.at(emittedAt[chosen]) = 77;
        EXPECT_EQ(numbersEmittedBy(editPayload(payload, {{use->literal, Number::integer(77)}})), expected) << source;
    }
}

TEST(Catalogs, TextKeepsItsLettersAndPercentSigns) {
    Catalog catalog;
    catalog.add("version = 1 # \u01BF\n[[value]]\ncall = 'f'\ngroup = 'Мишка %41 100%'", "mine.toml");
    EXPECT_EQ(catalog.entries().at(0).group, "Мишка %41 100%");
}

TEST(Catalogs, BrokenSyntaxIsRefusedWithItsLine) {
    for (const char* header : {"[[*value]]", "[=]", "a = 9\u01BF", "[[\n"}) {
        EXPECT_THAT(errorOf([&] { Catalog::builtIn().add(std::string("version = 1\n") + header, "mine.toml"); }),
                    HasSubstr("mine.toml: line 2"));
    }
}

}  // namespace lupatch::test
