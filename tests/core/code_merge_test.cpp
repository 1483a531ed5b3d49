// Merges the code of small mods, in source and in bytecode, and runs the result under Lua.
#include "base/text.h"
#include "change/compute.h"
#include "support/run_lua.h"
#include "support/sandbox.h"

namespace lupatch::test {

class MergedLayers : public testing::TestWithParam<Language> {
protected:
    /// Each pair is some code of the game, and what a mod makes of it.
    using Rewrites = std::vector<std::pair<std::string, std::string>>;

    void start(const std::string& game) {
        game_ = game;
        stack_ = {};
    }

    CodeChange& addMod(const std::string& name, const Rewrites& rewrites) {
        std::string edited = game_;
        for (const auto& [from, to] : rewrites) {
            EXPECT_THAT(edited, HasSubstr(from));
            edited = replaceAll(edited, from, to);
        }
        return stack_.addMod({{.name = name}}).changes.code[key_] = {
                   "s", computer_.makePatch(script(game_), script(edited))};
    }

    ComputedScript merged() { return computer_.compute(script(game_), claimsOn(stack_, key_)); }

    /// What the merged script emits, and then who loses to whom.
    std::string outcome() {
        const ComputedScript result = merged();
        std::vector<std::string> words;
        for (const double number : numbersEmittedBy(asBytes(ScriptReader().codeOf(result.payload)->value().text)))
            words.push_back(fmt::format("{}", number));
        for (const LeftOutCode& code : result.leftOut)
            words.push_back(code.layer.name + "<" + (code.rival ? code.rival->name : "?"));
        return join(words, " ");
    }

    std::string outcomeOf(const std::string& game, const Rewrites& a, const Rewrites& b) {
        start(game);
        addMod("a", a);
        addMod("b", b);
        return outcome();
    }

    /// The same must be lost whether the loser is the earlier mod, or the later one which the user chose against.
    void expectLoss(const std::string& game, const Rewrites& loser, const Rewrites& winner,
                    const std::string& emitted) {
        EXPECT_EQ(outcomeOf(game, loser, winner), emitted + " a<b");
        start(game);
        addMod("a", winner);
        addMod("b", loser).yieldsTo = {stack_.layers[0].info.id()};
        EXPECT_EQ(outcome(), emitted + " b<a");
    }

    Place placeOf(std::string_view number) {
        const ComputedScript result = merged();
        const auto found = std::ranges::find(result.values, number, &Datum::text);
        return result.places.at(static_cast<size_t>(found - result.values.begin()));
    }

    void setValue(const Place& place, std::string_view number) {
        stack_.own().values[{key_, place}] = {.value = Datum(Number::parse(number).value())};
    }

    Stack stack_;

private:
    static Payload script(const std::string& source) {
        const bool isSource = GetParam() == Language::LuaSource;
        return {.name = "s",
                .language = GetParam(),
                .bytes = isSource ? toBytes(source) : samples::compileLikeRetail(source)};
    }

