#include "decompiler/bodies.h"

#include <algorithm>

#include "base/error.h"
#include "decompiler/body_reader.h"
#include "decompiler/stack_use.h"

namespace lupatch::decompiler {
namespace {

/// Throws away the nodes of an earlier reading, and makes the parameters anew.
void startAfresh(FunctionTree& tree) {
    constexpr uint8_t kHasArg = 1;
    const lua::Function& code = tree.code;
    tree.arena.clear();
    tree.parameters.clear();
    for (size_t i = 0; i < code.parameterCount; ++i)
        tree.parameters.push_back(tree.arena.newVariable(i < code.locals.size() ? code.locals[i].name.text() : ""));
    if ((code.varargFlags & kHasArg) != 0) tree.parameters.push_back(tree.arena.newVariable("arg"));
}

using DoBlocks = Approach::DoBlocks;

/// These are in the order of how plain a text they give.
constexpr Approach kApproaches[] = {
    {},
    {.doBlocks = DoBlocks::WhereRegistersAreReused, .allowsOddTests = true},
    {.allowsSingleLoops = true},
    {.doBlocks = DoBlocks::WhereverPossible, .allowsOddTests = true},
    {.doBlocks = DoBlocks::WhereverPossible, .allowsOddTests = true, .allowsSingleLoops = true},
    {.doBlocks = DoBlocks::WhereverPossible, .allowsSingleLoops = true},
};

Node* readWith(Approach approach, FunctionTree& tree) {
    const Jumps jumps(tree.code, tree.arena);
    const std::vector<int> needed = registersNeeded(tree.code, jumps);
    Facts facts;
    while (true) {
        try {
            startAfresh(tree);
            facts.choices.settleAllButFirst(0);
            Node* body = BodyReader(tree, jumps, needed, approach, facts).readBody();
            spellOutIdleTests(tree.arena, *body);
            return body;
        } catch (const ReadAgain&) {
            // The next reading starts with one more fact.
        }
    }
}

/// Takes the first approach, from the tree's own on, with which the function can be read to its end.
Node* readWithFirstFittingApproach(FunctionTree& tree) {
    const Arena fresh = tree.arena;
    for (;; ++tree.approach) {
        try {
            return readWith(kApproaches[tree.approach], tree);
        } catch (const Error&) {
            if (tree.arena.isExhausted() || tree.approach + 1 == std::size(kApproaches)) throw;
            tree.arena = fresh;
        }
    }
}

/// Makes a body that only raises an error. It mentions each upvalue in order and holds each nested function, so that
/// the functions around it and inside it can still be exact.
Node* standInBody(FunctionTree& tree) {
    Arena& arena = tree.arena = Arena(UINT64_MAX);
    startAfresh(tree);
    Node* body = arena.make(Form::Block);
    Node* kept =
        arena.make(Form::Call, {},
                   {arena.make(Form::Global, "error"), arena.make(Form::String, "this function was not decompiled")});
    Node* held = arena.make(Form::Table);
    for (Variable* upvalue : tree.upvalues) held->kids.push_back(arena.make(Form::Field, {}, {arena.use(upvalue)}));
    Node* unknown = arena.make(Form::List);
    for (size_t i = 0; i < tree.code.children.size(); ++i) {
        Node* function = arena.make(Form::Function);
        function->index = static_cast<int>(i);
        while (unknown->kids.size() < tree.code.children[i].upvalueCount)
            unknown->kids.push_back(arena.use(arena.newVariable()));
        function->kids.assign(unknown->kids.begin(), unknown->kids.begin() + tree.code.children[i].upvalueCount);
        held->kids.push_back(arena.make(Form::Field, {}, {function}));
    }
    if (!unknown->kids.empty()) body->kids.push_back(arena.make(Form::Local, {}, {unknown, arena.make(Form::List)}));
    if (!held->kids.empty()) kept->kids.push_back(held);
    body->kids.push_back(kept);
    return body;
}

/// Lists the Function nodes in the order of the text, which is the order in which the compiler numbers them.
void collectFunctions(Node& node, std::vector<Node*>& functions) {
    if (node.form == Form::Function) return functions.push_back(&node);
    if (node.form == Form::Repeat) {
        // Its body comes before its condition.
        collectFunctions(*node.kids[1], functions);
        return collectFunctions(*node.kids[0], functions);
    }
    for (Node* kid : node.kids) collectFunctions(*kid, functions);
}

}  // namespace

bool hasFurtherApproach(const FunctionTree& tree) {
    return tree.failure.empty() && tree.approach + 1 < std::size(kApproaches);
}

void rebuildBodies(FunctionTree& tree, const FirstApproaches& firstApproaches) {
    if (const auto first = firstApproaches.find(&tree.code); first != firstApproaches.end())
        tree.approach = first->second;
    std::vector<Node*> functions;
    try {
        tree.body = readWithFirstFittingApproach(tree);
        collectFunctions(*tree.body, functions);
        bool isInOrder = functions.size() == tree.code.children.size();
        for (int i = 0; i < std::ssize(functions); ++i) isInOrder = isInOrder && functions[i]->index == i;
        if (!isInOrder) fail("its functions are not made in their order");
    } catch (const Error& error) {
        tree.failure = error.what();
        tree.body = standInBody(tree);
        functions.clear();
        collectFunctions(*tree.body, functions);
    }
    for (const Node* function : functions) {
        FunctionTree& child =
            *tree.children.emplace_back(std::make_unique<FunctionTree>(tree.code.children[function->index]));
        for (const Node* captured : function->kids) child.upvalues.push_back(captured->variable);
        rebuildBodies(child, firstApproaches);
    }
}

}  // namespace lupatch::decompiler
