// Runs the stages of the decompiler, and checks what they give.
//
// Each function's jumps are surveyed (jumps.h), its instructions are read into a syntax tree (bodies.h), its variables
// get names (variable_names.h), and the tree is printed (printer.h). The last stage is here: the text is compiled
// again, and a function is exact only if that gives its own instructions back. So the earlier stages are free to guess,
// since a wrong guess cannot pass unseen. An inexact function is read again with an approach that reckons with rarer
// source. If none helps, the text is printed once more with a mark in that function.
#include "decompiler/decompile.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"
#include "decompiler/bodies.h"
#include "decompiler/disassembly.h"
#include "decompiler/jumps.h"
#include "decompiler/printer.h"
#include "decompiler/variable_names.h"
#include "lua/compare.h"
#include "lua/compiler.h"

namespace lupatch::decompiler {
namespace {

template <class Visit>
void forEachTree(FunctionTree& tree, Visit&& visit) {
    visit(tree);
    for (const auto& child : tree.children) forEachTree(*child, visit);
}

/// Compares each function with what its text compiled to. `compiled` is null where there is nothing to compare with.
void markExactFunctions(FunctionTree& tree, const lua::Function* compiled) {
    tree.isExact = compiled && tree.failure.empty() && lua::sameInstructions(tree.code, *compiled);
    const bool paired = compiled && compiled->children.size() == tree.children.size();
    for (size_t i = 0; i < tree.children.size(); ++i)
        markExactFunctions(*tree.children[i], paired ? &compiled->children[i] : nullptr);
}

std::unique_ptr<FunctionTree> buildTree(const lua::Chunk& chunk, const FirstApproaches& approaches) {
    auto main = std::make_unique<FunctionTree>(chunk.main);
    for (int i = 0; i < chunk.main.upvalueCount; ++i) {
        main->outsiders.push_back(std::make_unique<Variable>(Variable{fmt::format("upvalue{}", i + 1)}));
        main->upvalues.push_back(main->outsiders.back().get());
    }
    rebuildBodies(*main, approaches);
    return main;
}

/// The result of one pass through all stages. Its text does not yet mark the inexact functions.
struct Attempt {
    std::unique_ptr<FunctionTree> main;
    PrintOptions options;
    Decompiled printed;
};

Attempt attemptWith(const FirstApproaches& approaches, const lua::Chunk& chunk) {
    Attempt attempt{buildTree(chunk, approaches), {chunk.hasIntegers()}};
    nameVariables(*attempt.main);
    forEachTree(*attempt.main, [&](FunctionTree& tree) {
        tree.firstLiteral = static_cast<uint32_t>(attempt.options.literalCount);
        attempt.options.literalCount += lua::numberUses(tree.code).size();
    });
    attempt.printed = print(*attempt.main, attempt.options);
    std::optional<lua::Chunk> compiled;
    try {
        compiled = compileLike(chunk, attempt.printed.text);
    } catch (const Error&) {
        // Then no function is exact.
    }
    markExactFunctions(*attempt.main, compiled ? &compiled->main : nullptr);
    return attempt;
}

/// Gives each inexact function the further approaches in turn. One that none of them makes exact keeps its first text,
/// which is the plainest. Every round reads the whole script, and there are at most as many rounds as approaches.
Attempt bestAttempt(const lua::Chunk& chunk) {
    Attempt first = attemptWith({}, chunk);
    FirstApproaches onTrial;
    FirstApproaches proven;
    const auto planNextRound = [&](const Attempt& attempt) {
        bool isWorthARound = false;
        forEachTree(*attempt.main, [&](const FunctionTree& tree) {
            if (tree.isExact && onTrial.contains(&tree.code)) proven[&tree.code] = tree.approach;
            if (tree.isExact || !hasFurtherApproach(tree)) return;
            onTrial[&tree.code] = tree.approach + 1;
            isWorthARound = true;
        });
        return isWorthARound;
    };
    if (!planNextRound(first)) return first;
    while (true) {
        Attempt latest = attemptWith(onTrial, chunk);
        if (planNextRound(latest)) continue;
        if (proven.empty()) return first;
        return proven.size() == onTrial.size() ? std::move(latest) : attemptWith(proven, chunk);
    }
}

}  // namespace

lua::Chunk compileLike(const lua::Chunk& model, std::string_view source) {
    lua::Chunk chunk = lua::compile(source);
    chunk.header = model.header;
    chunk.trailing = model.trailing;
    if (model.main.lines.empty()) lua::stripDebugData(chunk.main);
    chunk.main.source = model.main.source;
    lua::forEachFunction(chunk.main, [&](lua::Function& function) {
        for (lua::Constant& constant : function.constants) {
            if (constant.isNumber() && !model.hasIntegers())
                constant.number = Number::decimal(constant.number.asDouble());
        }
    });
    return chunk;
}

Decompiled decompile(const lua::Chunk& chunk) {
    Attempt attempt = bestAttempt(chunk);
    std::vector<bool> exact;
    forEachTree(*attempt.main, [&](const FunctionTree& tree) { exact.push_back(tree.isExact); });
    const bool needsMarks = std::ranges::count(exact, false) != 0;
    Decompiled result = needsMarks ? print(*attempt.main, attempt.options) : std::move(attempt.printed);
    result.exact = std::move(exact);
    return result;
}

Decompiled withHashesNamed(Decompiled plain, const std::map<uint32_t, std::string>& names) {
    std::map<size_t, uint32_t> literalAt;
    for (uint32_t literal = 0; literal < plain.literals.size(); ++literal) {
        if (plain.literals[literal].size != 0) literalAt[plain.literals[literal].at] = literal;
    }
    std::string text;
    size_t done = 0;
    for (const auto& [at, literal] : literalAt) {
        Span& span = plain.literals[literal];
        std::string spelling = plain.text.substr(at, span.size);
        text.append(plain.text, done, at - done);
        done = at + span.size;
        const auto name = names.find(literal);
        const auto hash = name != names.end() && isAllDigits(spelling) ? Number::parse(spelling) : std::nullopt;
        if (hash && hash->bits() <= UINT32_MAX) {
            const std::string hexadecimal = fmt::format("0x{:08x}", hash->bits());
            // A bracket in the name must not end the comment.
            const std::string quoted = replaceAll(replaceAll(stringLiteral(name->second), "]", "\\093"), "[", "\\091");
            // The words of a text, or a global that holds the hash, are not what it was made from.
            const char* const kind = nameHash(name->second) == hash->bits() ? "HASH" : "MEANS";
            if (name->second.empty()) {
                spelling = hexadecimal;
            } else {
                text += fmt::format("--[[{}:{}:{}]]", kind, quoted, hexadecimal);
            }
        }
        span = {text.size(), spelling.size()};
        text += spelling;
    }
    plain.text = std::move(text.append(plain.text, done));
    return plain;
}

std::string dumpStage(const lua::Chunk& chunk, Stage stage) {
    if (stage == Stage::Jumps) {
        std::string out;
        int number = 0;
        lua::forEachFunction(chunk.main, [&](const lua::Function& function) {
            FunctionTree tree(function);
            out += fmt::format("function {}\n{}", number++, Jumps(function, tree.arena).dump());
        });
        return out;
    }
    FirstApproaches approaches;
    const Attempt best = bestAttempt(chunk);
    if (stage == Stage::Names) return dumpTree(*best.main);
    forEachTree(*best.main, [&](const FunctionTree& tree) { approaches[&tree.code] = tree.approach; });
    return dumpTree(*buildTree(chunk, approaches));
}

}  // namespace lupatch::decompiler