    std::string game_;
    const ScriptKey key_{"f.lu", "s"};
    ScriptComputer computer_{[](const Blob&) { return Bytes(); }};
};

INSTANTIATE_TEST_SUITE_P(BothForms, MergedLayers, testing::Values(Language::LuaSource, Language::Bytecode));

namespace {

const std::string kThreeCalls = "T = {a = 1}\nemit(1)\nemit(2)\nemit(3)\n";

std::pair<std::string, std::string> addedAfter(const std::string& line, const std::string& code) {
    return {line, line + "\n" + code};
}

}  // namespace

TEST_P(MergedLayers, TwoDefinitionsConflictWhereverTheyStand) {
    const std::vector<std::array<std::string, 3>> cases = {
        {"function F() return 10 end", "function F() return 20 end", "emit(F())"},
        {"function T.F() return 10 end", "function T:F() return 20 end", "emit(T:F())"},
        {"T[5] = 10", "T[5] = 20", "emit(T[5])"},
        {"T.k = 10", "T['k'] = 20", "emit(T.k)"},
        {"LIMIT = 10", "LIMIT = 20", "emit(LIMIT)"},
    };
    for (const auto& [first, second, use] : cases) {
        SCOPED_TRACE(first);
        expectLoss(kThreeCalls + use, {addedAfter("emit(3)", first)}, {addedAfter("emit(1)", second)}, "1 2 3 20");
        EXPECT_EQ(outcomeOf(kThreeCalls + use, {addedAfter("emit(3)", first)}, {addedAfter("emit(1)", first)}),
                  "1 2 3 10");
    }
}

TEST_P(MergedLayers, TwoFieldsOrBranchesWithOneKeyConflict) {
    const std::string table = "W = {\naxe = 1,\nbat = 2\n}\nemit(W.gun)";
    expectLoss(table, {{"bat = 2", "bat = 2,\ngun = 10"}}, {{"axe = 1", "gun = 20,\naxe = 1"}}, "20");
    expectLoss(table, {{"emit(", "W.gun = 10\nemit("}}, {{"axe = 1", "gun = 20,\naxe = 1"}}, "20");
    const std::string chain = "function F(x)\nif x == 1 then emit(1)\nelseif x == 2 then emit(2)\nend\nend\nF(7) F(8)";
    const Rewrites seven = {addedAfter("emit(2)", "elseif x == 7 then emit(20)")};
    expectLoss(chain, {addedAfter("emit(1)", "elseif x == 7 then emit(10)\nelseif x == 8 then emit(8)")}, seven,
               "20 8");
    const std::string list = "L = {\n{name = 'a', n = 1},\n{name = 'b', n = 2},\n}\nemit(#L, L[3].n)";
    expectLoss(list, {addedAfter("n = 2},", "{name = 'c', n = 10},")}, {addedAfter("n = 2},", "{name = 'c', n = 20},")},
               "3 20");
}

TEST_P(MergedLayers, ABearIsKnownByItsVariableAndByItsKey) {
    const std::string game = "function Def(name, n) emit(n) return {} end\nA = Def('A', 1)\nB = Def('B', 2)\n";
    const Rewrites winner = {addedAfter("('A', 1)", "X = Def('X', 20)")};
    expectLoss(game, {addedAfter("('B', 2)", "X = Def('Other', 10)\nY = Def('Y', 11)")}, winner, "1 20 2 11");
    expectLoss(game, {addedAfter("('B', 2)", "Z = Def('X', 10)\nemit(Z and 12)")}, winner, "1 20 2");
    EXPECT_EQ(outcomeOf(game, winner, {addedAfter("('A', 1)", "X = Def('X', 20)\nY = Def('Y', 11)")}), "1 20 11 2");
}

TEST_P(MergedLayers, WhatIsNoDefinitionStillMerges) {
    const std::string game = "function N(n) return {n = n} end\nfunction F() emit(1) end\no = N(2)\nemit(o.n)\nF()\n";
    const auto both = [&](const std::string& line, const std::string& code) {
        return outcomeOf(game, {addedAfter(line, replaceAll(code, "@", "10"))},
                         {addedAfter(line, replaceAll(code, "@", "20"))});
    };
    EXPECT_EQ(both("emit(o.n)", "emit('key@', @)"), "2 10 20 1");
    EXPECT_EQ(both("emit(o.n)", "o = N(@)\no.k = @\nemit(o.k)"), "2 10 20 1");
    EXPECT_EQ(both("emit(o.n)", "o = N(0)\no.k = 5\no.m = o.n + @\nemit(o.m)"), "2 10 20 1");
    EXPECT_EQ(both("emit(o.n)", "local old = F\nfunction F() emit(@) old() end"), "2 10 20 1");
    EXPECT_EQ(both("emit(o.n)", "local t = {}\nt[#t + 1] = @\nemit(#t, t[1])"), "2 1 10 1 20 1");
    EXPECT_EQ(both("emit(o.n)", "total = (total or 0) + @\nemit(total)"), "2 20 30 1");
    // Both would keep the old function in one global, and the first wrapper would then call itself.
    EXPECT_EQ(both("emit(o.n)", "Old = F\nfunction F() emit(@) Old() end"), "2 20 1 a<b");
}

TEST_P(MergedLayers, EqualLocalsOfTwoModsStayApart) {
    const auto counting = [](const std::string& step) {
        return Rewrites{addedAfter("emit(1)", "local n = 0"), addedAfter("emit(3)", "n = n + " + step + "\nemit(n)")};
    };
    EXPECT_EQ(outcomeOf(kThreeCalls, counting("10"), counting("20")), "1 2 3 10 20");
}

TEST_P(MergedLayers, AModThatHoldsAnotherAppliesItOnce) {
    const Rewrites small = {addedAfter("emit(1)", "local n = math.abs(10)\nemit(n)\nemit(11)"),
                            {"emit(3)", "emit(3, n)"}};
    const Rewrites large = {addedAfter("emit(1)", "emit(20)\nlocal n = math.abs(10)\nemit(n)\nemit(n + 11)\nemit(11)"),
                            {"emit(3)", "emit(3, n)"},
                            {"{a = 1}", "{a = 1}\nemit(22)"}};
    const std::string once = "22 1 20 10 21 11 2 3 10";
    EXPECT_EQ(outcomeOf(kThreeCalls, small, large), once);
    EXPECT_EQ(outcomeOf(kThreeCalls, large, small), once);
    addMod("c", {addedAfter("emit(2)", "emit(30)")});
    Rewrites all = large;
    all.push_back(addedAfter("emit(2)", "emit(30)\nemit(40)"));
    addMod("d", all);
    EXPECT_EQ(outcome(), "22 1 20 10 21 11 2 30 40 3 10");
}

TEST_P(MergedLayers, DeletingAStatementIsNotReplacingIt) {
    EXPECT_EQ(outcomeOf(kThreeCalls, {{"T = {a = 1}", ""}}, {{"T = {a = 1}", "T = emit(20)"}}), "20 1 2 3 a<b");
}

TEST_P(MergedLayers, AValueInSharedCodeAnswersToBothItsPlaces) {
    start(kThreeCalls);
    addMod("a", {addedAfter("emit(1)", "emit(10)")});
    addMod("b", {addedAfter("emit(1)", "emit(20)\nemit(10)\nemit(30)")});
    stack_.layers[0].info.enabled = false;
    setValue(placeOf("10"), "11");
    setValue(placeOf("30"), "31");
    stack_.layers[0].info.enabled = true;
    EXPECT_EQ(outcome(), "1 20 11 31 2 3");
}

TEST_P(MergedLayers, TheLosersValuesKeepTheirPlaces) {
    start(kThreeCalls);
    addMod("a", {addedAfter("emit(1)", "LIMIT = 10"), addedAfter("emit(2)", "emit(11)\nemit(12)")});
    setValue(placeOf("10"), "100");
    setValue(placeOf("12"), "120");
    addMod("b", {addedAfter("emit(3)", "LIMIT = 10 + T.a\nemit(LIMIT)")});
    EXPECT_EQ(outcome(), "1 2 11 120 3 11 a<b");
}

TEST_P(MergedLayers, TheLoserKeepsWhatDoesNotNeedTheLostCode) {
    const std::string game = "emit(1)\nif emit then emit(2) end\nemit(3)\nemit(4)\nemit(5)\nemit(6)\n";
    const Rewrites winner = {{"emit(1)", "emit(1, 20)"}};
    const auto loserWith = [](const std::string& lost, const std::string& use) {
        return Rewrites{{"emit(1)", lost}, addedAfter("emit(3)", use), addedAfter("emit(5)", "emit(12)")};
    };
    const std::string kept = "1 20 2 3 4 5 12 6";
    expectLoss(game, loserWith("local n = emit(1, 10) or 9", "emit(n)"), winner, kept);
    expectLoss(game, loserWith("N = emit(1, 10) or 9", "emit(N + 1)"), winner, kept);
    expectLoss(game, loserWith("function G() return 9 end", "G()"), winner, kept);
}

TEST_P(MergedLayers, BothHalvesOfAMoveOrOfNewParametersGoTogether) {
    const std::string game =
        "function F(a)\nemit(a)\nemit(0)\nend\nemit('x', 1)\nemit('y', 2)\nF(3)\nemit('z', 4)\nemit('w', 5)\n";
    const auto extra = addedAfter("emit('x', 1)", "emit(12)");
    expectLoss(game, {{"F(a)", "F(n, a)"}, {"F(3)", "F(10, 3)"}, extra}, {{"F(3)", "F(3 + #'a')"}}, "1 12 2 4 0 4 5");
    expectLoss(game, {{"F(a)", "F(n, a)"}, {"F(3)", "F(10, 3)"}, extra}, {{"F(a)", "F(a, b, c)"}}, "1 12 2 3 0 4 5");
    start(game);
    addMod("a", {{"emit('w', 5)", ""}});
    addMod("b", {{"emit('w', 5)\n", ""}, {"function F", "emit('w', 5)\nfunction F"}, extra}).yieldsTo = {
        stack_.layers[0].info.id()};
    EXPECT_EQ(outcome(), "1 12 2 3 0 4 b<a");
}

TEST_P(MergedLayers, AConflictIsShownAsLua) {
    outcomeOf("T = {}\nfunction T.Hit(x)\nemit(x)\nend\nT.Hit(1)",
              {{"emit(x)", "emit(x, 10)"}, {"T.Hit(1)", "T.Hit(1) emit(7)"}}, {{"emit(x)", "emit(x, 20)"}});
    const std::vector<LeftOutCode> leftOut = merged().leftOut;
    ASSERT_EQ(leftOut.size(), 1U);
    EXPECT_THAT(leftOut[0].lines, testing::StartsWith("in function T.Hit:\n- emit("));
    EXPECT_THAT(leftOut[0].lines, testing::EndsWith(", 10)"));
    EXPECT_THAT(leftOut[0].rivalLines, testing::EndsWith(", 20)"));
}

TEST_P(MergedLayers, ManyConflictsCostOnlyThemselves) {
    constexpr int kCalls = 40;
    std::string game;
    Rewrites loser;
    Rewrites winner;
    std::string emitted;
    for (int i = 0; i < kCalls; ++i) {
        const std::string call = fmt::format("emit('k{}'", i);
        game += call + ")\nemit('gap" + std::to_string(i) + "')\n";
        loser.emplace_back(call, call + ", 1");
        if (i % 2 == 0) winner.emplace_back(call, call + ", 2");
        emitted += i % 2 == 0 ? "2 " : "1 ";
    }
    EXPECT_EQ(outcomeOf(game, loser, winner), emitted + "a<b");
}

class CodeConflicts : public Sandbox {
protected:
    CodeConflicts() {
        putFiles(game, {{"g.lu", containerWith({{"s", "First(1)\nSecond(2)\nThird(3)\nFourth(4)\n"}})}});
    }

