// A script as a graph of where each value comes from and where it goes. Both games' scripts are reduced to this.
#pragma once

#include <string_view>
#include <vector>

#include "lua/analysis/budget.h"
#include "lua/analysis/guards.h"
#include "lua/chunk.h"

namespace lupatch::analysis {

/// What first took a value.
struct Consumer {
    enum class Type : uint8_t { None, Argument, StoredValue, StoredKey, Operand, Comparison, Return, LoopBound };

    Type type = Type::None;
    /// The call, the store, the node that it is an operand of, or the node that it is compared with.
    int subject = kNone;
    int slot = 0;
};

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
    /// The local that holds it, where the script has debug data.
    std::string_view variable;
    Consumer consumer;
    NodeId mergedInto = kNone;
};

/// A place in the code.
struct Site {
    int function = 0;
    uint32_t line = 0;
    GuardId guard = kNone;
};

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
    std::vector<NodeId> ownWrites;
    std::vector<NodeId> innerWrites;
};

struct FunctionFlow {
    NodeId closure = kNone;
    int parent = kNone;
    /// Counts from 1 among its parent's functions.
    int ordinal = 0;
    std::vector<std::vector<NodeId>> returns;
};

/// Holds views into the chunk that it was traced from.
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
    bool isSelf(NodeId id) const;
};

/// If tracing takes more than this many steps, the result holds only the literals, with nothing about their use.
Flow traceFlow(const lua::Chunk& chunk, uint64_t steps);

}  // namespace lupatch::analysis
