#include "decompiler/tree.h"

#include <algorithm>

#include "base/limits.h"
#include "lua/lexer.h"

namespace lupatch::decompiler {
namespace {

void dumpNode(const Node& node, const FunctionTree& tree, size_t indent, std::string& out) {
    constexpr std::array<std::string_view, 27> kForms = {
        "keyword",  "number", "string", "vararg", "variable", "global", "index",  "method", "call",
        "function", "table",  "field",  "binary", "unary",    "rest",   "list",   "block",  "local",
        "assign",   "return", "break",  "do",     "if",       "while",  "repeat", "for",    "for-in"};
    limits::require(indent, limits::kDecompiledNesting, "the nesting");
    out += fmt::format("({}", kForms[static_cast<size_t>(node.form)]);
    if (node.form == Form::String || !node.text.empty()) out += " " + stringLiteral(node.text);
    if (node.form == Form::Number) out += " " + node.number.text();
    if (node.variable) out += " " + node.variable->name;
    const auto dumpKid = [&](const Node& kid, const FunctionTree& owner) {
        out += node.form == Form::Block ? "\n" + std::string(std::min<size_t>(indent, 100) + 1, ' ') : " ";
        dumpNode(kid, owner, indent + 1, out);
    };
    for (const Node* kid : node.kids) dumpKid(*kid, tree);
    if (node.form == Form::Function) dumpKid(*tree.children[node.index]->body, *tree.children[node.index]);
    out += ')';
}

}  // namespace

bool Node::isFieldName() const {
    return form == Form::String && lua::isIdentifier(text);
}

Node* Arena::make(Form form, std::string_view text, std::vector<Node*> kids) {
    spendSteps(1 + kids.size());
    Node& node = nodes_.emplace_back(Node{form, text, std::move(kids)});
    for (const Node* kid : node.kids) node.depth = std::max(node.depth, kid->depth + 1);
    if (node.depth > static_cast<int>(limits::kDecompiledNesting / 2)) fail("it is nested too deeply");
    return &node;
}

Node* Arena::use(Variable* variable) {
    Node* node = make(Form::Variable);
    node->variable = variable;
    return node;
}

void Arena::spendSteps(uint64_t steps) {
    isExhausted_ = isExhausted_ || steps > steps_;
    if (isExhausted_) fail("it takes more work than lupatch's limit allows");
    steps_ -= steps;
}

void Arena::clear() {
    nodes_.clear();
    variables_.clear();
}

FunctionTree::FunctionTree(const lua::Function& function)
    : code(function),
      arena(function.code.size() *
                std::min<uint64_t>(limits::kDecompileStepsPerInstruction, 200 + 10 * function.code.size()) +
            1000) {}

std::string dumpTree(const FunctionTree& tree) {
    std::string out;
    dumpNode(*tree.body, tree, 0, out);
    return out + "\n";
}

std::string stringLiteral(std::string_view bytes) {
    std::string out = "\"";
    for (const char c : bytes) {
        if (const size_t special = std::string_view("\"\\\n\r\t").find(c); special != std::string_view::npos) {
            out += {'\\', "\"\\nrt"[special]};
        } else {
            out += c >= ' ' && c <= '~' ? std::string(1, c) : fmt::format("\\{:03}", static_cast<uint8_t>(c));
        }
    }
    return out + '"';
}

}  // namespace lupatch::decompiler
