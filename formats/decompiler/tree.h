// The syntax tree that the stages of the decompiler hand on.
//
// Every expression and statement is a Node, and its Form says what its children (`kids`) are. The nodes of a function
// live in its Arena, so they point to each other freely, and a reading that fails is thrown away as a whole.
#pragma once

#include <deque>
#include <memory>

#include "lua/chunk.h"

namespace lupatch::decompiler {

struct Variable {
    std::string name;
};

/// The comment beside a form lists the kids of such a node. The order matters: the first three are the constants, and
/// those from Variable to Call can be called or indexed without brackets.
// clang-format off
enum class Form : uint8_t {
    Keyword, Number, String, Vararg, Variable, Global,
    Index,       ///< table, key
    Method,      ///< object, key
    Call,        ///< function or Method, arguments...
    Function,    ///< the variables that it captures
    Table,       ///< Fields
    Field,       ///< value, or key and value
    Binary, Unary,
    Rest,        ///< a further result of the call or `...` in the register below
    List, Block,
    Local,       ///< List of variables, List of values
    Assign,      ///< List of targets, List of values
    Return, Break,
    Do,          ///< Block
    If,          ///< condition, Block, perhaps the else Block
    While,       ///< condition, Block
    Repeat,      ///< condition, Block
    NumericFor,  ///< List of variables, List of values, Block
    GenericFor,  ///< the same
};
// clang-format on

struct Node {
    Form form = Form::Keyword;
    /// A keyword, a string, a global's name or an operator.
    std::string_view text;
    std::vector<Node*> kids;
    Number number;
    Variable* variable = nullptr;
    /// For a Number, this is its place among its function's literals, and for a Function its place among its siblings.
    /// For a Table it is the instruction that made it, and for a Field the origin of its value.
    int index = 0;
    /// True for a Call or Vararg that gives more than its first value.
    bool isOpen = false;
    /// How many of a Table's Fields have a key.
    int fieldCount = 0;
    /// How many levels lie below this node. It is bounded, since the later stages walk the tree by recursion.
    int depth = 0;
    /// The condition of idle tests that come just before this value. See ValueRegion::isIdle.
    Node* idleTests = nullptr;
    /// A `not` directly before a constant or before `not not x` would change the test that is compiled for it. Such a
    /// value is negated as `not (value or false)` or `not (value and true)`, and this is the ending to use.
    std::string_view endingUnderNot;

    bool is(Form wanted, std::string_view words) const { return form == wanted && text == words; }
    bool isConstant() const { return form <= Form::String; }
    bool isPlainNil() const { return is(Form::Keyword, "nil") && !idleTests; }
    /// True for an expression that can give several values.
    bool isMultiple() const { return form == Form::Call || form == Form::Vararg; }
    bool isLogical() const { return is(Form::Binary, "and") || is(Form::Binary, "or"); }
    bool isComparison() const { return form == Form::Binary && text.find_first_of("=<>") != std::string_view::npos; }
    /// True for a string that can be written after a dot.
    bool isFieldName() const;
};

/// Owns one function's nodes, and bounds the work spent on it.
class Arena {
public:
    explicit Arena(uint64_t steps) : steps_(steps) {}

    Node* make(Form form, std::string_view text = {}, std::vector<Node*> kids = {});
    /// Makes a node that stands for the variable.
    Node* use(Variable* variable);
    Variable* newVariable(std::string_view name = {}) { return &variables_.emplace_back(Variable{std::string(name)}); }
    /// Counts work, and raises an Error once the function has used up its steps.
    void spendSteps(uint64_t steps = 1);
    bool isExhausted() const { return isExhausted_; }
    void clear();

private:
    std::deque<Node> nodes_;
    std::deque<Variable> variables_;
    uint64_t steps_;
    bool isExhausted_ = false;
};

struct FunctionTree {
    explicit FunctionTree(const lua::Function& function);

    const lua::Function& code;
    Arena arena;
    std::vector<Variable*> upvalues;
    /// Owns the upvalues of a main function. No compiler gives it any, but a file can.
    std::vector<std::unique_ptr<Variable>> outsiders;
    /// These include the hidden `arg` of a function that takes `...`.
    std::vector<Variable*> parameters;
    Node* body = nullptr;
    /// Says why the function has only a stand-in for a body. It is empty where the body was read.
    std::string failure;
    /// Which approach gave the body, as a place in the list of bodies.cpp.
    size_t approach = 0;
    /// True where the function is printed as `function a:b()`, without its first parameter.
    bool isMethod = false;
    bool isExact = true;
    /// How many number literals the functions before this one have.
    uint32_t firstLiteral = 0;
    std::vector<std::unique_ptr<FunctionTree>> children;
};

/// Writes the tree as indented brackets, for `cat --stage`.
std::string dumpTree(const FunctionTree& tree);

/// Quotes the bytes as a Lua string in plain ASCII.
std::string stringLiteral(std::string_view bytes);

}  // namespace lupatch::decompiler
