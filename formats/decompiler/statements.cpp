#include "decompiler/statements.h"

#include <algorithm>

#include <functional>
#include "base/limits.h"
#include "decompiler/expressions.h"

namespace lupatch::decompiler {
namespace {

using lua::Op;

class BodyReader {
public:
    BodyReader(FunctionTree& tree, const Jumps& jumps, Facts& facts)
        : arena_(tree.arena), code_(tree.code), jumps_(jumps), facts_(facts), expressions_(tree, jumps, facts) {}

    Node* run() { return block(0, code_.size() - 1); }

private:
    struct Loop {
        Form form;
        int head;
        int exit;
        Node* condition = nullptr;
    };

    struct Scope {
        Node* block;
        int start;
        int end;
        int firstRegister;
        /// The loop whose own body this is.
        Loop* loop;
        int statementStart = 0;
    };

    Registers& registers() { return expressions_.registers; }

    Node* block(int start, int end, Loop* loop = nullptr, const std::function<void()>& addVariables = {}) {
        if (scopes_.size() > limits::kDecompiledNesting / 4) fail("it is nested too deeply");
        Node* made = arena_.make(Form::Block);
        Registers::Outer outer = registers().enter(made);
        if (addVariables) addVariables();
        scopes_.push_back({made, start, end, registers().active(), loop});
        int pc = start;
        while (pc < end) pc = statement(pc);
        if (pc != end) fail("a statement runs past the end of its block at instruction {}", end + 1);
        registers().arrive(end, true);
        scopes_.pop_back();
        registers().leave(std::move(outer));
        return made;
    }

    int statement(int pc) {
        const int end = scopes_.back().end;
        registers().arrive(pc);
        if (const auto ending = facts_.scopeEnds.find(pc);
            ending != facts_.scopeEnds.end() && ending->second >= scopes_.back().firstRegister) {
            registers().endScope(ending->second);
            registers().arrive(pc);
        }
        scopes_.back().statementStart = registers().statementStart();
        if (const auto next = loopAt(pc, end)) return *next;

        const lua::Instruction now = code_.code[pc];
        switch (now.op()) {
            case Op::Jmp: return jump(pc);
            case Op::ForPrep: return forLoop(pc, Form::NumericFor, 1);
            case Op::Close: return close(pc);
            case Op::Return:
                registers().emit(arena_.make(Form::Return, {},
                                             now.b() == 2
                                                 ? std::vector{registers().read(now.a(), Registers::Use::Operand)}
                                                 : expressions_.listOf(registers().take(now.a(), now.b() - 1))->kids));
                return pc + 1;
            default: break;
        }
        const auto next = expressions_.step(pc, end);
        return next ? *next : branch(pc);
    }

    /// The innermost loop's, or -1.
    int loopExit() const {
        const auto scope =
            std::find_if(scopes_.rbegin(), scopes_.rend(), [](const Scope& one) { return one.loop != nullptr; });
        return scope == scopes_.rend() ? -1 : scope->loop->exit;
    }

    bool isBreak(int pc) const { return jumps_.isPlain(pc) && loopExit() >= 0 && jumps_.same(pc, loopExit()); }

    std::optional<int> loopAt(int pc, int end) {
        const auto isInside = [&](auto&& matches) {
            return std::ranges::any_of(scopes_, [&](const Scope& scope) {
                return scope.loop && scope.loop->head == pc && matches(*scope.loop);
            });
        };
        const auto single = facts_.singleLoops.find(pc);
        if (single != facts_.singleLoops.end() && single->second <= end &&
            !isInside([](const Loop& loop) { return loop.form == Form::Do; })) {
            Loop loop{Form::Do, pc, single->second};
            Node* body = block(pc, loop.exit, &loop);
            registers().emit(arena_.make(Form::Repeat, {}, {arena_.make(Form::Keyword, "true"), body}));
            return loop.exit;
        }
        // Inside a loop, a jump back to its head is only a jump to the end of its body.
        if (!jumps_.isTarget(pc) || isInside([](const Loop& loop) { return loop.form == Form::While; }))
            return std::nullopt;
        const auto back =
            jumps_.lastJumpBack(pc, end, isInside([](const Loop& loop) { return loop.form == Form::Repeat; }));
        if (!back) return std::nullopt;

        Loop loop{jumps_.isPlain(*back) ? Form::While : Form::Repeat, pc, *back + 1};
        Node* body = block(pc, loop.form == Form::While ? *back : loop.exit, &loop);
        if (!loop.condition && loop.form == Form::Repeat) fail("the loop at instruction {} has no condition", pc + 1);
        registers().emit(
            arena_.make(loop.form, {}, {loop.condition ? loop.condition : arena_.make(Form::Keyword, "true"), body}));
        return loop.exit;
    }

