#include "decompiler/printer.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "decompiler/disassembly.h"

namespace lupatch::decompiler {
namespace {

constexpr int kUnaryPrecedence = 7;
constexpr int kAtomPrecedence = 9;
constexpr size_t kLongestShortTable = 70;
/// Deeper code is indented no further, so that the text grows in step with the script.
constexpr size_t kDeepestIndent = 40;

/// Follows the order in Lua's manual. A higher number binds more tightly.
int precedenceOf(const Node& node) {
    if (node.form == Form::Unary || (node.form == Form::Number && node.number.isNegative())) return kUnaryPrecedence;
    if (node.form != Form::Binary) return kAtomPrecedence;
    if (node.isLogical()) return node.text == "or" ? 1 : 2;
    if (node.isComparison()) return 3;
    if (node.text == "..") return 4;
    if (node.text == "+" || node.text == "-") return 5;
    return node.text == "^" ? 8 : 6;
}

/// True for an expression that can be called or indexed without brackets around it.
bool isPrefix(const Node& node) {
    return node.form >= Form::Variable && node.form <= Form::Call;
}

/// True for a name such as `a.b.c`, which can follow the word `function`.
bool isDottedName(const Node& node) {
    return node.form == Form::Variable || node.form == Form::Global ||
           (node.form == Form::Index && node.kids[1]->isFieldName() && isDottedName(*node.kids[0]));
}

/// Guesses the width of the text, for choosing between one line and many. It stops counting at `most`.
size_t widthOf(const Node& node, size_t most) {
    size_t width =
        node.form == Form::Function ? most : node.text.size() + (node.form == Form::Number || node.variable ? 5 : 2);
    for (auto kid = node.kids.begin(); kid != node.kids.end() && width < most; ++kid)
        width += widthOf(**kid, most - width);
    return width;
}

class Printer {
public:
    explicit Printer(const PrintOptions& options) : options_(options) { result_.literals.resize(options.literalCount); }

    Decompiled run(const FunctionTree& main) {
        printBody(main);
        // Every line starts with a line break, which the first does not need.
        out_.erase(0, 1);
        for (Span& span : result_.literals) span.at -= span.size != 0 ? 1 : 0;
        if (!out_.empty()) out_ += '\n';
        result_.text = std::move(out_);
        return std::move(result_);
    }

private:
    void startLine(std::string_view start = {}) {
        out_.append("\n").append(4 * std::min(indent_, kDeepestIndent), ' ').append(start);
    }

    void printBody(const FunctionTree& tree) {
        const FunctionTree* outer = std::exchange(tree_, &tree);
        if (!tree.failure.empty()) {
            startLine("-- INEXACT: not decompiled, since " + tree.failure + ". Its instructions are:");
            const std::string listing = disassembleFunction(tree.code);
            for (const std::string_view row : splitLines(listing)) startLine("--" + std::string(row));
        } else if (!tree.isExact) {
            startLine("-- INEXACT: this function does not compile back to the same instructions.");
        }
        printStatements(*tree.body);
        tree_ = outer;
    }

    void printFunction(const Node& node, bool asMethod) {
        const FunctionTree& tree = *tree_->children[node.index];
        std::vector<std::string> parameters;
        for (size_t i = asMethod ? 1 : 0; i < tree.code.parameterCount; ++i)
            parameters.push_back(tree.parameters[i]->name);
        if (tree.code.varargFlags != 0) parameters.emplace_back("...");
        out_ += "(" + join(parameters, ", ") + ")";
        ++indent_;
        printBody(tree);
        --indent_;
        startLine("end");
    }

    void printNumber(const Node& node) {
        const uint32_t literal = tree_->firstLiteral + node.index;
        const bool isWhole = !options_.spellsKinds && std::abs(node.number.asDouble()) < 1e15 &&
                             node.number.bits() != Number::decimal(-0.0).bits();
        const std::string text = (isWhole ? node.number.as(Kind::Integer).value_or(node.number) : node.number).text();
        result_.literals[literal] = {out_.size(), text.size()};
        out_ += text;
    }

