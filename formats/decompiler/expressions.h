// Stage 2a: reads code without loops or branches of statements into expressions, assignments and calls.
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

    /// Reads the instruction at `pc`, or the value that starts with a test there, and returns the next place. None for
    /// a test that starts no value before `limit`.
    std::optional<int> step(int pc, int limit);

    /// The tests of a condition that starts with the one at `pc`: as many as follow with only an operand between.
    struct Test {
        Node* jumpsIf;
        int start;
        int pc;
        Registers after;
    };
    std::vector<Test> testsFrom(int pc, int limit);

    /// Goes back to an earlier state, after an exception that may have come from inside a value.
    void rewindTo(const Registers& earlier) {
        registers = earlier;
        result_ = {};
        nesting_ = 0;
    }

    /// Without the further results of a call.
    Node* listOf(std::vector<Node*> values);

    Registers registers;

private:
    using Use = Registers::Use;

    Node* make(Form form, std::string_view text = {}, std::vector<Node*> kids = {}) {
        return tree_.arena.make(form, text, std::move(kids));
    }
    Node* constant(int index, int pc, lua::Field field);
    Node* operand(int pc, lua::Field field, Use use);
    std::pair<Node*, Node*> operands(int pc, Use useOfB);
    Node* jumpCondition(int pc);
    Node* truthCondition(int pc, bool mustGiveBoolean);

    Node* global(int pc);
    int unexplained(int pc) const;
    int instruction(int pc, int limit);
    void pushResults(int pc, Node* value, int count);
    void call(int pc);
    int method(int pc, Node* key);
    int closure(int pc, int limit);
    bool addField(int pc);
    void addItems(int pc);

    /// A null value is still in the instruction's register.
    int write(int pc, int limit, Node* value);
    void writeTo(int reg, int origin, Node* value);
    bool deliversResult(int reg, int end, Node* value);
    Node* targetOf(int pc, bool isOneOfSeveral);
    int assign(int pc, int limit, Node* value);
    int storesThatFollow(int pc, int limit) const;

    bool tryValue(int pc, int& next, int limit);
    Node* valueOnTrial(const ValueRegion& region, int pc);
    Node* idleTestsIn(const ValueRegion& region, int pc);
    Node* valueIn(const ValueRegion& region, int pc);

    FunctionTree& tree_;
    const lua::Function& code_;
    const Jumps& jumps_;
    const std::vector<int>& registersNeeded_;
    Approach approach_;
    std::map<std::pair<int, lua::Field>, int> literalAt_;
    /// Keeps nested trials from repeating. Outside a trial such a test may still start a value.
    std::set<int> startsNoInnerValue_;
    /// While the last operand of a value for a local is read: that local, where it ends, and what was written there.
    struct Result {
        int reg = -1;
        int end = -1;
        Node* value = nullptr;
    } result_;
    int nesting_ = 0;
};

}  // namespace lupatch::decompiler
