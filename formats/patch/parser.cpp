// Parses Lua 5.1 by recursive descent, and gives one tree to all spellings of the same code.
//
// `a.b` becomes `a["b"]`, a function statement becomes an assignment, an `else` that holds only an `if` becomes more
// branches, and a minus joins its number. Brackets vanish unless they cut a call down to its first result. Runs of
// operators and of suffixes become one node each, so that the tree is no deeper than the text is nested.
#include <algorithm>
#include <array>

#include "base/limits.h"
#include "lua/lexer.h"
#include "lua/string_literal.h"
#include "patch/fingerprint.h"
#include "patch/syntax_tree.h"

namespace lupatch::patch {
namespace {

using TokenType = lua::Token::Type;

struct Precedence {
    std::string_view symbol;
    int left;
    int right;
};

constexpr int kUnaryPrecedence = 8;
constexpr std::array<Precedence, 15> kPrecedences = {{{"or", 1, 1},
                                                      {"and", 2, 2},
                                                      {"<", 3, 3},
                                                      {">", 3, 3},
                                                      {"<=", 3, 3},
                                                      {">=", 3, 3},
                                                      {"~=", 3, 3},
                                                      {"==", 3, 3},
                                                      {"..", 5, 4},
                                                      {"+", 6, 6},
                                                      {"-", 6, 6},
                                                      {"*", 7, 7},
                                                      {"/", 7, 7},
                                                      {"%", 7, 7},
                                                      {"^", 10, 9}}};

/// Of all 32-bit hashes, 99.5% are this large and not round, and hardly any amount is.
bool looksLikeHash(const Number& number) {
    return number.kind() == Kind::Integer && number.bits() >= (1U << 24) && number.bits() <= UINT32_MAX &&
           number.bits() % 1000 != 0;
}

class TreeParser {
public:
    explicit TreeParser(std::string_view source) {
        tree_.source = source;
        size_t start = kNoToken;
        for (const lua::Token& token : lua::tokenize(source)) {
            if (token.isCode()) {
                tokens_.push_back(token);
                starts_.push_back(std::min(start, token.at));
            }
            start = token.text.starts_with("--[[HASH:") ? token.at : kNoToken;
        }
        tokens_.push_back({TokenType::Space, {}, source.size(), tokens_.empty() ? 1 : tokens_.back().line});
        starts_.push_back(source.size());
    }

    Tree parse(const NameSet& asGlobals) {
        tree_.root = scopedBlock();
        if (peek().isCode()) refuse();
        linkTree(tree_, asGlobals);
        return std::move(tree_);
    }

private:
    const lua::Token& peek(size_t ahead = 0) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }
    bool sees(std::string_view text) const { return peek().text == text; }
    [[noreturn]] void refuse() const { fail("line {}: unexpected '{}'", peek().line, peek().text); }

    bool accept(std::string_view text) {
        if (!sees(text)) return false;
        ++next_;
        return true;
    }

    void expect(std::string_view text) {
        if (!accept(text)) refuse();
    }

    /// The end of the last token that was read.
    size_t readEnd() const {
        return next_ == 0 ? lua::preambleSize(tree_.source) : tokens_[next_ - 1].at + tokens_[next_ - 1].text.size();
    }

    Node& node(NodeId id) { return tree_.nodes[id]; }
    void append(NodeId parent, NodeId child) { node(parent).children.push_back(child); }
    void note(ScopeEvent::Type type, NodeId id = kNoNode) { tree_.scopeEvents.push_back({type, id}); }

    NodeId add(NodeType type, std::vector<NodeId> children = {}) {
        tree_.nodes.push_back({.type = type, .children = std::move(children)});
        return static_cast<NodeId>(tree_.nodes.size() - 1);
    }

    NodeId leaf(NodeType type, uint64_t label) {
        const NodeId id = add(type);
        node(id).label = label;
        if (type != NodeType::Symbol) node(id).token = peek().at;
        return spanning(id, starts_[next_++]);
    }

