// Goes through the names of the woven text once, in the compiler's order, and asks two things of each use.
//
// What is meant? A name from the script means what it meant there. A written name means the latest written
// declaration of its own hunk, else the script's local that its hunk binds it to, else a written declaration of
// another hunk, else a global if the hunk lists it as one. Any other name was typed into the patch by hand, and means
// what Lua finds under it. The use is then spelled as its declaration is.
//
// What would Lua find? If another local of that spelling is in the way, one of the two gets a name that the text
// does not have yet. It is the written one wherever there is a choice, so that the script's own bytes stay.
#include "patch/local_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_set>

namespace lupatch::patch {
namespace {

class LocalNamer {
public:
    LocalNamer(const Woven& woven, const Script& script, const std::vector<Fit>& fits)
        : woven_(woven), script_(script), fits_(fits), tree_(parseTree(woven.text)) {
        for (NodeId id = 0; id < script.nodes.size(); ++id) {
            if (!script[id].name.empty()) scriptNames_[script[id].token] = id;
            taken_.emplace(script[id].name);
        }
        for (const Fit& fit : fits) {
            for (size_t i = 0; i < fit.declarations.size(); ++i) {
                const Binding& binding = fit.hunk->bindings[i];
                if (binding.becomesGlobal) {
                    freed_[fit.declarations[i]] = binding.name;
                } else {
                    bindings_[{&fit, binding.name, binding.declaration}] = fit.declarations[i];
                }
            }
        }
        std::map<std::pair<const Fit*, std::string_view>, size_t> counts;
        for (NodeId id = 0; id < tree_.nodes.size(); ++id) {
            taken_.emplace(tree_[id].name);
            if (tree_[id].type != NodeType::Declaration) continue;
            const Fit* fit = fitOf(id);
            const size_t count = ++counts[{fit, tree_[id].name}];
            standsFor_[id] = fit == nullptr ? inScript(id) : boundTo(*fit, tree_[id].name, count);
            if (standsFor_[id] == kNoNode && bindings_.contains({fit, tree_[id].name, count}))
                replacesGlobal_.insert(id);
        }
    }

    NamedText run() {
        for (const auto [type, id] : tree_.scopeEvents) {
            if (type == ScopeEvent::Type::Open) scopes_.emplace_back();
            if (type == ScopeEvent::Type::Close) closeScope();
            if (type == ScopeEvent::Type::Declare) declare(id);
            if (type == ScopeEvent::Type::Use) use(id);
            if (!result_.misfit.empty()) return result_;
        }
        size_t at = 0;
        for (NodeId id = 0; id < tree_.nodes.size(); ++id) {
            const auto meant = meant_.find(id);
            if (meant == meant_.end() || !tree_.hasToken(id)) continue;
            result_.text.append(woven_.text, at, tree_[id].token - at).append(spelling_[meant->second]);
            at = tree_[id].token + tree_[id].name.size();
        }
        result_.text.append(woven_.text, at);
        return result_;
    }

private:
    /// Declarations that are in scope, the innermost last.
    using Stack = std::vector<NodeId>;

    static NodeId innermost(const Stack& stack) { return stack.empty() ? kNoNode : stack.back(); }

    const Fit* fitOf(NodeId id) const { return woven_.stretchAt(tree_[id].token).fit; }

    /// For a name that was copied from the script, its declaration there.
    NodeId inScript(NodeId id) const {
        const Stretch& stretch = woven_.stretchAt(tree_[id].token);
        const auto name = scriptNames_.find(stretch.sourceAt + tree_[id].token - stretch.at);
        return name == scriptNames_.end() ? kNoNode : script_[name->second].declaration;
    }

    NodeId boundTo(const Fit& fit, std::string_view name, size_t declaration) const {
        const auto found = bindings_.find({&fit, name, declaration});
        return found == bindings_.end() ? kNoNode : found->second;
    }

    void enter(Stack& stack, NodeId id) {
        stack.push_back(id);
        scopes_.back().push_back(&stack);
    }

    void closeScope() {
        for (Stack* stack : scopes_.back()) stack->pop_back();
        scopes_.pop_back();
    }

    void declare(NodeId id) {
        const Node& node = tree_[id];
        const NodeId old = standsFor_[id];
        meant_[id] = id;
        spelling_[id] = old == kNoNode || node.isUnwrittenSelf ? node.name : script_[old].name;
        enter(bySpelling_[spelling_[id]], id);
        if (old != kNoNode) enter(byScriptLocal_[old], id);
        if (replacesGlobal_.contains(id)) enter(byScriptGlobal_[node.name], id);
        if (const Fit* fit = fitOf(id)) {
            enter(byWrittenName_[{fit, node.name}], id);
            if (old == kNoNode) enter(byWrittenName_[{nullptr, node.name}], id);
        }
    }

