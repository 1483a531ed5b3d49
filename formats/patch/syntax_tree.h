// The syntax tree of a Lua 5.1 script, in a form that does not depend on how the code is spelled.
//
// Three types of node are lists: a block, a table constructor, and the branches of an `if`. Their children are
// elements, which are what a patch adds and removes. The head of an element is all of it but the content of its lists.
#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <vector>

namespace lupatch::patch {

using NodeId = uint32_t;
constexpr NodeId kNoNode = UINT32_MAX;
constexpr size_t kNoToken = SIZE_MAX;

/// The numbers are part of every stored fingerprint, so they never change. docs/reference/patches.md lists each type's
/// children.
enum class NodeType : uint8_t {
    Block = 1,
    Table = 2,
    Branches = 3,
    Branch = 4,
    Else = 5,
    Field = 6,
    Item = 7,
    Local = 8,
    Assign = 9,
    Call = 10,
    If = 11,
    Do = 12,
    While = 13,
    Repeat = 14,
    NumericFor = 15,
    GenericFor = 16,
    Return = 17,
    Break = 18,
    Names = 19,
    Values = 20,
    Function = 21,
    Path = 22,
    Index = 23,
    Method = 24,
    Arguments = 25,
    Chain = 26,
    Unary = 27,
    FirstResult = 28,
    Symbol = 29,
    Boolean = 30,
    Number = 31,
    String = 32,
    Global = 33,
    LocalUse = 34,
    Declaration = 35,
};

struct Node {
    NodeType type = NodeType::Block;
    /// The fingerprint of a leaf's value. It is zero for other nodes and for locals, whose names do not count.
    uint64_t label = 0;
    std::vector<NodeId> children;
    NodeId parent = kNoNode;
    /// Among the children of the parent.
    uint32_t position = 0;
    /// The nearest element that holds this node, which may be the node itself.
    NodeId element = kNoNode;

    /// The offset of a literal or name. For the `self` that a method has unwritten, that of the opening bracket.
    size_t token = kNoToken;
    std::string_view name;
    bool isUnwrittenSelf = false;
    /// True for a number that looks like the hash of a name. Other numbers are amounts.
    bool isHash = false;
    /// For a local: its declaration.
    NodeId declaration = kNoNode;
    /// For a local: the declaration or assigned name that last gave it a value, in this block or one around it.
    NodeId definition = kNoNode;

    /// The bytes of an element, or of a list's content. The branches of an `if` include its keywords.
    size_t begin = 0;
    size_t end = 0;
    /// The bytes of a leaf, of a whole expression, or of a call's arguments with their brackets. They start with any
    /// comment that names a hash.
    size_t textBegin = 0;
    size_t textEnd = 0;
    /// Past the `,` or `;` that follows an element; `end` if there is none.
    size_t separatorEnd = 0;
    /// For a branch: past its `if`, `elseif`, `else` or `else if`.
    size_t keywordEnd = 0;
    /// True for a branch written as `else if`, which has an `end` of its own.
    bool hasOwnEnd = false;

    bool isList() const { return type <= NodeType::Branches; }
    bool isElement() const { return type >= NodeType::Branch && type <= NodeType::Break; }
    bool isAmount() const { return type == NodeType::Number && !isHash; }
};

/// What the compiler does about names, in the order in which it does so.
struct ScopeEvent {
    enum class Type : uint8_t { Open, Close, Declare, Use, Assign };

    Type type = Type::Open;
    NodeId node = kNoNode;
};

struct Tree {
    std::string_view source;
    std::vector<Node> nodes;
    NodeId root = kNoNode;
    std::vector<ScopeEvent> scopeEvents;

    const Node& operator[](NodeId id) const { return nodes[id]; }
    NodeId child(NodeId id, size_t position) const { return nodes[id].children[position]; }

    /// The nodes of an element's head in the order of the text, with its lists but nothing inside them.
    std::vector<NodeId> head(NodeId element) const;
    std::vector<NodeId> listsOf(NodeId element) const;
    /// The locals that the head declares or assigns to.
    std::vector<NodeId> definitionsOf(NodeId element) const;
    /// True for a literal or name that is there in the text.
    bool hasToken(NodeId id) const { return nodes[id].token != kNoToken && !nodes[id].isUnwrittenSelf; }
    /// True for a table that holds only amounts, such as a colour. Its items are known by their positions.
    bool isTuple(NodeId list) const;
};

using NameSet = std::set<std::string_view>;

/// The tree points into `source`. Raises an Error with the line where the text is not Lua. The uses of the names in
/// `asGlobals` are taken for globals even where they are locals.
Tree parseTree(std::string_view source, const NameSet& asGlobals = {});

/// The parser's last step: links each node to its parent, and each name to its declaration.
void linkTree(Tree& tree, const NameSet& asGlobals);

}  // namespace lupatch::patch
