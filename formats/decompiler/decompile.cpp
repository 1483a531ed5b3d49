#include "decompiler/decompile.h"

#include <algorithm>
#include <utility>
#include "base/error.h"
#include "decompiler/disassembly.h"
#include "decompiler/jumps.h"
#include "decompiler/printer.h"
#include "decompiler/statements.h"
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

void rebuild(FunctionTree& main) {
    for (int i = 0; i < main.code.upvalueCount; ++i)
        main.upvalues.push_back(
            main.outsiders.emplace_back(std::make_unique<Variable>(Variable{fmt::format("upvalue{}", i + 1)})).get());
    rebuildBodies(main);
}

/// Stage 5: what the text compiles to decides whether each function is exact.
void judge(FunctionTree& tree, const lua::Function* compiled) {
    tree.isExact = compiled && tree.failure.empty() && lua::sameInstructions(tree.code, *compiled);
    const bool paired = compiled && compiled->children.size() == tree.children.size();
    for (size_t i = 0; i < tree.children.size(); ++i)
        judge(*tree.children[i], paired ? &compiled->children[i] : nullptr);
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

Decompiled decompile(const lua::Chunk& chunk, const HashLookup& hashes) {
    FunctionTree main(chunk.main);
    rebuild(main);
    nameVariables(main);
    uint32_t literals = 0;
    forEachTree(main, [&](FunctionTree& tree) {
        tree.firstLiteral =
            std::exchange(literals, literals + static_cast<uint32_t>(lua::numberUses(tree.code).size()));
    });

    const PrintOptions options{hashes, chunk.hasIntegers(), literals};
    Decompiled result = print(main, options);
    std::optional<lua::Chunk> compiled;
    try {
        compiled = compileLike(chunk, result.text);
    } catch (const Error&) {
        // Then no function is exact.
    }
    judge(main, compiled ? &compiled->main : nullptr);
    std::vector<bool> exact;
    forEachTree(main, [&](const FunctionTree& tree) { exact.push_back(tree.isExact); });
    if (std::ranges::count(exact, false) != 0) result = print(main, options);
    result.exact = std::move(exact);
    return result;
}

std::string dumpStage(const lua::Chunk& chunk, Stage stage) {
    FunctionTree main(chunk.main);
    if (stage == Stage::Jumps) {
        std::string out;
        int number = 0;
        lua::forEachFunction(chunk.main, [&](const lua::Function& function) {
            FunctionTree tree(function);
            out += fmt::format("function {}\n{}", number++, Jumps(function, tree.arena).dump());
        });
        return out;
    }
    rebuild(main);
    if (stage == Stage::Names) nameVariables(main);
    return dumpTree(main);
}

}  // namespace lupatch::decompiler
