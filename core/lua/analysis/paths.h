// What each register holds along the paths through one function. One pass in code order is enough: a join gets a
// Choice for each register that differs, and the head of a loop gets one for each register that the loop writes.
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
        bool comesFromTest = false;
    };

    Paths(Flow& flow, Budget& budget, const lua::Function& code, int function);

    /// Joins the paths that lead to `pc`.
    void arrive(int pc);
    /// Sends a state along a jump.
    void branch(int pc, int target, State state);
    /// The code that follows is not reached from here.
    void stop() { reachable_ = false; }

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
    std::map<int, std::vector<State>> waiting_;
    std::map<int, Loop> loops_;
    std::map<int, std::vector<int>> writesOfRegister_;
};

}  // namespace lupatch::analysis
