// Stage 1 of the analysis: a script as a graph of where each value comes from and where it goes.
//
// Each function's instructions are read once, in order, while a table says which node each register holds. An
// instruction that makes a value adds a node, which points at the nodes that it was made from. An instruction that only
// moves a value changes the table and adds nothing. Calls and stores into tables or globals are recorded in lists of
// their own, and each node remembers the first thing that used it, from which its name is later made.
//
// Where branches meet with different nodes in a register, the register gets a Choice among them (paths.h). Each call
// and literal also records the tests that lead to it (guards.h). A local that an inner function uses becomes a Cell,
// which collects all that is written to it. Inner functions are traced after the function around them.
//
// Nothing is looked up here: reading `t.x` gives an Index node, and what that may be is the resolver's question.
#pragma once

#include <string_view>
#include <vector>

#include "lua/analysis/budget.h"
#include "lua/analysis/guards.h"
#include "lua/constant_use.h"

namespace lupatch::analysis {

/// The first thing that used a value.
struct Consumer {
    enum class Type : uint8_t { None, Argument, StoredValue, StoredKey, Operand, Comparison, Return, LoopBound };

    Type type = Type::None;
    /// The call, the store, the node that it is an operand of, or the node that it is compared with.
    int subject = kNone;
    /// Which argument, operand, result or loop bound the value is. For a comparison, its opcode.
    int slot = 0;
};

/// One value. The comment on each type says what the fields below mean for it.
struct Node {
    enum class Type : uint8_t {
        Unknown,
        Literal,    ///< index: its position among the script's literals
        String,     ///< text
        Keyword,    ///< text: nil, true or false
        Global,     ///< text; left: what the same block last stored there
        Index,      ///< left[right]
        Result,     ///< index: the call; slot: which result
        Closure,    ///< index: the function
        Table,      ///< a constructor
        Parameter,  ///< index: the function; slot: which one, counting on into `...`
        Captured,   ///< index: the cell; left: its value here, where this is the function that declares it
        Operation,  ///< op on left and right
        Choice,     ///< index: the merge
    };

    Type type = Type::Unknown;
    lua::Op op = lua::Op::Move;
    int index = kNone;
    int slot = 0;
    NodeId left = kNone;
    NodeId right = kNone;
    std::string_view text;

    int function = 0;
    /// The instruction that makes it, the operand that a constant is in, and the tests that lead there.
    int pc = 0;
    lua::Field field = lua::Field::Bx;
    GuardId guard = kNone;
    /// The local that holds it, where the script has debug data.
    std::string_view variable;
    Consumer consumer;
    /// The first Choice that has this node as an input.
    NodeId mergedInto = kNone;
};

/// A place in the code.
struct Site {
    int function = 0;
    uint32_t line = 0;
    GuardId guard = kNone;
};

/// One use of a numeric constant by an instruction.
struct Literal {
    NodeId node = kNone;
    Number value;
    Site site;
    /// The name that a comment in the source gives this hash.
    std::string hashName;
};

struct Call {
    NodeId callee = kNone;
    NodeId result = kNone;
    /// A method's object comes first.
    std::vector<NodeId> arguments;
    /// Those after this many stand for an open `...` or call at the end of the list.
    size_t writtenArguments = 0;
    bool isMethod = false;
    Site site;
    /// Its place in the text, with a nested function counted where it is written.
    int order = 0;
};

/// `object[key] = value`. A global has no object, and an item of a list has a position in place of a key.
struct FieldStore {
    NodeId object = kNone;
    NodeId key = kNone;
    NodeId value = kNone;
    /// For a keyed store, how many such stores this object has had.
    int position = 0;
    int function = 0;
};

/// Where paths meet: one input for each incoming edge. Merges at one place share `place` and the order of edges.
struct Merge {
    int place = 0;
    bool isLoop = false;
    std::vector<NodeId> inputs;
    std::vector<GuardId> guards;
};

/// A local that an inner function uses.
struct Cell {
    /// What the function that declares the local writes to it, starting with its value when it is first captured.
    std::vector<NodeId> ownWrites;
    /// What inner functions write to it.
    std::vector<NodeId> innerWrites;
};

struct FunctionFlow {
    NodeId closure = kNone;
    int parent = kNone;
    /// Counts from 1 among its parent's functions.
    int ordinal = 0;
    /// The values of each `return` statement.
    std::vector<std::vector<NodeId>> returns;
    bool isCalledAtLoad = false;
};

/// Its parts refer to each other by position in these lists. It points into the chunk, which must outlive it.
struct Flow {
    std::vector<Node> nodes;
    std::vector<Literal> literals;
    std::vector<Call> calls;
    std::vector<FieldStore> stores;
    std::vector<Merge> merges;
    std::vector<Cell> cells;
    std::vector<FunctionFlow> functions;
    Guards guards;

    const Node& operator[](NodeId id) const { return nodes[id]; }

    /// The store that made this function a field of something; such a function's first parameter is taken for `self`.
    const FieldStore* ownerOf(int function) const;
    /// True for that first parameter, unless debug data gives it another name.
    bool isSelf(NodeId id) const;
    /// True for the top level, and for a function with no name that it calls on the spot, as a mod's plain Lua is.
    bool runsAtLoad(int function) const { return function == 0 || functions[function].isCalledAtLoad; }
};

/// If tracing takes more than this many steps, the result holds only the literals, with nothing about their use.
Flow traceFlow(const lua::Chunk& chunk, uint64_t steps);

}  // namespace lupatch::analysis