    std::string code() const { return succeed("cat", {"s"}).out; }
    void put(const std::string& from, const std::string& to) const {
        succeed("put", {"s", file("edited.lua", replaceAll(code(), from, to))});
    }
    std::string modWith(const std::string& name, const std::string& from, const std::string& to) const {
        put(from, to);
        succeed("mod make", {at(name), "--source"});
        succeed("undo");
        return at(name);
    }
};

TEST_F(CodeConflicts, EachNewLossOfTheUsersOwnCodeIsAskedAbout) {
    const std::string first = modWith("first", "First(1)", "First(1, MOD)");
    const std::string third = modWith("third", "Third(3)", "Third(3, MOD)");
    put("First(1)", "First(1, MINE)");
    put("Third(3)", "Third(3, MINE)");
    EXPECT_THAT(refusal("mod apply", {first}), testing::AllOf(HasSubstr("- First(1)"), HasSubstr("+ First(1, MINE)"),
                                                              HasSubstr("+ First(1, MOD)"), Not(HasSubstr("Third"))));
    succeed("mod apply", {first, "--prefer", "new"});
    EXPECT_THAT(code(), testing::AllOf(HasSubstr("First(1, MOD)"), HasSubstr("Third(3, MINE)")));
    EXPECT_THAT(succeed("mod list").out, HasSubstr("+ First(1, MINE)"));
    EXPECT_THAT(refusal("mod apply", {third}), HasSubstr("+ Third(3, MINE)"));
    succeed("mod remove", {"first"});
    EXPECT_THAT(code(), HasSubstr("First(1, MINE)"));
}

TEST_F(CodeConflicts, TheUserCanRepeatWhatAModAdded) {
    succeed("mod apply", {modWith("extra", "Second(2)", "Extra(7)\nLIMIT = 5\nSecond(2)")});
    put("Second(2)", "Extra(7)\nSecond(2)\nLIMIT = MINE");
    EXPECT_THAT(code(), HasSubstr("Extra(7)\nLIMIT = 5\nExtra(7)\nSecond(2)\nLIMIT = MINE"));
}

TEST_F(CodeConflicts, AnEditInSharedCodeStaysWhicheverModGoes) {
    const std::string small = modWith("small", "Second(2)", "Shared(70)\nSecond(2)");
    const std::string large = modWith("large", "Second(2)", "Own(8)\nShared(70)\nSecond(2)");
    succeed("mod apply", {small, large});
    succeed("mod disable", {"small"});
    put("Shared(70)", "Shared(71)");
    succeed("mod enable", {"small"});
    EXPECT_THAT(code(), HasSubstr("First(1)\nOwn(8)\nShared(71)\nSecond(2)"));
    put("Shared(71)", "Shared(72)");
    succeed("mod remove", {"small"});
    EXPECT_THAT(code(), HasSubstr("First(1)\nOwn(8)\nShared(72)\nSecond(2)"));
    succeed("undo");
    succeed("mod remove", {"large"});
    EXPECT_THAT(code(), HasSubstr("First(1)\nShared(72)\nSecond(2)"));
}

}  // namespace lupatch::test
