#include "decompiler/variable_names.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/limits.h"
#include "base/text.h"
#include "lua/lexer.h"

namespace lupatch::decompiler {
namespace {

/// Makes a name from that of a function or field: `GameMode_Find` gives `gameMode`, and `GetHealth` gives `health`.
/// Returns an empty string where that is no identifier.
std::string nounFrom(std::string_view word) {
    word = word.substr(word.rfind('.') + 1, 40);
    for (const std::string_view verb : {"get", "set", "create", "new", "find", "make"}) {
        const std::string lower = lowerCase(word);
        const bool leads = lower.starts_with(verb) && word.size() > verb.size() + 1 &&
                           (word[verb.size()] == '_' || word[verb.size()] != lower[verb.size()]);
        if (leads) word.remove_prefix(verb.size() + (word[verb.size()] == '_' ? 1 : 0));
        if (!leads && lower.ends_with("_" + std::string(verb))) word.remove_suffix(verb.size() + 1);
    }
    std::string noun = upperCase(word) == word ? lowerCase(word) : std::string(word);
    if (!noun.empty()) noun[0] = lowerCase(noun[0]);
    return lua::isIdentifier(noun) ? noun : "";
}

/// Returns the name of a global, a field or a method, and an empty string for any other node.
std::string_view wordOf(const Node& node) {
    if (node.form == Form::Index || node.form == Form::Method)
        return node.kids[1]->form == Form::String ? node.kids[1]->text : "";
    return node.form == Form::Global ? node.text : "";
}

std::string nameFromValue(const Node& value) {
    if (value.isLogical()) return nameFromValue(*value.kids[value.text == "or" ? 0 : 1]);
    if (value.form != Form::Call) return nounFrom(wordOf(value));
    const std::string_view called = wordOf(*value.kids[0]);
    if (called == "require" && value.kids.size() > 1) return nounFrom(value.kids[1]->text);
    if (lowerCase(called) == "new" && !value.kids[0]->kids.empty()) return nounFrom(wordOf(*value.kids[0]->kids[0]));
    return nounFrom(called);
}

std::string_view nameFromKind(const Node& value) {
    if (value.form == Form::Table) return "items";
    if (value.form == Form::Function) return "helper";
    if (value.form == Form::String || value.is(Form::Binary, "..")) return "text";
    if (value.isComparison() || value.is(Form::Keyword, "true") || value.is(Form::Keyword, "false") ||
        value.is(Form::Unary, "not"))
        return "flag";
    if (value.is(Form::Unary, "#")) return "count";
    return value.form == Form::Number || (value.form == Form::Binary && !value.isLogical()) ? "amount" : "value";
}

class Namer {
public:
    /// Gathers the globals, and what each variable's uses suggest.
    void survey(const Node& node, FunctionTree& tree, size_t depth) {
        limits::require(depth, limits::kDecompiledNesting, "the nesting");
        if (node.form == Form::Global) globals_.insert(node.text);
        if (node.form == Form::Method) methods_.insert(node.kids[1]->text);
        if (node.form == Form::Index || node.form == Form::Method) objects_.insert(node.kids[0]->variable);
        if (node.form == Form::Field && node.kids.size() == 2 && node.kids[0]->isFieldName())
            suggest(*node.kids[1], node.kids[0]->text);
        if (node.form == Form::Assign && node.kids[1]->kids.size() == 1)
            suggest(*node.kids[1]->kids[0], wordOf(*node.kids[0]->kids[0]));
        if (node.form == Form::Call && node.kids.size() == 2 && lowerCase(wordOf(*node.kids[0])).starts_with("set"))
            suggest(*node.kids[1], wordOf(*node.kids[0]));
        if (node.form == Form::Call && node.kids.size() > 4 &&
            wordOf(*node.kids[0]).find("AddScore") != std::string_view::npos) {
            suggest(*node.kids[2], "event");
            suggest(*node.kids[4], "points");
        }
        if (node.form == Form::Function)
            survey(*tree.children[node.index]->body, *tree.children[node.index], depth + 1);
        for (const Node* kid : node.kids) survey(*kid, tree, depth + 1);
    }

    void nameFunction(FunctionTree& tree) {
        const size_t outer = inScope_.size();
        for (size_t i = 0; i < tree.code.parameterCount; ++i)
            declare(*tree.parameters[i], i == 0 && tree.isMethod ? "self" : "", fmt::format("arg{}", i + 1));
        tree.isMethod = tree.isMethod && tree.parameters[0]->name == "self";
        visit(*tree.body, tree);
        forgetNamesAfter(outer);
    }

private:
    void suggest(const Node& value, std::string_view word) {
        if (value.variable && !nounFrom(word).empty()) suggestions_.try_emplace(value.variable, nounFrom(word));
    }