    void use(NodeId id) {
        const Fit* fit = fitOf(id);
        const NodeId meant = fit == nullptr ? meantByScript(id) : meantByHunk(*fit, tree_[id].name);
        if (meant != kNoNode) meant_[id] = meant;
        const std::string spelling = spelling_.try_emplace(meant == kNoNode ? id : meant, tree_[id].name).first->second;
        uncover(meant, spelling, fit);
    }

    NodeId meantByScript(NodeId id) {
        const NodeId old = inScript(id);
        if (old == kNoNode) return innermost(byScriptGlobal_[tree_[id].name]);
        if (const auto freed = freed_.find(old); freed != freed_.end()) {
            // The name is a global now, so it has no declaration to be spelled after.
            meant_[id] = id;
            spelling_[id] = freed->second;
            return kNoNode;
        }
        const NodeId meant = innermost(byScriptLocal_[old]);
        if (meant == kNoNode)
            refuse(removerOf(old), fmt::format("other code still uses the local '{}'", tree_[id].name));
        return meant;
    }

    NodeId meantByHunk(const Fit& fit, std::string_view name) {
        NodeId meant = innermost(byWrittenName_[{&fit, name}]);
        if (meant != kNoNode) return meant;
        if (const NodeId old = boundTo(fit, name, 0); old != kNoNode) {
            meant = innermost(byScriptLocal_[old]);
            if (meant == kNoNode) refuse(&fit, fmt::format("the local '{}' is not declared at its place", name));
            return meant;
        }
        meant = innermost(byWrittenName_[{nullptr, name}]);
        return meant != kNoNode || fit.hunk->globals.contains(name) ? meant : innermost(bySpelling_[std::string(name)]);
    }

    /// Renames locals until Lua finds `meant` under its spelling. For a global, `meant` is kNoNode.
    void uncover(NodeId meant, const std::string& spelling, const Fit* user) {
        const Stack& stack = bySpelling_[spelling];
        for (auto found = stack.rbegin(); found != stack.rend() && *found != meant; ++found) {
            if (spelling_[*found] != spelling) continue;
            const bool canRenameMeant = meant != kNoNode && !tree_[meant].isUnwrittenSelf;
            const bool isFixed = tree_[*found].isUnwrittenSelf;
            if (canRenameMeant && (isFixed || (fitOf(*found) == nullptr && fitOf(meant) != nullptr))) {
                rename(meant);
                return;
            }
            if (isFixed) refuse(user != nullptr ? user : fitOf(*found), "'self' would come to mean another object");
            rename(*found);
        }
    }

    void rename(NodeId declaration) {
        const std::string stem = spelling_[declaration];
        size_t& suffix = lastSuffix_.try_emplace(stem, 1).first->second;
        do {
            spelling_[declaration] = stem + std::to_string(++suffix);
        } while (!taken_.insert(spelling_[declaration]).second);
    }

    const Fit* removerOf(NodeId declaration) const {
        for (NodeId id = declaration; id != kNoNode; id = script_[id].parent) {
            for (const Fit& fit : fits_) {
                if (std::ranges::count(fit.removed, id) != 0) return &fit;
            }
        }
        return nullptr;
    }

    void refuse(const Fit* culprit, std::string cause) { result_ = {{}, std::move(cause), culprit}; }

    const Woven& woven_;
    const Script& script_;
    const std::vector<Fit>& fits_;
    const Tree tree_;
    /// The names of the script by their offsets.
    std::unordered_map<size_t, NodeId> scriptNames_;
    /// The script's declaration for each hunk, name and Binding::declaration.
    std::map<std::tuple<const Fit*, std::string_view, size_t>, NodeId> bindings_;
    /// For each declaration, the script's declaration that it is or replaces, or kNoNode.
    std::unordered_map<NodeId, NodeId> standsFor_;
    /// The written declarations that take the place of a global, and the script's locals that become one.
    std::unordered_set<NodeId> replacesGlobal_;
    std::unordered_map<NodeId, std::string_view> freed_;
    /// For each name that may need another spelling, the node whose spelling it takes.
    std::unordered_map<NodeId, NodeId> meant_;
    std::unordered_map<NodeId, std::string> spelling_;
    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string, size_t> lastSuffix_;

    std::unordered_map<std::string, Stack> bySpelling_;
    std::unordered_map<NodeId, Stack> byScriptLocal_;
    std::unordered_map<std::string_view, Stack> byScriptGlobal_;
    /// By hunk and name. The new locals of all hunks are also under no hunk.
    std::map<std::pair<const Fit*, std::string_view>, Stack> byWrittenName_;
    /// For each open scope, the stacks that it has added to.
    std::vector<std::vector<Stack*>> scopes_;
    NamedText result_;
};

}  // namespace

NamedText nameLocals(const Woven& woven, const Script& script, const std::vector<Fit>& fits) {
    return LocalNamer(woven, script, fits).run();
}

}  // namespace lupatch::patch
