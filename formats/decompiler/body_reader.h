#pragma once

#include <functional>

#include "decompiler/expressions.h"

namespace lupatch::decompiler {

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
    Node* block(int start, int end, Loop* loop = nullptr, const std::function<void()>& addVariables = {});

    Node* readBlockOnce(int start, int end, Loop* loop, const std::function<void()>& addVariables);

    /// Whether the instruction at `pc` gives the local in `reg` a value that is later copied, as no temporary is.
    bool reassignsLocal(int pc, int reg);

    /// Ends a `do` block where the code from `pc` on has no use for its locals, and may use their registers again.
    void endUnmarkedDoBlock(int pc);

    int statement(int pc);

    /// The innermost loop's, or -1.
    int loopExit() const;

    bool leavesLoop(int target) const { return loopExit() >= 0 && jumps_.mayMean(target, loopExit()); }
    bool isBreak(int pc) const { return jumps_.isPlain(pc) && leavesLoop(jumps_.target(pc)); }

    /// Returns the jump that closes a loop with the same head as `outer`, which has only just been entered.
    std::optional<int> innerJumpBack(const Loop& outer);

    std::optional<int> loopAt(int pc, int end);

    int forLoop(int pc, Form form, int variables);

    int jump(int pc);

    /// The compiler closes upvalues by itself at the end of a block and before a `break`. Elsewhere a `do` block ends.
    int close(int pc);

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
    std::optional<Condition> conditionOf(const std::vector<Expressions::Test>& tests, size_t count);

    bool isElseJump(int pc, int thenStart, int end) const;

    /// Lists what a condition can belong to, the likeliest first.
    void addBranches(const Condition& condition, std::vector<Branch>& branches) const;

    /// Takes the longest row of tests that makes one condition. Where that leaves the loop, it is only the first guess.
    Branch chooseBranch(const std::vector<Expressions::Test>& tests);

    int branch(int pc);

    Arena& arena_;
    const lua::Function& code_;
    const Jumps& jumps_;
    const std::vector<int>& registersNeeded_;
    Approach approach_;
    Facts& facts_;
    Expressions expressions_;
    std::vector<Scope> scopes_;
};

}  // namespace lupatch::decompiler
