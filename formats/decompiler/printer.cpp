#include "decompiler/printer.h"

#include <algorithm>
#include <span>

#include <cmath>
#include <utility>
#include "base/error.h"
#include "base/text.h"
#include "decompiler/disassembly.h"

namespace lupatch::decompiler {
namespace {

constexpr int kUnaryPrecedence = 7;
constexpr int kAtomPrecedence = 9;
constexpr size_t kLongestShortTable = 70;

int precedenceOf(const Node& node) {
    if (node.form == Form::Unary || (node.form == Form::Number && node.number.isNegative())) return kUnaryPrecedence;
    if (node.form != Form::Binary) return kAtomPrecedence;
    if (node.isLogical()) return node.text == "or" ? 1 : 2;
    if (node.isComparison()) return 3;
    return node.text == ".." ? 4 : node.text == "+" || node.text == "-" ? 5 : node.text == "^" ? 8 : 6;
}

bool isPrefix(const Node& node) {
    return node.form >= Form::Variable && node.form <= Form::Call;
}

/// As in `a.b.c`, which can follow the word `function`.
bool isDottedName(const Node& node) {
    return node.form == Form::Variable || node.form == Form::Global ||
           (node.form == Form::Index && node.kids[1]->isFieldName() && isDottedName(*node.kids[0]));
}

/// A guess that stops at `most`, for choosing between one line and many.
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
        body(main);
        out_.erase(0, 1);
        for (Span& span : result_.literals) span.at -= span.size != 0 ? 1 : 0;
        if (!out_.empty()) out_ += '\n';
        result_.text = std::move(out_);
        return std::move(result_);
    }

private:
    void line(std::string_view start = {}) {
        out_.append("\n").append(4 * std::min<size_t>(indent_, 40), ' ').append(start);
    }

    void body(const FunctionTree& tree) {
        const FunctionTree* outer = std::exchange(tree_, &tree);
        if (!tree.failure.empty()) {
            line("-- INEXACT: not decompiled, since " + tree.failure + ". Its instructions are:");
            const std::string listing = disassembleFunction(tree.code);
            for (const std::string_view row : splitLines(listing)) line("--" + std::string(row));
        } else if (!tree.isExact) {
            line("-- INEXACT: this function does not compile back to the same instructions.");
        }
        statements(*tree.body);
        tree_ = outer;
    }

    void function(const Node& node, bool asMethod) {
        const FunctionTree& tree = *tree_->children[node.index];
        std::vector<std::string> parameters;
        for (size_t i = asMethod ? 1 : 0; i < tree.code.parameterCount; ++i)
            parameters.push_back(tree.parameters[i]->name);
        if (tree.code.varargFlags != 0) parameters.emplace_back("...");
        out_ += "(" + join(parameters, ", ") + ")";
        ++indent_;
        body(tree);
        --indent_;
        line("end");
    }

    void number(const Node& node) {
        const uint32_t literal = tree_->firstLiteral + node.index;
        const bool isWhole = !options_.spellsKinds && std::abs(node.number.asDouble()) < 1e15 &&
                             node.number.bits() != Number::decimal(-0.0).bits();
        std::string text = (isWhole ? node.number.as(Kind::Integer).value_or(node.number) : node.number).text();
        const bool fitsHash =
            options_.hashes && node.number.kind() == Kind::Integer && node.number.bits() <= UINT32_MAX;
        if (const auto name = fitsHash ? options_.hashes(literal) : std::nullopt) {
            const std::string hexadecimal = fmt::format("0x{:08x}", node.number.bits());
            if (name->empty()) text = hexadecimal;
            if (!name->empty())
                out_ += "--[[HASH:" + replaceAll(replaceAll(stringLiteral(*name), "]", "\\093"), "[", "\\091") + ":" +
                        hexadecimal + "]]";
        }
        result_.literals[literal] = {out_.size(), text.size()};
        out_ += text;
    }

    void bracketedIf(bool brackets, const Node& node) {
        if (brackets) out_ += '(';
        expression(node);
        if (brackets) out_ += ')';
    }

    /// A call in last place gives all its results unless it has brackets.
    void list(std::span<Node* const> values, bool lastIsOpen) {
        for (const Node* const& value : values) {
            if (&value != values.data()) out_ += ", ";
            bracketedIf(lastIsOpen && &value == &values.back() && value->isMultiple() && !value->isOpen, *value);
        }
    }

    void key(const Node& node, std::string_view before) {
        if (node.isFieldName()) {
            out_.append(before).append(node.text);
            return;
        }
        out_ += '[';
        expression(node);
        out_ += ']';
    }

    void table(const Node& node) {
        const bool isLong = widthOf(node, kLongestShortTable) >= kLongestShortTable;
        out_ += '{';
        indent_ += isLong ? 1 : 0;
        for (const Node* const& field : node.kids) {
            const bool isLast = &field == &node.kids.back();
            if (isLong) line();
            if (field->kids.size() == 2) {
                key(*field->kids[0], "");
                out_ += " = ";
            }
            list(std::span(field->kids).last(1), isLast && field->kids.size() == 1);
            out_ += isLong ? "," : isLast ? "" : ", ";
        }
        indent_ -= isLong ? 1 : 0;
        isLong ? line("}") : void(out_ += '}');
    }

