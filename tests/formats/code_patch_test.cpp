#include "patch/code_patch.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "base/text.h"
#include "patch/anchor.h"

namespace lupatch::test {
namespace {

using patch::makePatch;
using testing::HasSubstr;
using testing::Not;

/// The patched text, or the cause of the first misfit.
std::string patchedText(const std::string& text, const std::string& source) {
    const patch::Patched result = patch::applyPatch(text, source);
    return result.misfits.empty() ? result.text : "misfit: " + result.misfits[0].cause;
}

/// Makes a patch from `before` to `after`, and applies it to `target`.
std::string carried(const std::string& before, const std::string& after, const std::string& target) {
    return patchedText(makePatch(before, after), target);
}

void expectMerge(const std::string& base, const std::string& one, const std::string& other, const std::string& both) {
    EXPECT_EQ(makePatch(carried(base, one, other), both), "") << carried(base, one, other);
    EXPECT_EQ(makePatch(carried(base, other, one), both), "") << carried(base, other, one);
}

std::string patchRefusal(const std::string& text) {
    try {
        patch::checkPatch(text);
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

TEST(CodePatch, IgnoresSpellingButNotMeaning) {
    EXPECT_EQ(makePatch("local a = 16 function t.b:c(x) if x then f'\\65' elseif (a) then g{k = -1} end end",
                        "local z = 0x10; t['b'].c = function(me, y) --[[ hi ]] if y then f([[A]]) else if z then "
                        "g({['k'] = -(1),}) end end end"),
              "");
    EXPECT_NE(makePatch("f(2)", "f(2.0)"), "");
    EXPECT_NE(makePatch("f(g())", "f((g()))"), "");
    EXPECT_NE(makePatch("x = (a + b) * c", "x = a + b * c"), "");
    EXPECT_NE(makePatch("local a, b f(a)", "local a, b f(b)"), "");
}

TEST(CodePatch, KeepsUntouchedBytesAndWrittenComments) {
    const std::string before = "\xEF\xBB\xBF-- \xE9\r\nfunction f()\r\n\ta(1)  -- one\r\n\tb(2)\r\n\tc(3)\r\nend";
    const std::string after = "function f()\n  a(1)\n  -- why\n  if x then\n    n(5) -- five\n  end\n  b(2)\nend";
    EXPECT_EQ(carried(before, after, before),
              "\xEF\xBB\xBF-- \xE9\r\nfunction f()\r\n\ta(1)  -- one\r\n\t-- why\r\n\tif x then\r\n\t  n(5) -- "
              "five\r\n\tend\r\n\tb(2)\r\nend");
    EXPECT_EQ(carried("#!lua\rb()\r", "a() b() c()", "#!lua\rb()\r"), "#!lua\ra()\rb()\rc()\r");
    EXPECT_EQ(carried("t = {a = 1}", "t = {a = 1, b = 2}", "t = {a = 1}"), "t = {a = 1, b = 2}");
}

TEST(CodePatch, HoldsNoUnchangedStatement) {
    const std::string before = "function f(a) if a then secret(1) secret(2) end t = {secret = 1, n = {2, secret}} end";
    for (const auto& [from, to] :
         std::vector<std::pair<std::string, std::string>>{{"if a", "if not a"},
                                                          {"f(a)", "g(b, a)"},
                                                          {"secret(2)", "for i = 1, 2 do secret(2) end"},
                                                          {"{2,", "{3,"},
                                                          {"secret(1) secret(2)", "secret(2) secret(1)"},
                                                          {"if a then secret(1) secret(2) end", "secret(1) secret(2)"},
                                                          {"if a then", "if b then x() elseif a then"},
                                                          {"t = {", "u = {"}}) {
        const std::string after = replaceAll(before, from, to);
        EXPECT_THAT(makePatch(before, after), Not(HasSubstr("secret")));
        EXPECT_EQ(makePatch(carried(before, after, before), after), "");
    }
}

TEST(CodePatch, MergesStepsOfALadder) {
    const std::string base = "f(1) f(2) f(3) f(4)";
    const std::string added = "f(1) f(2) f(25) f(3) f(4)";
    EXPECT_EQ(carried(base, added, "f(1) f(2) f(21) f(3) f(4)"), "f(1) f(2) f(21) f(25) f(3) f(4)");
    EXPECT_EQ(carried(base, added, "f(10) f(20) f(30) f(40)"), "f(10) f(20) f(25) f(30) f(40)");
    EXPECT_EQ(carried(base, added, "f(0) f(1) f(2) f(4)"), "f(0) f(1) f(2) f(25) f(4)");
    EXPECT_EQ(carried(base, added, "f(1) f(4)"), "f(1) f(25) f(4)");
    EXPECT_EQ(carried(base, added, "f(1) f(2) f(4) f(3)"), "f(1) f(2) f(25) f(4) f(3)");
    EXPECT_EQ(carried(added, "f(1) f(2) f(25) f(26) f(3) f(4)", base), "f(1) f(2) f(26) f(3) f(4)");
    EXPECT_THAT(carried(base, added, "f(7) f(8) f(9)"), HasSubstr("uncertain"));
    expectMerge(base, added, "f(1) f(22) f(3) f(4)", "f(1) f(22) f(25) f(3) f(4)");
}

TEST(CodePatch, MergesAcrossChangesOfStructure) {
    expectMerge("if a then f(1) end", "if b then f(1) end", "if a then f(2) end", "if b then f(2) end");
    expectMerge("f(1) g(2)", "if x then f(1) g(2) end", "f(1) h() g(3)", "if x then f(1) h() g(3) end");
    expectMerge("if h == 1 then a() end", "if h == 0 then z() elseif h == 1 then a() end",
                "if h == 1 then a() else e() end", "if h == 0 then z() elseif h == 1 then a() else e() end");
    expectMerge("local a = f() g(a, 1)", "local b = h() g(b, 1)", "local a = f() g(a, 2)", "local a = h() g(a, 2)");
    EXPECT_EQ(
        carried("if a then x() elseif b then y() end", "if b then y() end", "if a then x() else if b then y() end end"),
        "if b then y() end");
    EXPECT_EQ(carried("a = b c()", "a = b; (c or d)()", "a = b c()"), "a = b; (c or d)()");
}

TEST(CodePatch, ReportsATrueOverlapWithItsHunk) {
    const patch::Patched result = patch::applyPatch(makePatch("a() f(1) b()", "a() f(2) b()"), "a() f(3) b()");
    ASSERT_EQ(result.misfits.size(), 1U);
    EXPECT_THAT(result.misfits[0].cause, HasSubstr("has been changed"));
    EXPECT_THAT(result.misfits[0].hunk, HasSubstr("+ f(2)\n"));
    EXPECT_THAT(carried("local a, b f(a)", "local a, b", "local a, b f(b)"), HasSubstr("has been changed"));
    EXPECT_THAT(carried("function f() a() end", "", "function f() a() b() end"), HasSubstr("has been changed"));
    EXPECT_THAT(carried("local a = 1 f()", "f()", "local a = 1 f() g(a)"), HasSubstr("still uses the local 'a'"));
    EXPECT_THAT(carried("f()", "f() return 1", "f() return 2"), HasSubstr("would not compile"));
}

TEST(CodePatch, RenamesLocalsWithoutCapture) {
    EXPECT_EQ(carried("function f(a) g() end", "function f(hp) g() h(hp) end", "function f(arg1) g() end"),
              "function f(arg1) g() h(arg1) end");
    EXPECT_EQ(carried("local a = 1 f(a)", "local a = 1 local b = 2 g(a, b) f(a)", "local b = 1 f(b)"),
              "local b = 1 local b2 = 2 g(b, b2) f(b)");
    EXPECT_EQ(carried("local a = 1 f(a)", "local a = 1 g(b) f(a)", "local b = 1 f(b)"), "local b2 = 1 g(b) f(b2)");
    EXPECT_EQ(carried("f()", "local x = 1 f()", "f() g(x)"), "local x2 = 1\nf() g(x)");
    EXPECT_EQ(carried("local a = 1 f(a)", "local a = 2 f(a)", "local z = 1 f(z)"), "local z = 2 f(z)");
    EXPECT_EQ(carried("function t:f() g() end", "function t:f() g() self:h() end", "t.f = function(me) g() end"),
              "t.f = function(me) g() me:h() end");
}

TEST(CodePatch, HoldsOnlyTheDeclarationOfANameThatTurnsLocalOrGlobal) {
    const std::string global = "e.secret(1) function f() e.secret(2) end";
    const std::string local = "local e = g(e) " + global;
    EXPECT_THAT(makePatch(global, local), Not(HasSubstr("secret")));
    EXPECT_EQ(makePatch(carried(global, local, global), local), "");
    EXPECT_THAT(makePatch(local, global), Not(HasSubstr("secret")));
    EXPECT_EQ(carried(local, global, "local x = g(e) x.secret(1) function f() x.secret(2) end"), global);
}

TEST(CodePatch, TakesANameThatWasTypedInByHandAsLuaWould) {
    EXPECT_EQ(patchedText("lupatch patch 1\n@@ statements in top\nbefore end\n+ mgr:Add(x)\n", "local mgr = f()\n"),
              "local mgr = f()\nmgr:Add(x)\n");
}

// Released mods hold these fingerprints. If this test fails, the format has changed, and those mods no longer fit.
TEST(CodePatch, HasFingerprintsThatNeverChange) {
    const std::string source = R"(local mgr = engine.Get("score")
function Mode:init(level)
    local g = engine.Score()
    g:Add(engine.GOLD, -2.5, true)
    if level == 0xac32dc3b then mgr:Set(g, {name = "a", 1}) end
    step(1) step(1) step(2)
end
)";
    const std::string after = replaceAll(replaceAll(source, "-2.5", "3"), "step(2)", "step(2) done(level)");
    const std::string stored = R"(lupatch patch 1

@@ statements in !wn0k0yqy.6wg6hgzk.1jhb9c8z.syqm38vs:0
uses g !wn0k0yqy.6wg6hgzk.1jhb9c8z.syqm38vs:0/!x3p2s2qc.nw7689da.x23bassh.e6ge8n3r.1wacw2a0.f7qcxyp3.ft35hebq:0
globals engine
- !sqx4abhb.xjaa2wg0.fxmh04rh.q1gdt12s.17hddg8z fr3mgft4.e6ra5cb1.570z8bkx
+ g:Add(engine.GOLD, 3, true)

@@ statements in !wn0k0yqy.6wg6hgzk.1jhb9c8z.syqm38vs:0
after !0fk3kk70.z2eda8kw~c7pgn05h.2.3.-.-
after 5hhx5dz2.zkk7kkma.pbr4h0cp.vxzybsms~c7pgn05h.1.3.-.0fk3kk70
before end
uses level !wn0k0yqy.6wg6hgzk.1jhb9c8z.syqm38vs:1
globals done
+ done(level)
)";
    EXPECT_EQ(replaceAll(makePatch(source, after), "# in function Mode.init\n", ""),
              replaceAll(replaceAll(stored, "patch 1", "patch 2"), "syqm38vs:1\n", "syqm38vs:1=-,a9fd4d3g\n"));
    EXPECT_EQ(patchedText(stored, source), replaceAll(after, " done", "\n    done"));
    EXPECT_THAT(
        patch::anchorsOf(source, {source.find("2.5"), source.find("1) step")}),
        testing::ElementsAre(
            "!wn0k0yqy.6wg6hgzk.1jhb9c8z:0/!sqx4abhb.xjaa2wg0.fxmh04rh@ys3jsnx7.nasbryx0",
            "!wn0k0yqy.6wg6hgzk.1jhb9c8z:0/wsysqsrm.zckq2pf0.y41epg7g.zwdsaqn5~c7pgn05h.0.3.-.-@mhzncn6y.ey9h45ap"));
}

std::string medalLevel(std::string_view name, int bronze = 100) {
    return fmt::format("g = e.Score()\ng:Add(e.BRONZE, {})\nm = e.Mode(1, '{}')\nm:Set(g)\n", bronze, name);
}

TEST(CodePatch, StaysWithItsGroup) {
    const std::string start = "local g, m\n" + medalLevel("a");
    const std::string base = start + medalLevel("b");
    const std::string extended = start + "m:Hard()\n" + medalLevel("b");
    EXPECT_EQ(carried(base, extended, start + medalLevel("new") + medalLevel("b")),
              start + "m:Hard()\n" + medalLevel("new") + medalLevel("b"));
    EXPECT_THAT(carried(base, extended, "local g, m\n" + medalLevel("b")), HasSubstr("misfit"));
    EXPECT_EQ(carried(base, start + medalLevel("y") + medalLevel("b"), start + medalLevel("x") + medalLevel("b")),
              start + medalLevel("x") + medalLevel("y") + medalLevel("b"));
}

TEST(CodePatch, IsReadAsPeopleSaveIt) {
    const std::string after = "f(1) g([[a\n b]], [[c \n]])";
    const std::string text = makePatch("f(1)", after);
    const std::string saved = "\xEF\xBB\xBF# mine\r\n" + replaceAll(text, "\n", " \t\r\n") + "\r\n";
    EXPECT_EQ(patchedText(saved, "f(1)"), patchedText(text, "f(1)"));
    EXPECT_EQ(makePatch(patchedText(saved, "f(1)"), after), "");
}

TEST(CodePatch, RefusesAMalformedPatchWithItsLine) {
    const std::string start = "lupatch patch 1\n@@ statements in top\n";
    EXPECT_THAT(patchRefusal("lupatch patch 3\n"), HasSubstr("line 1: the patch is of version 3"));
    EXPECT_THAT(patchRefusal("--- a/x.lua\n"), HasSubstr("line 1: this is not a code patch"));
    EXPECT_THAT(patchRefusal(start + "after xyz\n"), HasSubstr("line 3: its fingerprints are damaged"));
    EXPECT_THAT(patchRefusal(start + "before end\nf()\n"), HasSubstr("line 4: this is no line of a patch"));
    EXPECT_THAT(patchRefusal(start + "+ f()\n"), HasSubstr("line 2: a hunk needs"));
    EXPECT_THAT(patchRefusal(start + "before end\n+ f()\n\n+ x = = 1\n"), HasSubstr("line 6"));
    EXPECT_EQ(patchedText(start + "before end\n+ g()\n", "f()\n"), "f()\ng()\n");
}

/// Where the first `token` after `lead` in `source` is found in `edition`: the text from there on, or "none".
std::string anchored(const std::string& source, const std::string& lead, const std::string& edition) {
    const auto found = patch::findAnchors(edition, patch::anchorsOf(source, {source.find(lead) + lead.size()}))[0];
    return found ? edition.substr(*found) : "none";
}

TEST(Anchor, FollowsARecordIntoAnotherEdition) {
    const std::string first = "r{key = 'apple', cost = 5} r{key = 'sword', cost = 5}";
    const std::string second = "r{key = 'bread', cost = 5} r{key = 'apple', cost = 5} r{key = 'sword', cost = 7}";
    EXPECT_EQ(anchored(first, "'sword', cost = ", second), "7}");
    EXPECT_EQ(anchored(second, "'bread', cost = ", first), "none");
    EXPECT_EQ(anchored("f(1, 2)", "1, ", "f(1, 2, 3)"), "2, 3)");
    EXPECT_EQ(anchored("f(1, 2)", "1, ", "f(0, 1, 2)"), "none");
    EXPECT_EQ(anchored("c = {4, 7, 9}", "4, ", "c = {7, 8, 9}"), "8, 9}");
    EXPECT_EQ(anchored("f(1) f(2) f(3)", ") f(", "f(0) f(1) f(5) f(3)"), "5) f(3)");
    EXPECT_EQ(anchored("f(1) f(2) f(3)", ") f(", "f(1) f(3) f(4)"), "none");
    EXPECT_EQ(patch::findAnchors("f(1)", {"", "top@", "x@y"}), std::vector<std::optional<size_t>>(3));
}

TEST(Anchor, DoesNotGoToALikeValueOfAnotherLevel) {
    const std::string rest = medalLevel("b");
    EXPECT_EQ(
        anchored("local g, m " + medalLevel("a") + "m:Time(5) " + rest, "Time(", "local g, m " + rest + "m:Time(7)"),
        "none");
}

TEST(Anchor, FollowsMedalsPastANewLevel) {
    const std::string start = "local g, m\n" + medalLevel("a");
    const std::string lead = start + "g = e.Score()\ng:Add(e.BRONZE, ";
    EXPECT_EQ(anchored(start + medalLevel("b"), lead, start + medalLevel("new") + medalLevel("b", 200)),
              "200)\nm = e.Mode(1, 'b')\nm:Set(g)\n");
    EXPECT_EQ(anchored(start + medalLevel("b"), lead, "local g, m\n" + medalLevel("new") + medalLevel("a")), "none");
}

}  // namespace
}  // namespace lupatch::test
