// Random edits of real Lua, as it is written and as the decompiler prints it.
#include <gmock/gmock.h>

#include <random>

#include "base/error.h"
#include "decompiler/decompile.h"
#include "lua/compare.h"
#include "lua/compiler.h"
#include "patch/align.h"
#include "patch/anchor.h"
#include "patch/code_patch.h"
#include "patch/line_diff.h"
#include "patch/syntax_tree.h"
#include "support/lua_corpus.h"

namespace lupatch::test {
namespace {

using patch::NodeType;
using Splices = std::vector<patch::Splice>;

std::string spliced(std::string text, Splices splices) {
    std::ranges::sort(splices, std::greater(), &patch::Splice::at);
    for (const patch::Splice& splice : splices) text.replace(splice.at, splice.removed, splice.inserted);
    return text;
}

bool compiles(const std::string& source) {
    try {
        lua::checkSyntax(source);
    } catch (const Error&) {
        return false;
    }
    return true;
}

bool sameFunctions(const lua::Function& a, const lua::Function& b) {
    return lua::sameInstructions(a, b) && std::ranges::equal(a.children, b.children, sameFunctions);
}

bool compileAlike(const std::string& a, const std::string& b) {
    return sameFunctions(lua::compile(a).main, lua::compile(b).main);
}

std::string withOtherLocalNames(const std::string& source) {
    const patch::Tree tree = patch::parseTree(source);
    Splices splices;
    for (const patch::Node& node : tree.nodes) {
        if (node.declaration == patch::kNoNode || tree[node.declaration].isUnwrittenSelf) continue;
        splices.push_back({node.token, node.name.size(), fmt::format("v{}_", node.declaration)});
    }
    return spliced(source, splices);
}

std::vector<std::string> replacementsOf(const patch::Tree& tree, const patch::Node& element, const std::string& old,
                                        const std::string& call) {
    const NodeType list = tree[element.parent].type;
    if (list == NodeType::Table) return {"", call + ", " + old, "extra = " + call + ", " + old};
    if (list == NodeType::Branches && element.position == 0) return {""};
    if (list == NodeType::Branches) return {"", "elseif " + call + " then " + call + " " + old};
    return {"",
            call + " " + old,
            old + "\n" + call,
            call,
            "if flag then " + old + " end",
            old + " " + old,
            "local fresh = " + call + " use(fresh) " + old};
}

/// Edits one element of a script. The splice covers the whole element.
patch::Splice randomEdit(const patch::Tree& tree, std::mt19937& random) {
    for (;;) {
        const auto id = static_cast<patch::NodeId>(random() % tree.nodes.size());
        if (tree[id].element == patch::kNoNode) continue;
        const patch::Node& element = tree[tree[id].element];
        const std::string old(tree.source.substr(element.begin, element.separatorEnd - element.begin));
        const std::string name(tree[id].type == NodeType::LocalUse ? tree[id].name : "other");
        const std::string call = fmt::format("added({}, {})", random() % 100000, name);
        std::vector<std::string> choices = replacementsOf(tree, element, old, call);
        if (tree[id].type == NodeType::Number || tree[id].type == NodeType::Global) {
            choices = {std::string(old).insert(tree[id].token - element.begin, tree[id].name.empty() ? "1" : "x")};
        }
        patch::Splice splice{element.begin, old.size(), choices[random() % choices.size()] + " "};
        if (compiles(spliced(std::string(tree.source), {splice}))) return splice;
    }
}

/// Every `stride`th script of moderate size, each followed by its decompiled text.
std::vector<std::string> scriptsToEdit(size_t stride) {
    std::vector<std::string> scripts = {"local a = 0 local b = 0 f(a) f(a) f(b) f(a) t = {1, 1, {1}, {1}} f(a) f(a)"};
    size_t count = 0;
    for (const auto& [name, bytes] : luaCorpus()) {
        const std::string source(asText(bytes));
        if (source.size() < 1000 || source.size() > 6000 || count++ % stride != 0 || !compiles(source)) continue;
        scripts.push_back(source);
        scripts.push_back(decompiler::decompile(lua::compile(source)).text);
    }
    return scripts;
}

TEST(CodePatchProperty, GivesTheAuthorsCodeWhateverTheLocalsAreCalled) {
    std::mt19937 random(1);
    for (const std::string& before : scriptsToEdit(7)) {
        std::string after = before;
        for (int edit = 0; edit < 4 && after.size() > 40; ++edit) {
            after = spliced(after, {randomEdit(patch::parseTree(after), random)});
            const std::string text = patch::makePatch(before, after);
            const patch::Patched result = patch::applyPatch(text, edit % 2 == 0 ? before : withOtherLocalNames(before));
            ASSERT_TRUE(result.misfits.empty()) << result.misfits[0].cause << '\n' << text;
            ASSERT_TRUE(compileAlike(result.text, after)) << patch::unifiedDiff(after, result.text);
        }
    }
}

TEST(CodePatchProperty, MergesEditsOfDifferentStatementsInEitherOrder) {
    std::mt19937 random(2);
    size_t tried = 0;
    size_t merged = 0;
    const std::vector<std::string> scripts = scriptsToEdit(7);
    // The first script has twins, among which an edit's place cannot be told from the text.
    for (const std::string& base : std::span(scripts).subspan(1)) {
        const patch::Tree tree = patch::parseTree(base);
        for (int round = 0; round < 3; ++round) {
            const patch::Splice one = randomEdit(tree, random);
            const patch::Splice other = randomEdit(tree, random);
            if (one.at <= other.at + other.removed + 20 && other.at <= one.at + one.removed + 20) continue;
            for (const auto& [first, second] : {std::pair(one, other), std::pair(other, one)}) {
                const std::string text = patch::makePatch(base, spliced(base, {second}));
                const patch::Patched result = patch::applyPatch(text, spliced(base, {first}));
                ++tried;
                if (!result.misfits.empty()) continue;
                ++merged;
                const std::string both = spliced(base, {one, other});
                EXPECT_TRUE(compileAlike(result.text, both)) << patch::unifiedDiff(both, result.text) << text;
            }
        }
    }
    // The rest are true overlaps, as where one edit removes a local that the other uses.
    EXPECT_GE(merged * 100, tried * 90);
}

TEST(CodePatchProperty, AlignmentAndAnchorsNeverLeadToAnotherLiteral) {
    std::mt19937 random(3);
    size_t literals = 0;
    size_t aligned = 0;
    size_t found = 0;
    const std::vector<std::string> scripts = scriptsToEdit(7);
    for (const std::string& before : std::span(scripts).subspan(1)) {
        const patch::Tree tree = patch::parseTree(before);
        const patch::Splice edit = randomEdit(tree, random);
        const std::string after = spliced(before, {edit});
        std::vector<size_t> offsets;
        for (const patch::Node& node : tree.nodes) {
            const bool isLiteral = node.type == NodeType::Number || node.type == NodeType::String;
            if (isLiteral && (node.token < edit.at || node.token >= edit.at + edit.removed))
                offsets.push_back(node.token);
        }
        std::map<size_t, size_t> partners;
        for (const patch::TokenPair pair : patch::alignTokens(before, after)) partners[pair.before] = pair.after;
        const auto anchored = patch::findAnchors(after, patch::anchorsOf(before, offsets));
        for (size_t i = 0; i < offsets.size(); ++i) {
            const size_t moved = offsets[i] < edit.at ? offsets[i] : offsets[i] + edit.inserted.size() - edit.removed;
            ++literals;
            aligned += partners.count(offsets[i]);
            found += anchored[i] ? 1 : 0;
            ASSERT_EQ(partners.try_emplace(offsets[i], moved).first->second, moved)
                << patch::unifiedDiff(before, after);
            ASSERT_EQ(anchored[i].value_or(moved), moved) << patch::unifiedDiff(before, after);
        }
    }
    // Both may give up, as where an edit removes a local and so changes every statement that names it.
    EXPECT_GE(aligned * 100, literals * 90);
    EXPECT_GE(found * 100, literals * 90);
}

}  // namespace
}  // namespace lupatch::test
