#include "decompiler/statements.h"

#include <algorithm>

#include <functional>
#include "base/limits.h"
#include "decompiler/expressions.h"
#include "decompiler/stack_use.h"

namespace lupatch::decompiler {
namespace {

using lua::Op;

class BodyReader {
public:
    BodyReader(FunctionTree& tree, const Jumps& jumps, const std::vector<int>& registersNeeded, Approach approach,
               Facts& facts)
        : arena_(tree.arena),
          code_(tree.code),
          jumps_(jumps),
          registersNeeded_(registersNeeded),
          approach_(approach),
          facts_(facts),
          expressions_(tree, jumps, registersNeeded, approach, facts) {}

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

    /// Reads a block as often as it takes: again for each new fact about it, and in a loop for each wrong guess.
    Node* block(int start, int end, Loop* loop = nullptr, const std::function<void()>& addVariables = {}) {
        if (!scopes_.empty()) registers().declareAll();
        const Registers before = registers();
        const size_t outerScopes = scopes_.size();
        Choices& choices = facts_.choices;
        const size_t outerChoices = choices.openCount();
        for (int wrongGuessesLeft = 40 + (end - start) / 4;;) {
            try {
                Node* made = readBlockOnce(start, end, loop, addVariables);
                if (loop) choices.settleAllButFirst(outerChoices);
                return made;
            } catch (const ReadAgain& again) {
                if (again.from < start) throw;
            } catch (const Error&) {
                if (!loop || choices.openCount() == outerChoices || --wrongGuessesLeft == 0 || arena_.isExhausted())
                    throw;
                choices.tryNextOption();
            }
            expressions_.rewindTo(before);
            scopes_.resize(outerScopes);
            choices.settleAllButFirst(outerChoices);
            if (loop) loop->condition = nullptr;
        }
    }

