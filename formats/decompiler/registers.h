// Keeps track of what each register holds while a function is read.
//
// The registers form a stack. At its bottom are the locals, and above them the pending values: expressions that have
// been worked out but not yet used. An instruction that reads the topmost pending value takes it off and builds it into
// a larger expression. A finished statement goes into the current block.
//
// Stripped code does not say which registers are locals. So each value is taken for a temporary until the code shows
// otherwise: it is read twice, read out of order, or still there when a statement ends. It is then declared, which adds
// a `local` statement to the block. Where that shows only after the value was used up, the fact is noted and the block
// is read again.
//
// A trial is a copy of the registers in which code is read as a part of an expression. It cannot declare a local or add
// a statement, so a trial that fails leaves no trace in the tree.
#pragma once

#include "decompiler/facts.h"
#include "decompiler/tree.h"

namespace lupatch::decompiler {

/// This is thrown where code that is read on trial turns out to hold a statement.
struct NotAnExpression {};

class Registers {
public:
    /// How an instruction uses a register. The compiler puts a value into a temporary only if the instruction cannot
    /// reach it otherwise. So a value that needed no temporary for its use must have been put there as a local.
    enum class Use : uint8_t {
        Anything,           ///< Every value needs a register, as in a list.
        Operand,            ///< A local would have been used where it lies.
        OperandOrConstant,  ///< A constant would have been named in the instruction, too.
        Tested,             ///< A comparison, `and`, `or` or `not` would have become jumps.
        TestedLast,         ///< The same, but nothing needs the register afterwards, so a `not` may be one of two.
        Negated,            ///< A constant would have been folded, and a comparison turned round.
        StoredInto,         ///< Nobody stores into a constant, or into a table or function that was just made.
        MovedDown,          ///< All but a call or a table would have been worked out in the target itself.
    };

    Registers(FunctionTree& tree, Facts& facts);

    int localCount() const { return static_cast<int>(locals_.size()); }
    int firstFree() const { return localCount() + static_cast<int>(pending_.size()); }
    /// Returns null for a local or a free register.
    Node* pendingAt(int reg) const {
        return reg >= localCount() && reg < firstFree() ? pending_[reg - localCount()].value : nullptr;
    }
    int originOf(int reg) const { return pending_[reg - localCount()].origin; }
    /// Whether an earlier reading found that the pending value starts a local.
    bool isKnownLocal(int reg) const { return facts_->locals.contains({originOf(reg), reg}); }
    bool isTrial() const { return trialStart_ >= 0; }
    bool trialStartsAt(int pc) const { return trialStart_ == pc; }
    /// Whether the pending value was made before the outermost trial began.
    bool predatesTrial(int reg) const { return originOf(reg) < originAt(trialStart_); }

    /// Is called before each instruction. Where debug data says that locals start there, it declares them by name.
    void moveTo(int pc, bool endsBlock = false);
    /// Puts a pending value into the first free register.
    void push(Node* value, int origin);
    /// Takes the value off if it can be a temporary, and otherwise returns the register as a local.
    Node* read(int reg, Use use);
    /// Returns a use of the local in `reg`, and declares it first if it is still pending.
    Node* local(int reg);
    /// Takes off a row of values that only temporaries can fill, such as the arguments of a call. A `count` below zero
    /// takes all from `first` up.
    std::vector<Node*> takeTemporaries(int first, int count);
    /// Is called before a write to `reg`. Returns true where that makes a new temporary, and false where it assigns to
    /// a local.
    bool prepareWrite(int reg);
    /// Fails where the register is a local, for an instruction that works only on temporaries.
    void requireFree(int reg) const;
    /// Does what local() does, for a closure that keeps the local as an upvalue.
    Node* capture(int reg);

    /// Keeps the condition of idle tests for the value that is worked out next.
    void holdIdleTests(Node* jumpsIf) { idleTests_ = jumpsIf; }
    /// Hands any idle tests that are held to `value`, and returns it.
    Node* withIdleTests(Node* value);

    /// Declares the pending values up to and including `reg` as locals.
    void declareThrough(int reg);
    void declareAll() { declareThrough(firstFree() - 1); }
    /// Declares the pending values that are known to be locals. With `butATable`, the newest stays pending if it is a
    /// table, which may still get fields. Returns whether one did.
    bool declareKnownLocals(bool butATable);
    /// Adds a statement to the current block. Whatever is still pending has outlived a statement, so it is declared
    /// first.
    void emit(Node* statement);
    /// Adds the hidden state and the variables of a `for` loop. Returns the variables as a List.
    Node* addLocals(int hidden, int named);
    /// Wraps the statements since the declaration of `reg` in a `do` block, and frees that register and those above.
    void endScope(int reg);
    /// Ends the scope of the locals from `reg` up, or of as many of them as can end without a CLOSE instruction.
    void endUncapturedScope(int reg);

    /// What enter() sets aside of the block around. Statements go to the inner block until leave() gets this back.
    struct Outer {
        Node* block;
        int active;
        std::vector<int> lastOrigin;
    };
    Outer enter(Node* block);
    void leave(Outer outer);

    /// Returns a copy in which only expressions may be read. To accept what it has read, resume from it.
    Registers copyForTrial(int start) const;
    void resumeFrom(const Registers& trial);
    /// Says that what lies below `reg` outlasts the value on trial, so it can be read only as a local.
    void keepBelow(int reg) { keptBelow_ = reg; }

    /// Whether the block's last statement is complete, and nothing of the next has been read.
    bool isBetweenStatements() const;
    /// Returns the latest instruction before which no value was pending.
    int statementStart() const { return statementStart_; }

private:
    struct Pending {
        Node* value;
        int origin;
        /// The name that debug data gives to the local, if any.
        std::string_view name;
    };

    struct Local {
        Variable* variable;
        /// The index in its block of the statement that declares it.
        size_t statement;
        /// True for a further result of a call, which cannot be parted from the local below.
        bool isFurtherResult = false;
        bool isCaptured = false;
    };

    bool showsALocal(const Node& value, Use use) const;
    /// Notes that the last value in `reg` was a local and not a temporary, and has the code read again.
    [[noreturn]] void learnLocal(int reg);
    /// Declares the lowest pending value, with any further results of the same call.
    void declareOne();

    FunctionTree* tree_;
    Facts* facts_;
    std::vector<Local> locals_;
    std::vector<Pending> pending_;
    /// For each register, the origin of the last value that was pushed there.
    std::vector<int> lastOrigin_;
    Node* block_ = nullptr;
    int pc_ = 0;
    int statementStart_ = 0;
    int trialStart_ = -1;
    int keptBelow_ = 0;
    Node* idleTests_ = nullptr;
};

}  // namespace lupatch::decompiler
