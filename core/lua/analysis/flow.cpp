#include "lua/analysis/flow.h"

#include <algorithm>

#include "lua/analysis/paths.h"
#include "lua/constant_use.h"

namespace lupatch::analysis {
namespace {

using lua::Instruction;
using lua::Op;

/// An open `...` or call at the end of an argument list stands for this many values; no scoring call takes more.
constexpr int kOpenValues = 8;

/// Later stages compare and copy a node's text at each use, so a huge string is cut to this length. Names use far less.
constexpr size_t kLongestNodeText = 1024;

int countFunctions(const lua::Function& function) {
    int count = 0;
    lua::forEachFunction(function, [&](const lua::Function& /*nested*/) { ++count; });
    return count;
}

/// Traces one function.
class Tracer {
public:
    Tracer(Flow& flow, Budget& budget, const lua::Function& code, int id, std::vector<int> upvalueCells)
        : flow_(flow),
          budget_(budget),
          code_(code),
          id_(id),
          upvalueCells_(std::move(upvalueCells)),
          paths_(flow, budget, code, id),
          childCells_(code.children.size()) {
        int next = id + 1;
        for (const lua::Function& child : code.children) {
            flow_.functions[next].parent = id;
            flow_.functions[next].ordinal = static_cast<int>(childIds_.size()) + 1;
            childIds_.push_back(next);
            next += countFunctions(child);
        }
    }

    /// Traces the function and then those inside it. `order` numbers calls as they stand in the text.
    void run(int& order) {
        registers().assign(code_.stackSize, keyword("nil"));
        for (int i = 0; i < code_.parameterCount; ++i) write(i, parameter(i));
        const size_t firstCall = flow_.calls.size();
        for (pc_ = 0; pc_ < code_.size(); pc_ = code_.next(pc_)) {
            nameNewLocals(true);
            paths_.arrive(pc_);
            nameNewLocals(false);
            traceInstruction(code_.code[pc_]);
        }
        const size_t endCall = flow_.calls.size();
        size_t call = firstCall;
        for (size_t child = 0; child < code_.children.size(); ++child) {
            for (; call < std::min(endCall, callsBeforeChild_[child]); ++call) flow_.calls[call].order = order++;
            Tracer(flow_, budget_, code_.children[child], childIds_[child], childCells_[child]).run(order);
        }
        for (; call < endCall; ++call) flow_.calls[call].order = order++;
    }

private:
    std::vector<NodeId>& registers() { return paths_.current.registers; }
    bool isRegister(int reg) { return reg < static_cast<int>(registers().size()); }

    Site site() const {
        return {id_, pc_ < static_cast<int>(code_.lines.size()) ? code_.lines[pc_] : 0, paths_.current.guard};
    }

    NodeId add(Node node) {
        node.function = id_;
        node.pc = pc_;
        node.guard = paths_.current.guard;
        node.text = node.text.substr(0, kLongestNodeText);
        return addNode(flow_, budget_, node);
    }

    NodeId keyword(std::string_view text) { return add({.type = Node::Type::Keyword, .text = text}); }
    NodeId parameter(int slot) { return add({.type = Node::Type::Parameter, .index = id_, .slot = slot}); }

    /// Records what uses the node, unless something used it earlier.
    NodeId consume(NodeId node, Consumer::Type type, int subject = kNone, int slot = 0) {
        // A captured local is read through a wrapper, but it is the value inside that gets used.
        for (NodeId at = node; at != kNone; at = flow_[at].type == Node::Type::Captured ? flow_[at].left : kNone) {
            if (flow_[at].consumer.type != Consumer::Type::None) break;
            flow_.nodes[at].consumer = {type, subject, slot};
        }
        return node;
    }

    NodeId combine(Node::Type type, Op op, NodeId left, NodeId right) {
        const NodeId node = add({.type = type, .op = op, .left = left, .right = right});
        if (type != Node::Type::Index) consume(left, Consumer::Type::Operand, node, 0);
        consume(right, Consumer::Type::Operand, node, 1);
        return node;
    }

    NodeId constant(int index) {
        const lua::Constant& k = code_.constants[index];
        if (k.isString()) return add({.type = Node::Type::String, .text = k.string});
        if (!k.isNumber()) return keyword(k.type == lua::Constant::Type::Nil ? "nil" : k.boolean ? "true" : "false");
        const NodeId node = add({.type = Node::Type::Literal, .index = static_cast<int>(flow_.literals.size())});
        flow_.literals.push_back({node, k.number, site()});
        return node;
    }

