// Reads instructions into expressions, assignments and calls.
//
// The instructions are run on syntax trees in place of values: GETGLOBAL puts a name into a register, ADD takes two
// trees and puts back their sum, and so on. A store, or a call without results, finishes a statement. registers.h
// decides for each operand whether it is a temporary or a local. The class is spread over three files: expressions.cpp
// reads single instructions, assignments.cpp reads stores, and values.cpp reads tests.
//
// A member that reads code returns the instruction to go on with, unless it says otherwise. It never reads past
// `limit`.
#pragma once

#include "decompiler/conditions.h"
#include "decompiler/jumps.h"
#include "decompiler/registers.h"
#include "lua/constant_use.h"

namespace lupatch::decompiler {

class Expressions {
public:
    Expressions(FunctionTree& tree, const Jumps& jumps, const std::vector<int>& registersNeeded, Approach approach,
                Facts& facts);

    /// Reads the instruction at `pc`, or the value that starts with a test there. Returns nothing for a test that
    /// starts no value, which then belongs to a statement.
    std::optional<int> readNext(int pc, int limit);

    struct Test {
        Node* jumpsIf;
        /// The first instruction of the test's operands.
        int start;
        int pc;
        /// The registers to go on with if the condition ends with this test.
        Registers after;
    };
    /// Reads the test at `pc`, and all that follow it with nothing but their operands in between.
    std::vector<Test> testsFrom(int pc, int limit);

    /// Goes back to an earlier state, after an exception that may have come from inside a value.
    void rewindTo(const Registers& earlier) {
        registers = earlier;
        result_ = {};
        nesting_ = 0;
    }

    /// Makes a List. The further results of a call are left out, since the text does not show them.
    Node* listOf(std::vector<Node*> values);

    Registers registers;

private:
    using Use = Registers::Use;

    Node* make(Form form, std::string_view text = {}, std::vector<Node*> kids = {}) {
        return tree_.arena.make(form, text, std::move(kids));
    }
    Node* constantNode(int index, int pc, lua::Field field);
    Node* readOperand(int pc, lua::Field field, Use use);
    std::pair<Node*, Node*> readOperands(int pc, Use useOfB);
    /// Returns the condition under which the jump after the test at `pc` is taken.
    Node* jumpCondition(int pc);
    /// Does the same for TEST and TESTSET. With `mustGiveBoolean`, the result compiles to a jump that carries no value.
    Node* truthCondition(int pc, bool mustGiveBoolean);

    Node* globalNode(int pc);
    /// Never returns. It ends the trial if there is one, and otherwise fails.
    int rejectInstruction(int pc) const;
    int readInstruction(int pc, int limit);
    /// Pushes the `count` results of a call or of `...`. A count below zero means all that there are.
    void pushResults(int pc, Node* value, int count);
    void readCall(int pc);
    int readMethod(int pc, Node* key);
    int readClosure(int pc, int limit);
    /// Adds a SETTABLE to the constructor of a pending table. Returns false where it is an assignment instead.
    bool addField(int pc);
    /// Adds the items that a SETLIST stores to the constructor of a pending table.
    void addItems(int pc);

    /// Puts the instruction's result into its register A, as a temporary or by assigning to a local. For a MOVE to a
    /// lower register, `value` is null and is still to be read.
    int writeResult(int pc, int limit, Node* value);
    void writeTo(int reg, int origin, Node* value);
    /// Keeps the value in `result_` and returns true, if it is the last operand that `result_` waits for.
    bool deliversResult(int reg, int end, Node* value);
    Node* targetOf(int pc, bool isOneOfSeveral);
    int readAssignment(int pc, int limit, Node* value);
    /// Counts the stores after the one at `pc` that belong to the same assignment.
    int storesThatFollow(int pc, int limit) const;

    /// Reads the test at `pc` as the start of a value if it can be one, and then sets `next`.
    bool tryValue(int pc, int& next, int limit);
    /// Returns null, and leaves the registers as they were, where the region holds a statement.
    Node* readOnTrial(const ValueRegion& region, int pc);
    Node* readIdleTests(const ValueRegion& region, int pc);
    Term termOfValue(const ValueRegion& region, int start, int pc);
    Node* readValue(const ValueRegion& region, int pc);

    FunctionTree& tree_;
    const lua::Function& code_;
    const Jumps& jumps_;
    const std::vector<int>& registersNeeded_;
    Approach approach_;
    /// For each operand that is a number, its place among the function's literals.
    std::map<std::pair<int, lua::Field>, int> literalAt_;
    /// The tests that have failed as the start of a value. Nested trials skip them, or their time would multiply.
    /// Outside a trial such a test may still start a value.
    std::set<int> startsNoInnerValue_;
    /// In `x = a or b`, the last operand is written straight to the local, which is no assignment of its own. This
    /// holds the local, where that operand ends, and the operand once it is read.
    struct Result {
        int reg = -1;
        int end = -1;
        Node* value = nullptr;
    } result_;
    /// How many values are on trial, one inside the other.
    int nesting_ = 0;
};

}  // namespace lupatch::decompiler
