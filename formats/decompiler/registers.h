// Stripped code does not say which registers are locals. So each value is taken for a temporary until the code shows
// otherwise: it is read twice, read out of order, or still there when a statement ends. Where that shows only after the
// value was used up, the fact is noted and the function is read again.
#pragma once

#include "decompiler/facts.h"
#include "decompiler/tree.h"

namespace lupatch::decompiler {

/// Thrown where code that was tried as an expression turns out to hold a statement.
struct NotAnExpression {};

class Registers {
public:
    /// The compiler leaves a value where it is if the instruction can reach it there. So what it did put in a temporary
    /// shows whether that was one.
    enum class Use : uint8_t {
        Anything,
        Operand,
        OperandOrConstant,
        Tested,
        TestedLast,
        Negated,
        StoredInto,
        MovedDown
    };

    Registers(FunctionTree& tree, Facts& facts);

    int active() const { return static_cast<int>(locals_.size()); }
    int top() const { return active() + static_cast<int>(pending_.size()); }
    /// Null for a local or a free register.
    Node* pendingAt(int reg) const { return reg >= active() && reg < top() ? pending_[reg - active()].value : nullptr; }
    int originOf(int reg) const { return pending_[reg - active()].origin; }
    bool isKnownLocal(int reg) const { return facts_->locals.contains({originOf(reg), reg}); }
    bool isTrial() const { return trialStart_ >= 0; }
    bool trialStartsAt(int pc) const { return trialStart_ == pc; }
    bool predatesTrial(int reg) const { return originOf(reg) < 2 * trialStart_; }

    /// Before each instruction. Takes the names of locals from debug data where there is some.
    void arrive(int pc, bool endsBlock = false);
    /// `origin` is twice the place in the code, plus one for the result of a value region.
    void push(Node* value, int origin);
    Node* read(int reg, Use use);
    /// Makes the register a local if it is none yet.
    Node* local(int reg);
    /// For the registers from `first` that only temporaries can fill; `count` below zero takes all.
    std::vector<Node*> take(int first, int count);
    /// Before a write to `reg`: true where that is a new temporary, false where it assigns to a local.
    bool prepareWrite(int reg);
    /// Fails where the register is a local, for an instruction that works only on temporaries.
    void requireFree(int reg) const;
    /// Does what local() does, for a closure that keeps the local as an upvalue.
    Node* capture(int reg);

    /// Keeps the condition of idle tests for the value that is worked out next.
    void holdIdleTests(Node* jumpsIf) { idleTests_ = jumpsIf; }
    /// Hands any idle tests that are held to `value`, and returns it.
    Node* withIdleTests(Node* value);

    void declareThrough(int reg);
    void declareAll() { declareThrough(top() - 1); }
    /// Returns whether it left out the newest, which `butATable` allows where that is a table.
    bool declareKnownLocals(bool butATable);
    void emit(Node* statement);
    /// Loop variables. Returns them as a List.
    Node* addLocals(int hidden, int named);
    void endScope(int reg);
    /// Ends the scope of the locals from `reg` up, or of as many of them as can end without a CLOSE instruction.
    void endUncapturedScope(int reg);

    /// Statements go to `block` until leave() gets what this returns.
    struct Outer {
        Node* block;
        int active;
        std::vector<int> lastOrigin;
    };
    Outer enter(Node* block);
    void leave(Outer outer);

    /// A copy in which only expressions may be read. To accept what it read, resume from it.
    Registers trial(int start) const;
    void resumeFrom(const Registers& trial);
    /// In a trial: what lies below `reg` outlasts the value being read, so it can be read only as a local.
    void keepBelow(int reg) { keptBelow_ = reg; }

    int statementStart() const { return statementStart_; }

private:
    struct Pending {
        Node* value;
        int origin;
        std::string_view name;
    };

    struct Local {
        Variable* variable;
        /// The statement that declares it, in its block.
        size_t statement;
        /// True for a further result of a call, which cannot be parted from the local below.
        bool isFurtherResult = false;
        bool isCaptured = false;
    };

    bool showsALocal(const Node& value, Use use) const;
    [[noreturn]] void learnLocal(int reg);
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
