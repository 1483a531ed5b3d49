// Reads a function's instructions into blocks of statements.
//
// The reader descends as a parser does. It is given the first and last instruction of a block, and at each place in it
// asks what starts there: a loop, a jump, a test that is no part of a value, or else a plain instruction, which it
// hands to Expressions. For a loop or an `if` it works out from the jumps where the inner blocks end, and reads those
// in turn. The class is spread over three files: statements.cpp reads blocks, loops.cpp reads loops, and branches.cpp
// reads conditions.
//
// A member that reads a statement adds it to the current block and returns the instruction after it.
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

    /// The last instruction is the RETURN that the compiler adds to every function.
    Node* readBody() { return readBlock(0, code_.size() - 1); }

private:
    struct Loop {
        /// Form::Do stands for `repeat ... until true`.
        Form form;
        /// The instruction that the loop jumps back to. It is -1 for a `for` loop, which shares it with no other.
        int head;
        /// The instruction after the loop.
        int exit;
        /// This is set when the condition is met in reading the body.
        Node* condition = nullptr;
    };

    /// A block that is being read.
    struct Scope {
        Node* block;
        int start;
        int end;
        /// The register of the first local that the block declares.
        int firstRegister;
        /// The loop whose own body this is, or null.
        Loop* loop;
        /// Where the statement that is being read starts.
        int statementStart = 0;
    };

    struct Condition {
        Node* holds;
        /// Where the code goes on if the condition holds, and where it jumps if not.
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

    /// A place between two statements of a block, from which the block can be read again.
    struct Checkpoint {
        int pc;
        Registers registers;
        size_t statementCount;
        const Node* lastStatement;
        decltype(Node::depth) blockDepth;
        size_t openChoices;
        Node* loopCondition;
    };

    Registers& registers() { return expressions_.registers; }

    /// Reads a block as often as it takes: again for each new fact about it, and in a loop for each wrong guess.
    /// `addVariables` declares the variables of a `for` loop inside the block.
    Node* readBlock(int start, int end, Loop* loop = nullptr, const std::function<void()>& addVariables = {});
    Node* readBlockOnce(int start, int end, Loop* loop, const std::function<void()>& addVariables);
    /// A new fact has only the statements near it read again. Otherwise a long block would take quadratic time.
    int readStatements(int start, int end);
    Checkpoint checkpointAt(int pc);
    /// False once a statement before it has been moved into a `do` block.
    bool isIntact(const Checkpoint& checkpoint) const;
    void goBackTo(const Checkpoint& checkpoint);
    /// May read only a part of a statement, which then waits in the registers.
    int readStatement(int pc);
    int readReturn(int pc);
    /// The compiler closes upvalues by itself at the end of a block and before a `break`. Elsewhere a `do` block ends.
    int readClose(int pc);
    /// Ends a `do` block where the code from `pc` on has no use for its locals, and may use their registers again.
    void endUnmarkedDoBlock(int pc);
    /// Whether the instruction at `pc` gives the local in `reg` a value that is later copied, as no temporary is.
    bool reassignsLocal(int pc, int reg);

    /// Reads the `while` or `repeat` loop that starts at `pc`. Returns nothing where none does.
    std::optional<int> readLoopAt(int pc, int end);
    /// Returns the jump that closes a loop with the same head as `outer`, which has only just been entered.
    std::optional<int> innerJumpBack(const Loop& outer);
    int readForLoop(int pc, Form form, int variables);
    /// Reads a plain jump that neither closes a loop nor skips an `else` block.
    int readJump(int pc);
    /// Returns the instruction after the innermost loop, or -1 outside all loops.
    int loopExit() const;
    bool leavesLoop(int target) const { return loopExit() >= 0 && jumps_.mayMean(target, loopExit()); }
    bool isBreak(int pc) const { return jumps_.isPlain(pc) && leavesLoop(jumps_.target(pc)); }

    /// Reads an `if` statement, or the condition of the loop around it.
    int readBranch(int pc);
    /// Takes the longest row of tests that makes one condition. Where that leaves the loop, it is only the first guess.
    Branch chooseBranch(const std::vector<Expressions::Test>& tests);
    /// Returns the condition that the first `count` tests make together, if they make one.
    std::optional<Condition> conditionOf(const std::vector<Expressions::Test>& tests, size_t count);
    /// Lists what a condition can belong to, the likeliest first.
    void addBranches(const Condition& condition, std::vector<Branch>& branches) const;
    /// Whether the last instruction of a `then` block jumps over an `else` block that ends by `end`.
    bool isElseJump(int pc, int thenStart, int end) const;

    Arena& arena_;
    const lua::Function& code_;
    const Jumps& jumps_;
    const std::vector<int>& registersNeeded_;
    Approach approach_;
    Facts& facts_;
    Expressions expressions_;
    /// The blocks that are being read, from the outermost to the innermost.
    std::vector<Scope> scopes_;
};

}  // namespace lupatch::decompiler
