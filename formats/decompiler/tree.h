// The syntax tree that the stages of the decompiler hand on.
#pragma once

#include <deque>

#include <memory>
#include "lua/chunk.h"

namespace lupatch::decompiler {

struct Variable {
    std::string name;
};

/// The comments list a node's kids.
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
    /// A Number's place among its function's literals, a Function's among its siblings, a Table's or Field's in the
    /// code.
    int index = 0;
    /// A Call or Vararg that gives more than its first value.
    bool isOpen = false;
    /// How many of a Table's Fields have a key.
    int fieldCount = 0;
    int depth = 0;
    /// The condition of idle tests that come just before this value. See ValueRegion::isIdle.
    Node* idleTests = nullptr;
    /// A `not` directly before a constant or before `not not x` would change the test that is compiled for it. Such a
    /// value is negated as `not (value or false)` or `not (value and true)`, and this is the ending to use.
    std::string_view endingUnderNot;

    bool is(Form wanted, std::string_view words) const { return form == wanted && text == words; }
    bool isPlainNil() const { return is(Form::Keyword, "nil") && !idleTests; }
    bool isMultiple() const { return form == Form::Call || form == Form::Vararg; }
    bool isLogical() const { return is(Form::Binary, "and") || is(Form::Binary, "or"); }
    bool isComparison() const { return form == Form::Binary && text.find_first_of("=<>") != std::string_view::npos; }
    /// A string that can follow a dot.
    bool isFieldName() const;
};

/// Owns one function's nodes, and bounds the work spent on it.
class Arena {
public:
    explicit Arena(uint64_t steps) : steps_(steps) {}

    Node* make(Form form, std::string_view text = {}, std::vector<Node*> kids = {});
    Node* use(Variable* variable);
    Variable* newVariable(std::string_view name = {}) { return &variables_.emplace_back(Variable{std::string(name)}); }
    void spend(uint64_t steps = 1);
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
    /// The upvalues of a main function, which no compiler gives any.
    std::vector<std::unique_ptr<Variable>> outsiders;
    /// With the hidden `arg` of a function that takes `...`.
    std::vector<Variable*> parameters;
    Node* body = nullptr;
    /// Why it has only a stand-in for a body; empty where it was rebuilt.
    std::string failure;
    /// Which approach gave the body, as a place in the list of bodies.cpp.
    size_t approach = 0;
    bool isMethod = false;
    bool isExact = true;
    uint32_t firstLiteral = 0;
    std::vector<std::unique_ptr<FunctionTree>> children;
};

/// As indented brackets, for looking at a stage.
std::string dumpTree(const FunctionTree& tree);

/// As a Lua literal in plain ASCII.
std::string stringLiteral(std::string_view bytes);

}  // namespace lupatch::decompiler