    NodeId read(int reg) {
        if (!isRegister(reg) || registers()[reg] == kNone) return add({});
        const auto cell = cellOfRegister_.find(reg);
        if (cell == cellOfRegister_.end()) return registers()[reg];
        const NodeId value = registers()[reg];
        return add(
            {.type = Node::Type::Captured, .index = cell->second, .left = value, .variable = flow_[value].variable});
    }

    /// An instruction's operand, which is either a constant or a register.
    NodeId operand(Instruction instruction, lua::Field field) {
        const int value = field == lua::Field::B ? instruction.b() : instruction.c();
        if (value < lua::kFirstConstant) return read(value);
        const NodeId node = constant(value - lua::kFirstConstant);
        flow_.nodes[node].field = field;
        return node;
    }

    void write(int reg, NodeId node) {
        if (!isRegister(reg)) return;
        registers()[reg] = node;
        if (reg < static_cast<int>(activeLocals_.size())) nameAfterLocal(node, *activeLocals_[reg]);
        if (const auto cell = cellOfRegister_.find(reg); cell != cellOfRegister_.end()) {
            flow_.cells[cell->second].ownWrites.push_back(node);
        }
    }

    void nameAfterLocal(NodeId node, const lua::LocalVariable& local) {
        const std::string_view text = local.name.text();
        if (node != kNone && flow_[node].variable.empty() && !text.starts_with('(')) flow_.nodes[node].variable = text;
    }

    /// A local that ends where it starts is the last of its block, and is named before the paths join.
    void nameNewLocals(bool onlyEnding) {
        const auto pc = static_cast<uint32_t>(pc_);
        for (; nextLocal_ < code_.locals.size() && code_.locals[nextLocal_].startPc <= pc; ++nextLocal_) {
            const lua::LocalVariable& local = code_.locals[nextLocal_];
            if (onlyEnding && local.endPc > pc) break;
            const auto reg = static_cast<int>(activeLocals_.size());
            if (isRegister(reg)) nameAfterLocal(registers()[reg], local);
            activeLocals_.push_back(&local);
        }
        while (!activeLocals_.empty() && activeLocals_.back()->endPc <= pc) activeLocals_.pop_back();
    }

    void addStore(NodeId object, NodeId key, NodeId value, int position) {
        const auto index = static_cast<int>(flow_.stores.size());
        flow_.stores.push_back({object, key, consume(value, Consumer::Type::StoredValue, index), position, id_});
        consume(key, Consumer::Type::StoredKey, index);
    }

    void setGlobal(NodeId key, NodeId value) {
        addStore(kNone, key, value, 0);
        latestGlobal_[flow_[key].text] = {value, paths_.current.guard};
    }

    /// Links the read to this function's latest store to the global, if every path here passes that store.
    NodeId getGlobal(std::string_view text) {
        const auto latest = latestGlobal_.find(text.substr(0, kLongestNodeText));
        Node global{.type = Node::Type::Global, .text = text};
        if (latest != latestGlobal_.end()) {
            const auto [value, guard] = latest->second;
            if (flow_.guards.commonAncestor(guard, paths_.current.guard) == guard) global.left = value;
        }
        return add(global);
    }

    bool isGlobalsTable(NodeId object, NodeId key) const {
        return flow_[object].type == Node::Type::Global && flow_[object].text == "_G" &&
               flow_[key].type == Node::Type::String;
    }

    NodeId readField(NodeId object, NodeId key) {
        return isGlobalsTable(object, key) ? getGlobal(flow_[key].text)
                                           : combine(Node::Type::Index, Op::GetTable, object, key);
    }

    /// The registers from `first`: `count` of them, or up to the open value where the count is negative.
    std::vector<NodeId> readList(int first, int count) {
        std::vector<NodeId> values;
        for (int reg = first; reg < (count < 0 ? openValueRegister_ + 1 : first + count); ++reg)
            values.push_back(read(reg));
        return values;
    }

    /// A call or `...` at the end of a list stands for all its values, so the next few of them are added.
    void appendOpenValues(std::vector<NodeId>& values) {
        if (values.empty()) return;
        Node next = flow_[values.back()];
        for (int i = 1; i < kOpenValues && (next.type == Node::Type::Result || next.type == Node::Type::Parameter);
             ++i) {
            ++next.slot;
            values.push_back(add(next));
        }
    }

