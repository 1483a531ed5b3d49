#include "lua/analysis/paths.h"

#include <algorithm>

namespace lupatch::analysis {

using lua::Op;

NodeId addNode(Flow& flow, Budget& budget, Node node) {
    // A node counts as several steps, since it costs memory as well as time.
    budget.spend(4);
    flow.nodes.push_back(node);
    return static_cast<NodeId>(flow.nodes.size()) - 1;
}

Paths::Paths(Flow& flow, Budget& budget, const lua::Function& code, int function)
    : flow_(flow), budget_(budget), function_(function) {
    for (int pc = 0; pc < code.size(); pc = code.next(pc)) {
        const lua::Instruction instruction = code.code[pc];
        if (instruction.jumps() && instruction.target(pc) <= pc) loops_[instruction.target(pc)].lastPc = pc;
        noteWrites(pc, instruction);
    }
}

void Paths::noteWrites(int pc, lua::Instruction instruction) {
    // A `for` loop's own variables are set once, where the loop is entered.
    if (!instruction.info().writesA || instruction.jumps()) return;
    const int last = instruction.op() == Op::LoadNil ? instruction.b() : instruction.a();
    for (int reg = instruction.a(); reg <= last; ++reg) {
        budget_.spend();
        writesOfRegister_[reg].push_back(pc);
    }
}

void Paths::arrive(int pc) {
    if (auto incoming = waiting_.extract(pc)) {
        if (reachable_) incoming.mapped().push_back(std::move(current));
        join(incoming.mapped());
        reachable_ = true;
    }
    current.comesFromTest = false;
    if (const auto loop = loops_.find(pc); loop != loops_.end()) enterLoop(pc, loop->second);
}

void Paths::branch(int pc, int target, State state) {
    if (!reachable_) return;
    budget_.spend(state.registers.size() / 4);
    if (target > pc) {
        waiting_[target].push_back(std::move(state));
        return;
    }
    for (const auto& [reg, merge] : loops_[target].mergeOfRegister) {
        if (state.registers[reg] != kNone) flow_.merges[merge].inputs.push_back(state.registers[reg]);
    }
}

NodeId Paths::addChoice(Merge merge) {
    const auto index = static_cast<int>(flow_.merges.size());
    const NodeId choice = addNode(flow_, budget_, {.type = Node::Type::Choice, .index = index, .function = function_});
    for (const NodeId input : merge.inputs) {
        if (flow_[input].mergedInto == kNone) flow_.nodes[input].mergedInto = choice;
    }
    flow_.merges.push_back(std::move(merge));
    return choice;
}

void Paths::join(std::vector<State>& states) {
    State joined = states[0];
    Merge merge{.place = static_cast<int>(flow_.merges.size())};
    for (const State& state : states) {
        merge.guards.push_back(state.guard);
        joined.guard = flow_.guards.commonAncestor(joined.guard, state.guard);
    }
    if (states.size() > 1 && std::ranges::all_of(states, &State::comesFromTest)) {
        joined.guard = flow_.guards.add({.parent = joined.guard, .anyOf = merge.guards});
    }
    for (size_t reg = 0; reg < joined.registers.size(); ++reg) {
        merge.inputs.clear();
        for (const State& state : states) merge.inputs.push_back(state.registers[reg]);
        if (std::ranges::count(merge.inputs, kNone) != 0) {
            joined.registers[reg] = kNone;
        } else if (std::ranges::adjacent_find(merge.inputs, std::not_equal_to()) != merge.inputs.end()) {
            budget_.spend(states.size());
            joined.registers[reg] = addChoice(merge);
        }
    }
    current = std::move(joined);
}

void Paths::enterLoop(int pc, Loop& loop) {
    budget_.spend(writesOfRegister_.size());
    for (const auto& [reg, writes] : writesOfRegister_) {
        const auto write = std::ranges::lower_bound(writes, pc);
        if (write == writes.end() || *write > loop.lastPc) continue;
        if (reg >= static_cast<int>(current.registers.size()) || current.registers[reg] == kNone) continue;
        loop.mergeOfRegister.emplace_back(reg, static_cast<int>(flow_.merges.size()));
        current.registers[reg] = addChoice({.isLoop = true, .inputs = {current.registers[reg]}});
    }
}

}  // namespace lupatch::analysis