    void declare(Variable& variable, const std::string& fromValue, std::string_view fallback) {
        const auto suggestion = suggestions_.find(&variable);
        const bool wasGiven = lua::isIdentifier(variable.name);
        std::string stem(fallback);
        if (suggestion != suggestions_.end()) stem = suggestion->second;
        if (!fromValue.empty()) stem = fromValue;
        if (wasGiven) stem = variable.name;
        const auto isTaken = [&](const std::string& name) {
            return names_.contains(name) || globals_.contains(name) || name == "arg";
        };
        variable.name = stem;
        for (int count = 2; isTaken(variable.name); ++count)
            variable.name = fmt::format("{}{}{}", stem, isDigit(stem.back()) ? "_" : "", count);
        inScope_.push_back(names_.insert(variable.name).first);
    }

    void forgetNamesAfter(size_t outer) {
        for (; inScope_.size() > outer; inScope_.pop_back()) names_.erase(inScope_.back());
    }

    /// A function that is stored in a field is taken for a method if the script calls that name with a colon, or if it
    /// looks like a member of a class.
    void markMethod(const Node& assign, FunctionTree& tree) const {
        const std::vector<Node*>& values = assign.kids[1]->kids;
        const Node& target = *assign.kids[0]->kids[0];
        if (values.size() != 1 || values[0]->form != Form::Function || target.form != Form::Index ||
            !target.kids[1]->isFieldName())
            return;
        FunctionTree& function = *tree.children[values[0]->index];
        if (function.code.parameterCount == 0) return;
        const Variable* first = function.parameters[0];
        const bool looksLikeClass =
            target.kids[0]->form == Form::Global &&
            (objects_.contains(first) || lowerCase(target.kids[1]->text[0]) != target.kids[1]->text[0]);
        function.isMethod =
            first->name.empty() ? looksLikeClass || methods_.contains(target.kids[1]->text) : first->name == "self";
    }

    void visitLoop(const Node& loop, FunctionTree& tree) {
        visit(*loop.kids[1], tree);
        const Node& source = *loop.kids[1]->kids[0];
        const bool counts =
            loop.form == Form::NumericFor || (source.form == Form::Call && wordOf(*source.kids[0]) == "ipairs");
        const size_t outer = inScope_.size();
        const std::vector<Node*>& variables = loop.kids[0]->kids;
        for (const Node* variable : variables) {
            const bool isKey = variable == variables[0] && (counts || variables.size() > 1);
            const std::string counter = names_.contains("i") ? "j" : "i";
            declare(*variable->variable, isKey && counts ? counter : "", isKey ? "key" : "item");
        }
        visit(*loop.kids[2], tree);
        forgetNamesAfter(outer);
    }

    void visitLocal(const Node& local, FunctionTree& tree) {
        const std::vector<Node*>& variables = local.kids[0]->kids;
        const Node* value = local.kids[1]->kids.empty() ? nullptr : local.kids[1]->kids[0];
        for (const Node* variable : variables) {
            const bool isFirst = value && variable == variables[0];
            declare(*variable->variable, isFirst ? nameFromValue(*value) : "",
                    isFirst ? nameFromKind(*value) : "value");
        }
        visit(*local.kids[1], tree);
    }

    void visit(const Node& node, FunctionTree& tree) {
        const size_t outer = inScope_.size();
        if (node.form == Form::Function) return nameFunction(*tree.children[node.index]);
        if (node.form == Form::Local) return visitLocal(node, tree);
        if (node.form == Form::NumericFor || node.form == Form::GenericFor) return visitLoop(node, tree);
        if (node.form == Form::Assign) markMethod(node, tree);
        if (node.form == Form::Repeat) {
            // Its condition sees the locals of its body.
            for (const Node* statement : node.kids[1]->kids) visit(*statement, tree);
            visit(*node.kids[0], tree);
        } else {
            for (const Node* kid : node.kids) visit(*kid, tree);
        }
        forgetNamesAfter(outer);
    }

    std::set<std::string_view> globals_;
    std::set<std::string_view> methods_;
    /// The variables that the script indexes or calls methods on.
    std::set<const Variable*> objects_;
    std::map<const Variable*, std::string> suggestions_;
    /// The names that are in scope, and the same in the order of their declarations.
    std::set<std::string> names_;
    std::vector<std::set<std::string>::iterator> inScope_;
};

}  // namespace

void nameVariables(FunctionTree& main) {
    Namer namer;
    namer.survey(*main.body, main, 0);
    namer.nameFunction(main);
}

}  // namespace lupatch::decompiler