    void traceCall(Instruction instruction) {
        const int base = instruction.a();
        const auto id = static_cast<int>(flow_.calls.size());
        Call made{.callee = read(base), .arguments = readList(base + 1, instruction.b() - 1), .site = site()};
        const Node& callee = flow_[made.callee];
        // A function in a local is copied to a higher register to be called, while one that has no name is made there.
        if (callee.type == Node::Type::Closure && id_ == 0 && made.site.guard == kNone &&
            code_.code[callee.pc].a() == base)
            flow_.functions[callee.index].isCalledAtLoad = true;
        // pcall(f, ...) calls f, and puts a flag before its results.
        const int flags =
            callee.type == Node::Type::Global && callee.text == "pcall" && !made.arguments.empty() ? 1 : 0;
        if (flags != 0) made.callee = made.arguments[0];
        made.arguments.erase(made.arguments.begin(), made.arguments.begin() + flags);
        made.isMethod = flow_[made.callee].op == Op::Self;
        made.writtenArguments = made.arguments.size();
        for (size_t i = made.isMethod ? 1 : 0; i < made.arguments.size(); ++i) {
            consume(made.arguments[i], Consumer::Type::Argument, id, static_cast<int>(i));
        }
        if (instruction.b() == 0) appendOpenValues(made.arguments);
        made.result = add({.type = flags != 0 ? Node::Type::Unknown : Node::Type::Result, .index = id});
        if (isRegister(base)) std::fill(registers().begin() + base, registers().end(), kNone);
        if (instruction.c() != 1) write(base, made.result);
        for (int i = 1; i < instruction.c() - 1; ++i)
            write(base + i, add({.type = Node::Type::Result, .index = id, .slot = i - flags}));
        openValueRegister_ = base;
        flow_.calls.push_back(std::move(made));
    }

    /// The words after a CLOSURE instruction say which locals and upvalues the new function captures.
    void traceClosure(Instruction instruction) {
        const int child = instruction.bx();
        const NodeId node = add({.type = Node::Type::Closure, .index = childIds_[child]});
        flow_.functions[childIds_[child]].closure = node;
        callsBeforeChild_[child] = flow_.calls.size();
        write(instruction.a(), node);
        childCells_[child].clear();
        for (int at = pc_ + 1; at < code_.next(pc_); ++at) {
            const Instruction capture = code_.code[at];
            childCells_[child].push_back(capture.op() == Op::Move ? cellFor(capture.b()) : upvalueCell(capture.b()));
        }
    }

    int cellFor(int reg) {
        if (!cellOfRegister_.contains(reg)) {
            flow_.cells.push_back({.ownWrites = {read(reg)}});
            cellOfRegister_[reg] = static_cast<int>(flow_.cells.size()) - 1;
        }
        return cellOfRegister_[reg];
    }

    int upvalueCell(int upvalue) {
        while (static_cast<int>(upvalueCells_.size()) <= upvalue) {
            upvalueCells_.push_back(static_cast<int>(flow_.cells.size()));
            flow_.cells.push_back({.ownWrites = {add({})}});
        }
        return upvalueCells_[upvalue];
    }

    std::string_view upvalueName(int upvalue) const {
        return upvalue < static_cast<int>(code_.upvalueNames.size()) ? code_.upvalueNames[upvalue].text() : "";
    }

    /// A test is always followed by a jump. The two are traced together, and each way out gets a guard.
    void traceTest(Instruction instruction) {
        Guard guard{.parent = paths_.current.guard};
        if (instruction.op() == Op::Test || instruction.op() == Op::TestSet) {
            guard.left = read(instruction.op() == Op::Test ? instruction.a() : instruction.b());
            guard.holds = instruction.c() != 0;
        } else {
            guard.op = instruction.op();
            guard.left = operand(instruction, lua::Field::B);
            guard.right = operand(instruction, lua::Field::C);
            guard.holds = instruction.a() != 0;
            consume(guard.left, Consumer::Type::Comparison, guard.right, static_cast<int>(guard.op));
            consume(guard.right, Consumer::Type::Comparison, guard.left, static_cast<int>(guard.op));
        }
        Paths::State taken{registers(), flow_.guards.add(guard), true};
        const Paths::State notTaken = paths_.current;
        if (instruction.op() == Op::TestSet) {
            write(instruction.a(), guard.holds ? guard.left : keyword("false"));
            taken.registers = registers();
        }
        ++pc_;
        paths_.branch(pc_, code_.code[pc_].target(pc_), std::move(taken));
        guard.holds = !guard.holds;
        paths_.current = {notTaken.registers, flow_.guards.add(guard), true};
    }