    /// Notes that the node's text goes from `begin` to the last token that was read.
    NodeId spanning(NodeId id, size_t begin) {
        node(id).textBegin = begin;
        node(id).textEnd = readEnd();
        return id;
    }

    NodeId symbol() { return leaf(NodeType::Symbol, printOfText(peek().text)); }

    NodeId name(NodeType type) {
        if (peek().type != TokenType::Name) refuse();
        const std::string_view text = peek().text;
        const NodeId id = leaf(type, type == NodeType::String ? printOfText(text) : 0);
        node(id).name = text;
        if (type == NodeType::Global) note(ScopeEvent::Type::Use, id);
        return id;
    }

    /// Adds to a Path or Chain, which `first` may be already.
    NodeId extend(NodeType type, NodeId first, NodeId more) {
        const NodeId run = node(first).type == type ? first : add(type, {first});
        append(run, more);
        return run;
    }

    void descend() { limits::require(++depth_, limits::kDecompiledNesting, "the nesting of the code"); }

    void finishElement(NodeId list, NodeId element, size_t begin) {
        node(element).begin = begin;
        node(element).end = readEnd();
        if (!accept(";") && node(list).type == NodeType::Table) accept(",");
        node(element).separatorEnd = readEnd();
        append(list, element);
    }

    bool seesBlockEnd() const {
        return !peek().isCode() || sees("end") || sees("else") || sees("elseif") || sees("until");
    }

    NodeId block() {
        descend();
        const NodeId list = add(NodeType::Block);
        node(list).begin = readEnd();
        while (!seesBlockEnd()) {
            const size_t begin = peek().at;
            finishElement(list, statement(), begin);
        }
        node(list).end = peek().at;
        --depth_;
        return list;
    }

    NodeId scopedBlock(NodeId names = kNoNode) {
        note(ScopeEvent::Type::Open);
        if (names != kNoNode) declare(names);
        const NodeId list = block();
        note(ScopeEvent::Type::Close);
        return list;
    }

    NodeId blockToEnd(NodeId names = kNoNode) {
        const NodeId list = scopedBlock(names);
        expect("end");
        return list;
    }

    void declare(NodeId names) {
        for (const NodeId id : node(names).children) {
            if (node(id).type == NodeType::Declaration) note(ScopeEvent::Type::Declare, id);
        }
    }

    NodeId nameList(NodeId names) {
        do {
            append(names, sees("...") ? symbol() : name(NodeType::Declaration));
        } while (accept(","));
        return names;
    }

    NodeId statement() {
        if (sees("if")) return add(NodeType::If, {branches()});
        if (accept("do")) return add(NodeType::Do, {blockToEnd()});
        if (accept("break")) return add(NodeType::Break);
        if (accept("for")) return forLoop();
        if (accept("local")) return local();
        if (accept("function")) return functionStatement();
        if (accept("return")) {
            return add(NodeType::Return, {seesBlockEnd() || sees(";") ? add(NodeType::Values) : values()});
        }
        if (accept("while")) {
            const NodeId condition = expression();
            expect("do");
            return add(NodeType::While, {condition, blockToEnd()});
        }
        if (accept("repeat")) {
            note(ScopeEvent::Type::Open);
            const NodeId body = block();
            expect("until");
            const NodeId condition = expression();
            note(ScopeEvent::Type::Close);
            return add(NodeType::Repeat, {body, condition});
        }
        const NodeId first = path();
        if (!sees("=") && !sees(",")) return add(NodeType::Call, {first});
        const NodeId targets = add(NodeType::Values, {first});
        while (accept(",")) append(targets, path());
        expect("=");
        return assignment(targets, values(NodeType::Values, node(targets).children.size()));
    }

    NodeId assignment(NodeId targets, NodeId assigned) {
        for (const NodeId target : node(targets).children) {
            if (node(target).type == NodeType::Global) note(ScopeEvent::Type::Assign, target);
        }
        return add(NodeType::Assign, {targets, assigned});
    }