    int forLoop(int pc, Form form, int variables) {
        const int last = jumps_.target(pc);
        const lua::Instruction test = code_.code[last];
        if (last <= pc || (form == Form::NumericFor && (test.op() != Op::ForLoop || jumps_.target(last) != pc + 1)))
            fail("the loop at instruction {} has no end", pc + 1);
        Node* values = expressions_.listOf(registers().take(test.a(), 3));
        std::vector<Node*>& kids = values->kids;
        if (kids.empty() || (form == Form::NumericFor && kids.size() != 3))
            fail("the loop at instruction {} has no start", pc + 1);
        if (form == Form::NumericFor && kids[2]->form == Form::Number && kids[2]->number == Number::integer(1))
            kids.pop_back();
        while (form == Form::GenericFor && kids.size() > 1 && kids.back()->is(Form::Keyword, "nil") &&
               !kids[kids.size() - 2]->isMultiple())
            kids.pop_back();

        Loop loop{form, -1, last + (form == Form::NumericFor ? 1 : 2)};
        Node* names = nullptr;
        Node* body = block(pc + 1, last, &loop, [&] { names = registers().addLocals(3, variables); });
        registers().emit(arena_.make(form, {}, {names, values, body}));
        return loop.exit;
    }

    int jump(int pc) {
        const int target = jumps_.target(pc);
        if (target > pc && code_.code[target].op() == Op::TForLoop && jumps_.target(target + 1) == pc + 1)
            return forLoop(pc, Form::GenericFor, code_.code[target].c());
        if (isBreak(pc)) {
            registers().emit(arena_.make(Form::Break));
            return pc + 1;
        }
        // Only a `break` out of `repeat ... until true` jumps like this.
        for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
            const auto exit =
                jumps_.meantPlace(target, scope == scopes_.rbegin() ? pc + 1 : (scope - 1)->end, scope->end);
            if (exit && facts_.singleLoops.emplace(scope->statementStart, *exit).second) throw ReadAgain();
            if (exit || scope->loop) break;
        }
        fail("no Lua statement gives the jump at instruction {}", pc + 1);
    }

    /// The compiler closes upvalues by itself at the end of a block and before a `break`. Elsewhere a `do` block ends.
    int close(int pc) {
        const Scope& scope = scopes_.back();
        const int reg = code_.code[pc].a();
        int after = pc + 1;
        while (after < scope.end && code_.code[after].op() == Op::Close && code_.code[after].a() < scope.firstRegister)
            ++after;
        const bool endsBlock = after == scope.end && reg == scope.firstRegister && scopes_.size() > 1;
        if (reg >= scope.firstRegister && !endsBlock &&
            !(after < scope.end && isBreak(after) && reg == scope.firstRegister))
            registers().endScope(reg);
        return pc + 1;
    }

    struct Condition {
        Node* holds;
        int bodyStart;
        int otherwise;
    };

    /// The longest row of tests that makes one condition.
    Condition condition(int pc) {
        const std::vector<Expressions::Test> tests = expressions_.testsFrom(pc, scopes_.back().end);
        for (size_t count = tests.size();; --count) {
            const Expressions::Test& last = tests[count - 1];
            if (count > 1 && jumps_.isEntered(pc, last.pc + 2)) continue;
            std::vector<Term> terms;
            for (size_t i = 0; i < count; ++i)
                terms.push_back({tests[i].jumpsIf, tests[i].start, jumps_.landing(jumps_.target(tests[i].pc + 1))});
            terms = mergeTerms(arena_, std::move(terms), jumps_.landing(last.pc + 2));
            if (terms.size() != 1) continue;
            registers().resumeFrom(last.after);
            return {negate(arena_, terms[0].jumpsIf), last.pc + 2, jumps_.target(last.pc + 1)};
        }
    }