    /// A `for` loop jumps to its test at the bottom. Here it runs straight into its body, with its variables set.
    void traceJump(Instruction instruction) {
        const int target = instruction.target(pc_);
        const Instruction there = code_.code[target];
        paths_.branch(pc_, target, paths_.current);
        if (instruction.op() == Op::ForPrep) {
            for (int i = 0; i < 3; ++i) consume(read(instruction.a() + i), Consumer::Type::LoopBound, kNone, i);
            write(instruction.a() + 3, add({}));
        } else if (there.op() == Op::TForLoop && code_.code[target + 1].target(target + 1) == pc_ + 1) {
            enterIteration(there);
        } else if (instruction.op() == Op::Jmp) {
            paths_.stop();
        }
    }

    /// In `for k, v in pairs(t)` or `ipairs(t)`, v is known to be `t[k]`. Other loops' variables are unknown.
    void enterIteration(Instruction loop) {
        const Node iterator = flow_[read(loop.a())];
        for (int i = 0; i < loop.c(); ++i) write(loop.a() + 3 + i, add({}));
        if (iterator.type != Node::Type::Result || loop.c() < 2) return;
        const Call& maker = flow_.calls[iterator.index];
        if (maker.arguments.empty() || (flow_[maker.callee].text != "pairs" && flow_[maker.callee].text != "ipairs"))
            return;
        write(loop.a() + 4, readField(maker.arguments[0], read(loop.a() + 3)));
    }

    /// SETLIST stores a batch of a constructor's items. A large batch number is in the word after the instruction.
    void traceSetList(Instruction instruction) {
        const uint32_t batch = instruction.c() != 0 ? instruction.c() : code_.code[pc_ + 1].word & 0xFFFFFF;
        int position = (static_cast<int>(batch) - 1) * lua::kListBatch;
        const NodeId table = read(instruction.a());
        for (const NodeId item : readList(instruction.a() + 1, instruction.b() != 0 ? instruction.b() : -1)) {
            addStore(table, kNone, item, ++position);
        }
    }

    void traceReturn(Instruction instruction) {
        std::vector<NodeId> values = readList(instruction.a(), instruction.b() - 1);
        for (size_t i = 0; i < values.size(); ++i)
            consume(values[i], Consumer::Type::Return, kNone, static_cast<int>(i));
        if (instruction.b() == 0) appendOpenValues(values);
        flow_.functions[id_].returns.push_back(std::move(values));
        paths_.stop();
    }