    void operation(const Node& node) {
        const int own = precedenceOf(node);
        const Node& left = *node.kids[0];
        if (node.form == Form::Unary && !left.endingUnderNot.empty() && node.endingUnderNot.empty()) {
            out_ += "not (";
            bracketedIf(left.isLogical(), left);
            out_.append(left.endingUnderNot).append(")");
            return;
        }
        if (node.form == Form::Unary) {
            out_.append(node.text).append(node.text == "not" ? " " : "");
            // A minus must not become part of a number, or of a comment.
            return bracketedIf(precedenceOf(left) < own ||
                                   (node.text == "-" && (left.form == Form::Number || precedenceOf(left) == own)),
                               left);
        }
        const bool groupsRight = node.text == ".." || node.text == "^";
        bracketedIf(precedenceOf(left) < own + (groupsRight ? 1 : 0), left);
        out_.append(" ").append(node.text).append(" ");
        bracketedIf(precedenceOf(*node.kids[1]) < own + (groupsRight || node.isLogical() ? 0 : 1), *node.kids[1]);
    }

    void expression(const Node& node) {
        switch (node.form) {
            case Form::Number: return number(node);
            case Form::String: out_ += stringLiteral(node.text); return;
            case Form::Vararg: out_ += "..."; return;
            case Form::Variable: out_ += node.variable->name; return;
            case Form::Table: return table(node);
            case Form::Binary:
            case Form::Unary: return operation(node);
            case Form::Function: out_ += "function"; return function(node, false);
            case Form::Index:
            case Form::Method:
                bracketedIf(!isPrefix(*node.kids[0]), *node.kids[0]);
                return key(*node.kids[1], node.form == Form::Method ? ":" : ".");
            case Form::Call:
                bracketedIf(!isPrefix(*node.kids[0]), *node.kids[0]);
                out_ += '(';
                list(std::span(node.kids).subspan(1), true);
                out_ += ')';
                return;
            default: out_ += node.form == Form::Rest ? "nil" : node.text;
        }
    }

    void block(const Node& node, std::string_view closing) {
        ++indent_;
        statements(node);
        --indent_;
        if (!closing.empty()) line(closing);
    }

    static bool definesFunction(const Node& node) {
        if (node.form != Form::Local && node.form != Form::Assign) return false;
        const std::vector<Node*>& values = node.kids[1]->kids;
        return node.kids[0]->kids.size() == 1 && values.size() == 1 && values[0]->form == Form::Function &&
               isDottedName(*node.kids[0]->kids[0]);
    }

    void assignment(const Node& node) {
        const std::vector<Node*>& targets = node.kids[0]->kids;
        const std::vector<Node*>& values = node.kids[1]->kids;
        if (node.form == Form::Local) out_ += "local ";
        if (definesFunction(node)) {
            const bool asMethod = tree_->children[values[0]->index]->isMethod && targets[0]->form == Form::Index;
            out_ += "function ";
            expression(asMethod ? *targets[0]->kids[0] : *targets[0]);
            if (asMethod) key(*targets[0]->kids[1], ":");
            return function(*values[0], asMethod);
        }
        list(targets, false);
        if (!values.empty()) out_ += " = ";
        list(values, values.size() < targets.size());
    }

    void branches(const Node* node) {
        for (out_ += "if ";; line("elseif ")) {
            expression(*node->kids[0]);
            out_ += " then";
            block(*node->kids[1], node->kids.size() == 2 ? "end" : "");
            if (node->kids.size() == 2) return;
            const Node& otherwise = *node->kids[2];
            if (otherwise.kids.size() != 1 || otherwise.kids[0]->form != Form::If) {
                line("else");
                return block(otherwise, "end");
            }
            node = otherwise.kids[0];
        }
    }

    void statement(const Node& node, bool isLast) {
        switch (node.form) {
            case Form::Local:
            case Form::Assign: return assignment(node);
            case Form::If: return branches(&node);
            case Form::Do: out_ += "do"; return block(*node.kids[0], "end");
            case Form::Return:
            case Form::Break:
                out_.append(isLast ? "" : "do ")
                    .append(node.form == Form::Break ? "break"
                            : node.kids.empty()      ? "return"
                                                     : "return ");
                list(node.kids, true);
                out_ += isLast ? "" : " end";
                return;
            case Form::While:
                out_ += "while ";
                expression(*node.kids[0]);
                out_ += " do";
                return block(*node.kids[1], "end");
            case Form::Repeat:
                out_ += "repeat";
                block(*node.kids[1], "until ");
                return expression(*node.kids[0]);
            case Form::NumericFor:
            case Form::GenericFor:
                out_ += "for ";
                list(node.kids[0]->kids, false);
                out_ += node.form == Form::NumericFor ? " = " : " in ";
                list(node.kids[1]->kids, false);
                out_ += " do";
                return block(*node.kids[2], "end");
            default: return expression(node);
        }
    }

    static bool startsWithBracket(const Node& statement) {
        if (statement.form != Form::Call && (statement.form != Form::Assign || definesFunction(statement)))
            return false;
        const Node* first = statement.form == Form::Call ? &statement : statement.kids[0]->kids[0];
        while (first->form >= Form::Index && first->form <= Form::Call) first = first->kids[0];
        return !isPrefix(*first);
    }

    void statements(const Node& node) {
        const Node* previous = nullptr;
        for (const Node* const& one : node.kids) {
            // Without a semicolon, a bracket would call what the line before ends in.
            if (previous && startsWithBracket(*one)) out_ += ';';
            if (previous && (definesFunction(*one) || definesFunction(*previous))) out_ += '\n';
            line();
            statement(*one, &one == &node.kids.back());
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