    void printBracketedIf(bool brackets, const Node& node) {
        if (brackets) out_ += '(';
        printExpression(node);
        if (brackets) out_ += ')';
    }

    /// With `lastIsOpen`, a call in last place would give all its results, so one that must give only the first gets
    /// brackets.
    void printList(std::span<Node* const> values, bool lastIsOpen) {
        for (const Node* const& value : values) {
            if (&value != values.data()) out_ += ", ";
            printBracketedIf(lastIsOpen && &value == &values.back() && value->isMultiple() && !value->isOpen, *value);
        }
    }

    void printKey(const Node& node, std::string_view before) {
        if (node.isFieldName()) {
            out_.append(before).append(node.text);
            return;
        }
        out_ += '[';
        printExpression(node);
        out_ += ']';
    }

    void printTable(const Node& node) {
        const bool isLong = widthOf(node, kLongestShortTable) >= kLongestShortTable;
        out_ += '{';
        indent_ += isLong ? 1 : 0;
        for (const Node* const& field : node.kids) {
            const bool isLast = &field == &node.kids.back();
            if (isLong) startLine();
            if (field->kids.size() == 2) {
                printKey(*field->kids[0], "");
                out_ += " = ";
            }
            printList(std::span(field->kids).last(1), isLast && field->kids.size() == 1);
            out_ += isLong ? "," : isLast ? "" : ", ";
        }
        indent_ -= isLong ? 1 : 0;
        if (isLong) startLine();
        out_ += '}';
    }

    void printOperation(const Node& node) {
        const int own = precedenceOf(node);
        const Node& left = *node.kids[0];
        // Node::endingUnderNot says why some values cannot follow a `not` directly.
        if (node.form == Form::Unary && !left.endingUnderNot.empty() && node.endingUnderNot.empty()) {
            out_ += "not (";
            printBracketedIf(left.isLogical(), left);
            out_.append(left.endingUnderNot).append(")");
            return;
        }
        if (node.form == Form::Unary) {
            out_.append(node.text).append(node.text == "not" ? " " : "");
            // A minus must not become part of a number, or of a comment.
            return printBracketedIf(precedenceOf(left) < own ||
                                        (node.text == "-" && (left.form == Form::Number || precedenceOf(left) == own)),
                                    left);
        }
        const bool groupsRight = node.text == ".." || node.text == "^";
        printBracketedIf(precedenceOf(left) < own + (groupsRight ? 1 : 0), left);
        out_.append(" ").append(node.text).append(" ");
        printBracketedIf(precedenceOf(*node.kids[1]) < own + (groupsRight || node.isLogical() ? 0 : 1), *node.kids[1]);
    }

    void printExpression(const Node& node) {
        switch (node.form) {
            case Form::Number: return printNumber(node);
            case Form::String: out_ += stringLiteral(node.text); return;
            case Form::Vararg: out_ += "..."; return;
            case Form::Variable: out_ += node.variable->name; return;
            case Form::Table: return printTable(node);
            case Form::Binary:
            case Form::Unary: return printOperation(node);
            case Form::Function: out_ += "function"; return printFunction(node, false);
            case Form::Index:
            case Form::Method:
                printBracketedIf(!isPrefix(*node.kids[0]), *node.kids[0]);
                return printKey(*node.kids[1], node.form == Form::Method ? ":" : ".");
            case Form::Call:
                printBracketedIf(!isPrefix(*node.kids[0]), *node.kids[0]);
                out_ += '(';
                printList(std::span(node.kids).subspan(1), true);
                out_ += ')';
                return;
            default: out_ += node.form == Form::Rest ? "nil" : node.text;
        }
    }

    void printBlock(const Node& node, std::string_view closing) {
        ++indent_;
        printStatements(node);
        --indent_;
        if (!closing.empty()) startLine(closing);
    }