    Node* readBlockOnce(int start, int end, Loop* loop, const std::function<void()>& addVariables) {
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

    /// Whether the instruction at `pc` gives the local in `reg` a value that is later copied, as no temporary is.
    bool reassignsLocal(int pc, int reg) {
        for (int at = pc; at < scopes_.back().end && (at == pc || registersNeeded_[at] > reg); at = code_.next(at)) {
            arena_.spend();
            const lua::Instruction now = code_.code[at];
            const Op op = now.op();
            if (op == Op::Move && now.b() == reg && now.a() > reg) return true;
            const bool needsTemporary = op == Op::Call || op == Op::NewTable || op == Op::Self || op == Op::Vararg;
            if (now.jumps() || (needsTemporary && now.a() == reg)) return false;
        }
        return false;
    }

    /// Ends a `do` block where the code from `pc` on has no use for its locals, and may use their registers again.
    void endUnmarkedDoBlock(int pc) {
        if (approach_.doBlocks == Approach::DoBlocks::OnlyWhereClosed) return;
        int kept = std::max(registersNeeded_[pc], scopes_.back().firstRegister);
        if (kept >= registers().top()) return;
        const lua::Instruction now = code_.code[pc];
        const bool writesFreedRegister = now.info().writesA && now.a() >= kept;
        if (!writesFreedRegister && !jumps_.isTest(pc) && !jumps_.lastJumpBack(pc, scopes_.back().end)) return;
        if (approach_.doBlocks == Approach::DoBlocks::WhereRegistersAreReused && !jumps_.isTarget(pc) &&
            reassignsLocal(pc, kept))
            ++kept;
        registers().endUncapturedScope(kept);
        registers().arrive(pc);
    }

    int statement(int pc) {
        const int end = scopes_.back().end;
        registers().arrive(pc);
        endUnmarkedDoBlock(pc);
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

    bool leavesLoop(int target) const { return loopExit() >= 0 && jumps_.mayMean(target, loopExit()); }
    bool isBreak(int pc) const { return jumps_.isPlain(pc) && leavesLoop(jumps_.target(pc)); }

    /// Returns the jump that closes a loop with the same head as `outer`, which has only just been entered.
    std::optional<int> innerJumpBack(const Loop& outer) {
        const int head = outer.head;
        std::vector<std::optional<int>> options;
        bool mayHaveNone = true;
        for (auto back = jumps_.lastJumpBack(head, outer.exit - 1); back; back = jumps_.lastJumpBack(head, *back)) {
            // A jump to the end of a `while` body goes to the head as well. In a `repeat`, only a test can.
            if (outer.form == Form::Repeat && jumps_.isPlain(*back)) mayHaveNone = false;
            if (registersNeeded_[*back + 1] <= registers().top() && jumps_.isSelfContained(head, *back + 1))
                options.push_back(back);
        }
        if (options.empty()) return std::nullopt;
        if (mayHaveNone) options.insert(options.begin(), std::nullopt);
        const size_t option = facts_.choices.optionAt(outer.exit - 1);
        if (option < options.size()) return options[option];
        facts_.choices.dropLatest();
        fail("no Lua statement gives the jumps back to instruction {}", head + 1);
    }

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
        if (!jumps_.isTarget(pc)) return std::nullopt;
        const auto outer = std::find_if(scopes_.rbegin(), scopes_.rend(), [&](const Scope& scope) {
            return scope.loop && scope.loop->head == pc && scope.loop->form != Form::Do;
        });
        const bool sharesHead = outer != scopes_.rend();
        const auto back = sharesHead ? innerJumpBack(*outer->loop) : jumps_.lastJumpBack(pc, end);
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
        if (last <= pc || last >= scopes_.back().end ||
            (form == Form::NumericFor && (test.op() != Op::ForLoop || jumps_.target(last) != pc + 1)))
            fail("the loop at instruction {} has no end", pc + 1);
        Node* values = expressions_.listOf(registers().take(test.a(), 3));
        std::vector<Node*>& kids = values->kids;
        if (kids.empty() || (form == Form::NumericFor && kids.size() != 3))
            fail("the loop at instruction {} has no start", pc + 1);
        if (form == Form::NumericFor && kids[2]->form == Form::Number && kids[2]->number == Number::integer(1) &&
            !kids[2]->idleTests)
            kids.pop_back();
        while (form == Form::GenericFor && kids.size() > 1 && kids.back()->isPlainNil() &&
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
        if (jumps_.startsGenericFor(pc)) return forLoop(pc, Form::GenericFor, code_.code[target].c());
        if (isBreak(pc)) {
            registers().emit(arena_.make(Form::Break));
            return pc + 1;
        }
        // Only a `break` out of `repeat ... until true` jumps like this.
        for (auto scope = scopes_.rbegin(); approach_.allowsSingleLoops && scope != scopes_.rend(); ++scope) {
            const auto exit =
                jumps_.meantPlace(target, scope == scopes_.rbegin() ? pc + 1 : (scope - 1)->end, scope->end);
            if (exit && facts_.singleLoops.emplace(scope->statementStart, *exit).second)
                throw ReadAgain{scope->statementStart - 1};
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
        if (reg >= registers().top()) fail("instruction {} closes no local", pc + 1);
        const bool endsBlock = after == scope.end && reg == scope.firstRegister && scopes_.size() > 1;
        const bool precedesBreak = pc + 1 < scope.end && isBreak(pc + 1);
        if (reg < scope.firstRegister) {
            const bool closesLoopVariables = scope.loop && pc + 1 == scope.end;
            if (!precedesBreak && !closesLoopVariables) fail("instruction {} closes a local of another block", pc + 1);
            return pc + 1;
        }
        // The locals that are closed for a `break` are closed once more where their block ends.
        const bool isForBreak = precedesBreak && reg == scope.firstRegister && registersNeeded_[pc + 2] > reg;
        if (!endsBlock && !isForBreak) registers().endScope(reg);
        return pc + 1;
    }

    struct Condition {
        Node* holds;
        int bodyStart;
        int otherwise;
        const Registers* after;
    };

    /// One way to read a row of tests.
    struct Branch {
        Condition condition;
        /// Where the `then` block ends. There is none for the condition of the loop around it.
        std::optional<int> thenEnd;
    };

    /// Returns the condition that the first `count` tests make together, if they make one.
    std::optional<Condition> conditionOf(const std::vector<Expressions::Test>& tests, size_t count) {
        const Expressions::Test& last = tests[count - 1];
        if (count > 1 && jumps_.isEntered(tests[0].pc, last.pc + 2)) return std::nullopt;
        std::vector<Term> terms;
        for (size_t i = 0; i < count; ++i)
            terms.push_back({tests[i].jumpsIf, tests[i].start, jumps_.target(tests[i].pc + 1)});
        terms = mergeTerms(arena_, std::move(terms), jumps_.landing(last.pc + 2));
        if (terms.size() != 1) return std::nullopt;
        return Condition{negate(arena_, terms[0].jumpsIf), last.pc + 2, jumps_.target(last.pc + 1), &last.after};
    }

    bool isElseJump(int pc, int thenStart, int end) const {
        if (pc < thenStart || !jumps_.isPlain(pc) || isBreak(pc)) return false;
        const int target = jumps_.target(pc);
        return (target < thenStart || target > pc) && jumps_.meantPlace(target, pc + 1, end).has_value();
    }

    /// Lists what a condition can belong to, the likeliest first.
    void addBranches(const Condition& condition, std::vector<Branch>& branches) const {
        const Scope& scope = scopes_.back();
        const Loop* loop = scope.loop;
        const bool isInRepeat = loop && loop->form == Form::Repeat;
        if (isInRepeat && condition.bodyStart == scope.end) {
            if (condition.otherwise == loop->head) branches.push_back({condition, std::nullopt});
            return;
        }
        // The body of a `repeat` includes its condition, which no `if` can jump over.
        const int last = isInRepeat ? scope.end - 1 : scope.end;
        const size_t first = branches.size();
        if (const auto place = jumps_.meantPlace(condition.otherwise, condition.bodyStart, last))
            branches.push_back({condition, place});
        if (!leavesLoop(condition.otherwise)) return;
        for (const int place : jumps_.breaksThatCanFollow(condition.otherwise, condition.bodyStart, last))
            branches.push_back({condition, place});
        if (loop && loop->form == Form::While && !loop->condition && scope.block->kids.empty()) {
            const bool hasElse =
                branches.size() > first && isElseJump(*branches[first].thenEnd - 1, condition.bodyStart, scope.end);
            branches.insert(branches.begin() + static_cast<ptrdiff_t>(first + (hasElse ? 1 : 0)),
                            {condition, std::nullopt});
        }
    }

    /// Takes the longest row of tests that makes one condition. Where that leaves the loop, it is only the first guess.
    Branch chooseBranch(const std::vector<Expressions::Test>& tests) {
        const int pc = tests[0].pc;
        std::vector<Branch> branches;
        std::optional<size_t> option;
        for (size_t count = tests.size(); count > 0 && branches.size() <= option.value_or(0); --count) {
            const std::optional<Condition> condition = conditionOf(tests, count);
            if (!condition) continue;
            if (!option && leavesLoop(condition->otherwise)) option = facts_.choices.optionAt(pc);
            addBranches(*condition, branches);
        }
        if (option.value_or(0) < branches.size()) return branches[option.value_or(0)];
        if (option) facts_.choices.dropLatest();
        fail("no Lua statement gives the test at instruction {}", pc + 1);
    }

    int branch(int pc) {
        if (code_.code[pc].op() == Op::TestSet) fail("no Lua expression gives the test at instruction {}", pc + 1);
        const Scope scope = scopes_.back();
        const std::vector<Expressions::Test> tests = expressions_.testsFrom(pc, scope.end);
        const auto [condition, thenEnd] = chooseBranch(tests);
        registers().resumeFrom(*condition.after);
        if (!thenEnd) {
            scope.loop->condition = condition.holds;
            return condition.bodyStart;
        }
        const bool hasElse = isElseJump(*thenEnd - 1, condition.bodyStart, scope.end);
        std::vector<Node*> parts = {condition.holds, block(condition.bodyStart, *thenEnd - (hasElse ? 1 : 0))};
        const int end =
            hasElse ? jumps_.meantPlace(jumps_.target(*thenEnd - 1), *thenEnd, scope.end).value() : *thenEnd;
        if (hasElse) parts.push_back(block(*thenEnd, end));
        registers().emit(arena_.make(Form::If, {}, std::move(parts)));
        return end;
    }

    Arena& arena_;
    const lua::Function& code_;
    const Jumps& jumps_;
    const std::vector<int>& registersNeeded_;
    Approach approach_;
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

using DoBlocks = Approach::DoBlocks;

constexpr Approach kApproaches[] = {
    {DoBlocks::OnlyWhereClosed, false, false}, {DoBlocks::WhereRegistersAreReused, true, false},
    {DoBlocks::OnlyWhereClosed, false, true},  {DoBlocks::WhereverPossible, true, false},
    {DoBlocks::WhereverPossible, true, true},  {DoBlocks::WhereverPossible, false, true},
};

Node* readWith(Approach approach, FunctionTree& tree) {
    const Jumps jumps(tree.code, tree.arena);
    const std::vector<int> needed = registersNeeded(tree.code, jumps);
    Facts facts;
    while (true) {
        try {
            startAfresh(tree);
            facts.choices.settleAllButFirst(0);
            Node* body = BodyReader(tree, jumps, needed, approach, facts).run();
            spellOutIdleTests(tree.arena, *body);
            return body;
        } catch (const ReadAgain&) {
            // With one more fact.
        }
    }
}

/// Takes the first approach, from the tree's own on, with which the function can be read to its end.
Node* readBody(FunctionTree& tree) {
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
        rebuildBodies(child, firstApproaches);
    }
}

}  // namespace lupatch::decompiler
