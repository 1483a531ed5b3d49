// Part of stage 1: what each register holds along the paths through one function.
//
// One pass in the order of the code is enough. A forward jump leaves a copy of the registers waiting at its target.
// When the pass arrives there, it joins the waiting copies, and each register in which they differ gets a Choice node.
//
// A backward jump would arrive too late for that. So loops are found beforehand, and the head of a loop gets a Choice
// for every register that the loop writes. The backward jump then only adds its values to those Choices.
#pragma once

#include <map>

#include "lua/analysis/flow.h"

namespace lupatch::analysis {

NodeId addNode(Flow& flow, Budget& budget, Node node);

class Paths {
public:
    struct State {
        /// kNone for a register that holds nothing of use.
        std::vector<NodeId> registers;
        GuardId guard = kNone;
        /// True for a jump straight out of a test. Where only such paths meet, the tests were joined by `or`.
        bool comesFromTest = false;
    };

    Paths(Flow& flow, Budget& budget, const lua::Function& code, int function);

    /// Joins the paths that lead to `pc`.
    void arrive(int pc);
    /// Sends a state along a jump.
    void branch(int pc, int target, State state);
    /// The code that follows is not reached from here.
    void stop() { reachable_ = false; }

    /// The state at the instruction that is being traced.
    State current;

private:
    struct Loop {
        int lastPc = 0;
        std::vector<std::pair<int, int>> mergeOfRegister;
    };

    void noteWrites(int pc, lua::Instruction instruction);
    void join(std::vector<State>& states);
    void enterLoop(int pc, Loop& loop);
    NodeId addChoice(Merge merge);

    Flow& flow_;
    Budget& budget_;
    int function_;
    bool reachable_ = true;
    /// By the instruction that they jump to.
    std::map<int, std::vector<State>> waiting_;
    /// By their first instruction.
    std::map<int, Loop> loops_;
    /// For each register, the instructions that write it, in order.
    std::map<int, std::vector<int>> writesOfRegister_;
};

}  // namespace lupatch::analysis