    static bool definesFunction(const Node& node) {
        if (node.form != Form::Local && node.form != Form::Assign) return false;
        const std::vector<Node*>& values = node.kids[1]->kids;
        return node.kids[0]->kids.size() == 1 && values.size() == 1 && values[0]->form == Form::Function &&
               isDottedName(*node.kids[0]->kids[0]);
    }

    void printAssignment(const Node& node) {
        const std::vector<Node*>& targets = node.kids[0]->kids;
        const std::vector<Node*>& values = node.kids[1]->kids;
        if (node.form == Form::Local) out_ += "local ";
        if (definesFunction(node)) {
            const bool asMethod = tree_->children[values[0]->index]->isMethod && targets[0]->form == Form::Index;
            out_ += "function ";
            printExpression(asMethod ? *targets[0]->kids[0] : *targets[0]);
            if (asMethod) printKey(*targets[0]->kids[1], ":");
            return printFunction(*values[0], asMethod);
        }
        printList(targets, false);
        if (!values.empty()) out_ += " = ";
        printList(values, values.size() < targets.size());
    }

    void printBranches(const Node* node) {
        for (out_ += "if ";; startLine("elseif ")) {
            printExpression(*node->kids[0]);
            out_ += " then";
            printBlock(*node->kids[1], node->kids.size() == 2 ? "end" : "");
            if (node->kids.size() == 2) return;
            const Node& otherwise = *node->kids[2];
            if (otherwise.kids.size() != 1 || otherwise.kids[0]->form != Form::If) {
                startLine("else");
                return printBlock(otherwise, "end");
            }
            node = otherwise.kids[0];
        }
    }

    void printStatement(const Node& node, bool isLast) {
        switch (node.form) {
            case Form::Local:
            case Form::Assign: return printAssignment(node);
            case Form::If: return printBranches(&node);
            case Form::Do: out_ += "do"; return printBlock(*node.kids[0], "end");
            case Form::Return:
            case Form::Break:
                // Lua allows these two only at the end of a block.
                out_ += isLast ? "" : "do ";
                out_ += node.form == Form::Break ? "break" : "return";
                out_ += node.kids.empty() ? "" : " ";
                printList(node.kids, true);
                out_ += isLast ? "" : " end";
                return;
            case Form::While:
                out_ += "while ";
                printExpression(*node.kids[0]);
                out_ += " do";
                return printBlock(*node.kids[1], "end");
            case Form::Repeat:
                out_ += "repeat";
                printBlock(*node.kids[1], "until ");
                return printExpression(*node.kids[0]);
            case Form::NumericFor:
            case Form::GenericFor:
                out_ += "for ";
                printList(node.kids[0]->kids, false);
                out_ += node.form == Form::NumericFor ? " = " : " in ";
                printList(node.kids[1]->kids, false);
                out_ += " do";
                return printBlock(*node.kids[2], "end");
            default: return printExpression(node);
        }
    }

    static bool startsWithBracket(const Node& statement) {
        if (statement.form != Form::Call && (statement.form != Form::Assign || definesFunction(statement)))
            return false;
        const Node* first = statement.form == Form::Call ? &statement : statement.kids[0]->kids[0];
        while (first->form >= Form::Index && first->form <= Form::Call) first = first->kids[0];
        return !isPrefix(*first);
    }

    void printStatements(const Node& node) {
        const Node* previous = nullptr;
        for (const Node* const& one : node.kids) {
            // Without a semicolon, a bracket would call what the line before ends in.
            if (previous && startsWithBracket(*one)) out_ += ';';
            if (previous && (definesFunction(*one) || definesFunction(*previous))) out_ += '\n';
            startLine();
            printStatement(*one, &one == &node.kids.back());
            previous = one;
        }
    }

    const PrintOptions& options_;
    const FunctionTree* tree_ = nullptr;
    std::string out_;
    size_t indent_ = 0;
    Decompiled result_;
};

}  // namespace

Decompiled print(const FunctionTree& main, const PrintOptions& options) {
    return Printer(options).run(main);
}

}  // namespace lupatch::decompiler