    NodeId branches() {
        const NodeId list = add(NodeType::Branches);
        node(list).begin = peek().at;
        do {
            const NodeId branch = add(sees("else") ? NodeType::Else : NodeType::Branch);
            node(branch).begin = peek().at;
            ++next_;
            node(branch).keywordEnd = readEnd();
            if (node(branch).type == NodeType::Branch) {
                append(branch, expression());
                expect("then");
            }
            append(branch, scopedBlock());
            node(branch).end = node(branch).separatorEnd = peek().at;
            appendBranch(list, branch);
        } while (sees("elseif") || sees("else"));
        expect("end");
        node(list).end = readEnd();
        return list;
    }

    void appendBranch(NodeId list, NodeId branch) {
        const std::vector<NodeId>& body = node(node(branch).children.back()).children;
        if (node(branch).type != NodeType::Else || body.size() != 1 || node(body[0]).type != NodeType::If) {
            append(list, branch);
            return;
        }
        const std::vector<NodeId>& inner = node(tree_.child(body[0], 0)).children;
        node(inner[0]).begin = node(branch).begin;
        node(inner[0]).hasOwnEnd = true;
        for (const NodeId id : inner) append(list, id);
    }

    NodeId forLoop() {
        const NodeId names = nameList(add(NodeType::Names));
        const bool isNumeric = accept("=");
        if (!isNumeric) expect("in");
        const NodeId range = values(NodeType::Values, isNumeric ? 1 : SIZE_MAX);
        expect("do");
        return add(isNumeric ? NodeType::NumericFor : NodeType::GenericFor, {names, range, blockToEnd(names)});
    }

    NodeId local() {
        if (accept("function")) {
            const NodeId names = add(NodeType::Names, {name(NodeType::Declaration)});
            declare(names);
            return add(NodeType::Local, {names, add(NodeType::Values, {function(false)})});
        }
        const NodeId names = nameList(add(NodeType::Names));
        const NodeId given =
            accept("=") ? values(NodeType::Values, node(names).children.size()) : add(NodeType::Values);
        declare(names);
        return add(NodeType::Local, {names, given});
    }

    NodeId functionStatement() {
        NodeId target = name(NodeType::Global);
        bool isMethod = false;
        while (!isMethod && (sees(".") || sees(":"))) {
            isMethod = sees(":");
            ++next_;
            target = extend(NodeType::Path, target, add(NodeType::Index, {name(NodeType::String)}));
        }
        const NodeId targets = add(NodeType::Values, {target});
        return assignment(targets, add(NodeType::Values, {function(isMethod)}));
    }

    NodeId function(bool isMethod) {
        const NodeId names = add(NodeType::Names);
        if (isMethod) {
            const NodeId self = add(NodeType::Declaration);
            node(self).name = "self";
            node(self).token = peek().at;
            node(self).isUnwrittenSelf = true;
            append(names, self);
        }
        expect("(");
        if (!sees(")")) nameList(names);
        expect(")");
        return add(NodeType::Function, {names, blockToEnd(names)});
    }

    /// `wanted` is how many values are used, which decides whether brackets around the last one matter.
    NodeId values(NodeType type = NodeType::Values, size_t wanted = SIZE_MAX) {
        const NodeId list = add(type);
        do {
            append(list, expression());
        } while (accept(","));
        if (node(list).children.size() < wanted) keepBracketsOfLast(list);
        return list;
    }

    void keepBracketsOfLast(NodeId parent) {
        const NodeId last = node(parent).children.back();
        if (last != bracketed_) return;
        const NodeId cut = add(NodeType::FirstResult, {last});
        node(cut).textBegin = node(last).textBegin;
        node(cut).textEnd = node(last).textEnd;
        node(parent).children.back() = cut;
    }

    NodeId expression(int limit = 0) {
        descend();
        const size_t begin = starts_[next_];
        NodeId left = sees("not") || sees("-") || sees("#") ? unary() : operand();
        for (;;) {
            const auto* found = std::ranges::find(kPrecedences, peek().text, &Precedence::symbol);
            if (found == kPrecedences.end() || found->left <= limit) break;
            left = extend(NodeType::Chain, left, symbol());
            append(left, expression(found->right));
        }
        --depth_;
        return spanning(left, begin);
    }