    void traceInstruction(Instruction instruction) {
        const int a = instruction.a();
        const int b = instruction.b();
        const int c = instruction.c();
        switch (const Op op = instruction.op()) {
            case Op::Move: return write(a, read(b));
            case Op::LoadK: return write(a, constant(instruction.bx()));
            case Op::LoadBool:
                write(a, keyword(b != 0 ? "true" : "false"));
                if (c == 0) return;
                paths_.branch(pc_, pc_ + 2, paths_.current);
                return paths_.stop();
            case Op::LoadNil:
                for (int reg = a; reg <= b; ++reg) write(reg, keyword("nil"));
                return;
            case Op::GetUpval:
                return write(a,
                             add({.type = Node::Type::Captured, .index = upvalueCell(b), .variable = upvalueName(b)}));
            case Op::SetUpval: {
                const int cell = upvalueCell(b);
                const NodeId value = read(a);
                if (flow_[value].variable.empty()) flow_.nodes[value].variable = upvalueName(b);
                return flow_.cells[cell].innerWrites.push_back(value);
            }
            case Op::GetGlobal: return write(a, getGlobal(code_.constants[instruction.bx()].string));
            case Op::SetGlobal: {
                const NodeId value = read(a);
                return setGlobal(constant(instruction.bx()), value);
            }
            case Op::GetTable: {
                const NodeId object = read(b);
                return write(a, readField(object, operand(instruction, lua::Field::C)));
            }
            case Op::SetTable: {
                const NodeId object = read(a);
                const NodeId key = operand(instruction, lua::Field::B);
                const NodeId value = operand(instruction, lua::Field::C);
                return isGlobalsTable(object, key) ? setGlobal(key, value)
                                                   : addStore(object, key, value, ++keyedStoreCounts_[object]);
            }
            case Op::NewTable: return write(a, add({.type = Node::Type::Table}));
            case Op::Self: {
                const NodeId object = read(b);
                write(a, combine(Node::Type::Index, op, object, operand(instruction, lua::Field::C)));
                return write(a + 1, object);
            }
            case Op::Unm:
            case Op::Not:
            case Op::Len: return write(a, combine(Node::Type::Operation, op, read(b), kNone));
            case Op::Concat: {
                NodeId text = read(b);
                for (int reg = b + 1; reg <= c; ++reg) text = combine(Node::Type::Operation, op, text, read(reg));
                return write(a, text);
            }
            case Op::Jmp:
            case Op::ForPrep:
            case Op::ForLoop: return traceJump(instruction);
            case Op::TForLoop: ++pc_; return paths_.branch(pc_, code_.code[pc_].target(pc_), paths_.current);
            case Op::Eq:
            case Op::Lt:
            case Op::Le:
            case Op::Test:
            case Op::TestSet: return traceTest(instruction);
            case Op::Call:
            case Op::TailCall: return traceCall(instruction);
            case Op::Return: return traceReturn(instruction);
            case Op::SetList: return traceSetList(instruction);
            case Op::Close: cellOfRegister_.erase(cellOfRegister_.lower_bound(a), cellOfRegister_.end()); return;
            case Op::Closure: return traceClosure(instruction);
            case Op::Vararg:
                for (int i = 0; i < std::max(b - 1, 1); ++i) write(a + i, parameter(code_.parameterCount + i));
                openValueRegister_ = a;
                return;
            default: {
                const NodeId left = operand(instruction, lua::Field::B);
                return write(a, combine(Node::Type::Operation, op, left, operand(instruction, lua::Field::C)));
            }
        }
    }

    Flow& flow_;
    Budget& budget_;
    const lua::Function& code_;
    int id_;
    std::vector<int> upvalueCells_;
    Paths paths_;
    std::vector<std::vector<int>> childCells_;
    std::vector<int> childIds_;
    std::map<size_t, size_t> callsBeforeChild_;
    int pc_ = 0;
    /// Where the latest call or `...` put its first value. A list with no count ends there.
    int openValueRegister_ = 0;
    std::map<int, int> cellOfRegister_;
    std::map<NodeId, int> keyedStoreCounts_;
    std::map<std::string_view, std::pair<NodeId, GuardId>> latestGlobal_;
    std::vector<const lua::LocalVariable*> activeLocals_;
    size_t nextLocal_ = 0;
};

/// Each literal stands alone, as if held by a variable called `number`.
Flow literalsOnly(const lua::Chunk& chunk) {
    Flow flow;
    flow.functions.resize(1);
    for (const Number value : lua::literalsOf(chunk)) {
        const auto index = static_cast<int>(flow.literals.size());
        flow.nodes.push_back({.type = Node::Type::Literal, .index = index, .variable = "number"});
        flow.literals.push_back({.node = index, .value = value});
    }
    return flow;
}

}  // namespace

const FieldStore* Flow::ownerOf(int function) const {
    const NodeId closure = functions[function].closure;
    if (closure == kNone || nodes[closure].consumer.type != Consumer::Type::StoredValue) return nullptr;
    const FieldStore& store = stores[nodes[closure].consumer.subject];
    return store.object == kNone ? nullptr : &store;
}

bool Flow::isSelf(NodeId id) const {
    const Node& node = nodes[id];
    return node.type == Node::Type::Parameter && node.slot == 0 && ownerOf(node.index) != nullptr &&
           (node.variable.empty() || node.variable == "self");
}

Flow traceFlow(const lua::Chunk& chunk, uint64_t steps) {
    try {
        Budget budget(steps);
        Flow flow;
        flow.functions.resize(countFunctions(chunk.main));
        int order = 0;
        Tracer(flow, budget, chunk.main, 0, {}).run(order);
        return flow;
    } catch (const OutOfSteps&) {
        return literalsOnly(chunk);
    }
}

}  // namespace lupatch::analysis
