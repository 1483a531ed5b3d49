// Two mods whose edits meet, in both orders, in source and in bytecode.
#include <gmock/gmock.h>

#include <regex>

#include "base/text.h"
#include "core/merging/merge_mods.h"
#include "patch/code_patch.h"

namespace lupatch::test {
namespace {

struct TextEdit {
    std::string from;
    std::string to;

    std::string of(std::string text) const { return text.replace(text.find(from), from.size(), to); }
};

void expectModsGive(const std::string& base, std::vector<std::string> edited, const std::string& expected) {
    for (const Language language : {Language::LuaSource, Language::Bytecode}) {
        for (int order = 0; order < 2; ++order) {
            SCOPED_TRACE(join(edited, "\nand then\n") + (language == Language::Bytecode ? "\nin bytecode" : ""));
            const Payload merged =
                mergeMods(scriptIn(language, base), edited).value_or(scriptIn(language, "refused()"));
            EXPECT_EQ(callsMadeBy(merged), callsMadeBy(scriptIn(language, expected)));
            std::ranges::reverse(edited);
        }
    }
}

void expectBothEdits(const std::string& base, const TextEdit& one, const TextEdit& other) {
    expectModsGive(base, {one.of(base), other.of(base)}, other.of(one.of(base)));
}

/// Applies the patch from `base` to `edited` as version 1 held it, with no groups and no roles.
patch::Patched applyAsFirstVersion(const std::string& base, const std::string& edited, const std::string& target) {
    static const std::regex kAdditions(R"(\^[\w.]+|reads .*\n| with-readers|=[\w.,-]+(?=\n))");
    const std::string text = std::regex_replace(patch::makePatch(base, edited), kAdditions, "");
    return patch::applyPatch(replaceAll(text, "lupatch patch 2", "lupatch patch 1"), target);
}

TEST(Merges, KeepAddedCodeWithItsOwnParameters) {
    const std::string base = "function T.F(a, b) Aim(a) Hit(b) end T.F(A, B, C)";
    const TextEdit logs{"Hit(b)", "Log(a, b) Hit(b)"};
    for (const char* head : {"T.F(n, a, b)", "T.F(b, a)", "T:F(a, b)", "T.F(a, n, b)"}) {
        const TextEdit changes{"T.F(a, b)", head};
        expectBothEdits(base, changes, logs);
        EXPECT_THAT(applyAsFirstVersion(base, logs.of(base), changes.of(base)).misfits, testing::SizeIs(1)) << head;
    }
    expectBothEdits("local a, b = Get() Aim(a) Hit(b)", {"local a", "local n, a"}, logs);

    const TextEdit drops{"(a, b) Aim(a)", "(b)"};
    expectBothEdits(base, drops, {"Hit(b)", "Hit(b) Log(b)"});
    EXPECT_FALSE(mergeMods(scriptIn(Language::Bytecode, base), {drops.of(base), logs.of(base)}));
}

TEST(Merges, DoNotGuessAtAParameterThatNothingUsed) {
    const std::string base = "function F(a, b) Run() end";
    const std::string text = patch::makePatch(base, "function F(a, b) Run() Log(a) end");
    for (const char* changed : {"function F(b, a) Run() end", "function F(n, a, b) Run() end"})
        EXPECT_THAT(patch::applyPatch(text, changed).misfits, testing::SizeIs(1)) << changed;
}

std::string levelWithGold(int level, int gold) {
    return fmt::format("g = Score() g:Add(GOLD, {}) m = Mode('Island') m:Set(g) Register({}, m)\n", gold,
                       100000001 + level);
}

TEST(Merges, KeepALineInItsLevelWhereABlockIsPasted) {
    const std::string rest = levelWithGold(2, 600) + levelWithGold(3, 900);
    const std::string base = "local g, m\n" + levelWithGold(1, 300) + rest;
    const std::string changed = TextEdit{"Set(g)", "Set(g, 2)"}.of(levelWithGold(1, 300));
    for (const int gold : {300, 900}) {
        const std::string start = "local g, m\n" + levelWithGold(9, gold);
        for (const char* after : {"Score()", "300)"}) {
            const TextEdit adds{after, after + std::string(" g:Extra()")};
            const std::string pasted = fmt::format("{}{}{}", start, changed, rest);
            const std::string both = fmt::format("{}{}{}", start, adds.of(changed), rest);
            expectModsGive(base, {pasted, adds.of(base)}, both);
            const patch::Patched old = applyAsFirstVersion(base, adds.of(base), pasted);
            EXPECT_TRUE(!old.misfits.empty() || patch::makePatch(old.text, both).empty()) << old.text;
        }
    }
}

TEST(Merges, KeepACallWithItsObjectInAGlobalOrField) {
    for (const std::string object : {"o", "T.o"}) {
        const auto with = [&](const std::string& middle) {
            return replaceAll("@ = N('a') " + middle + " @ = N('b')", "@", object);
        };
        const std::string both = with("@.Extra() @ = N('new')");
        expectModsGive(with(""), {with("@.Extra()"), with("@ = N('new')")}, both);
        EXPECT_EQ(patch::makePatch(applyAsFirstVersion(with(""), with("@.Extra()"), with("@ = N('new')")).text, both),
                  "");
    }
}

TEST(Merges, RefuseToLeaveACallWithoutItsObject) {
    const std::string base = "o = N('a') o.Size(1) o = N('b') o.Size(1) Done()";
    std::vector<std::string> edited = {"o = N('a') o.Size(1) Done()", TextEdit{"Done", "o.Extra() Done"}.of(base)};
    EXPECT_FALSE(mergeMods(scriptIn(Language::LuaSource, base), edited));
    std::ranges::reverse(edited);
    EXPECT_FALSE(mergeMods(scriptIn(Language::LuaSource, base), edited));
}

TEST(Merges, RefuseToEditACopyInPlaceOfARemovedBlock) {
    const std::string block = "T.o = New('first') T.o.Size(30) T.o.Tint(30) ";
    const std::string other = "T.o = New('other') T.o.Size(10) T.o.Tint(10) Between() ";
    const std::string base = other + block + "Done()";
    const std::string pasted = other + block + replaceAll(block, "first", "second") + "Done()";
    const std::string edited = replaceAll(base, "Tint(30)", "Tint(30, 32)");
    for (const Language language : {Language::LuaSource, Language::Bytecode})
        EXPECT_FALSE(mergeMods(scriptIn(language, base), {pasted, other + "Done()", edited}));
}

TEST(Merges, KeepANumberWithItsOwnOfTwoEqualCalls) {
    for (const std::string rest : {"S(5, 1) X() Y()", "S(6) X() Y()", "R(5) X() Y()", "X() S(5) Y()", "X() Y() S(5)"}) {
        for (const std::string between : {" ", " W() "})
            expectModsGive("S(5)" + between + "S(5) X() Y()",
                           {"S(7)" + between + "S(5) X() Y()", fmt::format("S(5){}{}", between, rest)},
                           fmt::format("S(7){}{}", between, rest));
    }
    expectModsGive("S(5) W() V() S(5) X()", {"S(7) W() V() S(5) X()", "W() V() S(5) X() S(5)"},
                   "W() V() S(5) X() S(7)");
}

TEST(Merges, CarryARenamedParameterWithAnAddedLine) {
    const std::string edited = "function F(bear, b) Aim(bear) Log(bear) Hit(b) end F(A, B)";
    expectModsGive("function F(a, b) Aim(a) Hit(b) end F(A, B)", {edited}, edited);
}

TEST(Merges, CarryANumberInARowThatComesToLookLikeARemovedOne) {
    const std::string edited = "Path = {{{0, 3}, {2, 2}}, {{4, 7}}} Walk(Path)";
    expectModsGive("Path = {{{4, 0}}, {{0, 3}, {2, 2}}, {{2, 0}, {2, 0}, {4, 0}}} Walk(Path)", {edited}, edited);
}

}  // namespace
}  // namespace lupatch::test