    NodeId unary() {
        const bool isMinus = sees("-");
        const NodeId sign = symbol();
        const NodeId value = expression(kUnaryPrecedence);
        if (!isMinus || node(value).type != NodeType::Number) return add(NodeType::Unary, {sign, value});
        node(value).label = printOf({node(sign).label, node(value).label});
        return spanning(value, node(sign).textBegin);
    }

    NodeId operand() {
        if (sees("nil") || sees("...")) return symbol();
        if (sees("true") || sees("false")) return leaf(NodeType::Boolean, printOfText(peek().text));
        if (sees("{")) return table();
        if (accept("function")) return function(false);
        if (peek().type == TokenType::String) return leaf(NodeType::String, printOfText(lua::stringValue(peek().text)));
        if (peek().type != TokenType::Number) return path();
        const auto number = Number::parse(peek().text);
        if (!number) refuse();
        const NodeId id = leaf(NodeType::Number, printOf({number->kind() == Kind::Integer ? 0U : 1U, number->bits()}));
        node(id).isHash = looksLikeHash(*number);
        return id;
    }

    NodeId bracketedExpression() {
        const NodeId inner = expression();
        expect(")");
        const Node& value = node(inner);
        const bool isCall = value.type == NodeType::Path && node(value.children.back()).type == NodeType::Arguments;
        if (isCall || (value.type == NodeType::Symbol && value.label == printOfText("..."))) bracketed_ = inner;
        return inner;
    }

    NodeId path() {
        NodeId value = accept("(") ? bracketedExpression() : name(NodeType::Global);
        for (NodeId more = suffix(); more != kNoNode; more = suffix()) {
            value = extend(NodeType::Path, value, more);
            bracketed_ = kNoNode;
        }
        return value;
    }

    NodeId suffix() {
        if (accept(".")) return add(NodeType::Index, {name(NodeType::String)});
        if (accept(":")) return add(NodeType::Method, {name(NodeType::String)});
        if (accept("[")) {
            const NodeId key = expression();
            expect("]");
            return add(NodeType::Index, {key});
        }
        const size_t begin = peek().at;
        if (sees("{") || peek().type == TokenType::String)
            return spanning(add(NodeType::Arguments, {spanning(operand(), begin)}), begin);
        if (!accept("(")) return kNoNode;
        const NodeId arguments = sees(")") ? add(NodeType::Arguments) : values(NodeType::Arguments);
        expect(")");
        return spanning(arguments, begin);
    }

    NodeId table() {
        expect("{");
        const NodeId list = add(NodeType::Table);
        node(list).begin = readEnd();
        while (!sees("}")) {
            const size_t begin = starts_[next_];
            finishElement(list, field(), begin);
        }
        if (!node(list).children.empty() && node(node(list).children.back()).type == NodeType::Item) {
            keepBracketsOfLast(node(list).children.back());
        }
        node(list).end = peek().at;
        expect("}");
        return list;
    }

    NodeId field() {
        NodeId key = kNoNode;
        if (peek().type == TokenType::Name && peek(1).text == "=") {
            key = name(NodeType::String);
        } else if (accept("[")) {
            key = expression();
            expect("]");
        } else {
            return add(NodeType::Item, {expression()});
        }
        expect("=");
        return add(NodeType::Field, {key, expression()});
    }

    Tree tree_;
    std::vector<lua::Token> tokens_;
    /// Where each token starts, counting a comment just before it that names its hash.
    std::vector<size_t> starts_;
    size_t next_ = 0;
    size_t depth_ = 0;
    /// The latest call or `...` that stood in brackets.
    NodeId bracketed_ = kNoNode;
};

}  // namespace

Tree parseTree(std::string_view source, const NameSet& asGlobals) {
    return TreeParser(source).parse(asGlobals);
}

}  // namespace lupatch::patch