    bool isElseJump(int pc, int thenStart, int end) const {
        if (pc < thenStart || !jumps_.isPlain(pc) || isBreak(pc)) return false;
        const int target = jumps_.target(pc);
        return (target < thenStart || target > pc) && jumps_.meantPlace(target, pc + 1, end).has_value();
    }

    int branch(int pc) {
        if (code_.code[pc].op() == Op::TestSet) fail("no Lua expression gives the test at instruction {}", pc + 1);
        const auto [holds, bodyStart, otherwise] = condition(pc);
        const Scope scope = scopes_.back();
        Loop* loop = scope.loop;
        if (loop && loop->form == Form::Repeat && bodyStart == scope.end && jumps_.same(otherwise, loop->head)) {
            loop->condition = holds;
            return bodyStart;
        }
        // The body of a `repeat` includes its condition, which no `if` can jump over.
        const int last = loop && loop->form == Form::Repeat ? scope.end - 1 : scope.end;
        const auto thenEnd = jumps_.meantPlace(otherwise, bodyStart, last);
        const bool hasElse = thenEnd && isElseJump(*thenEnd - 1, bodyStart, scope.end);
        if (loop && loop->form == Form::While && !loop->condition && scope.block->kids.empty() &&
            jumps_.same(otherwise, loop->exit) && !hasElse) {
            loop->condition = holds;
            return bodyStart;
        }
        if (!thenEnd) fail("no Lua statement gives the test at instruction {}", pc + 1);

        std::vector<Node*> parts = {holds, block(bodyStart, *thenEnd - (hasElse ? 1 : 0))};
        const int end =
            hasElse ? jumps_.meantPlace(jumps_.target(*thenEnd - 1), *thenEnd, scope.end).value() : *thenEnd;
        if (hasElse) parts.push_back(block(*thenEnd, end));
        registers().emit(arena_.make(Form::If, {}, std::move(parts)));
        return end;
    }

    Arena& arena_;
    const lua::Function& code_;
    const Jumps& jumps_;
    Facts& facts_;
    Expressions expressions_;
    std::vector<Scope> scopes_;
};

void startAfresh(FunctionTree& tree) {
    constexpr uint8_t kHasArg = 1;
    const lua::Function& code = tree.code;
    tree.arena.clear();
    tree.parameters.clear();
    for (size_t i = 0; i < code.parameterCount; ++i)
        tree.parameters.push_back(tree.arena.newVariable(i < code.locals.size() ? code.locals[i].name.text() : ""));
    if ((code.varargFlags & kHasArg) != 0) tree.parameters.push_back(tree.arena.newVariable("arg"));
}

Node* readBody(FunctionTree& tree) {
    const Jumps jumps(tree.code, tree.arena);
    for (Facts facts;;) {
        try {
            startAfresh(tree);
            return BodyReader(tree, jumps, facts).run();
        } catch (const ReadAgain&) {
            // With one more fact.
        }
    }
}

/// Mentions each upvalue in order, and holds each nested function, so that the functions around it stay exact.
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

void collectFunctions(Node& node, std::vector<Node*>& functions) {
    if (node.form == Form::Function) return functions.push_back(&node);
    for (Node* kid : node.kids) collectFunctions(*kid, functions);
}

}  // namespace

void rebuildBodies(FunctionTree& tree) {
    std::vector<Node*> functions;
    try {
        tree.body = readBody(tree);
        collectFunctions(*tree.body, functions);
        const auto isInPlace = [next = 0](const Node* function) mutable { return function->index == next++; };
        if (functions.size() != tree.code.children.size() ||
            !std::all_of(functions.begin(), functions.end(), isInPlace))
            fail("its functions are not made in their order");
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
        rebuildBodies(child);
    }
}

}  // namespace lupatch::decompiler
