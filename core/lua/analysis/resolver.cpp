#include "lua/analysis/resolver.h"

#include <algorithm>
#include <numeric>

namespace lupatch::analysis {
namespace {

/// Fields of fields, or calls within calls, deeper than this count as computed.
constexpr size_t kDeepestLookup = 8;

/// Ends one lookup, with all those inside it.
class LookupTooLong : public std::exception {};

const Assumption* findAssumption(const Assumptions& assumptions, Assumption::Type type, int subject) {
    const auto found = std::find_if(assumptions.rbegin(), assumptions.rend(), [&](const Assumption& assumption) {
        return assumption.type == type && assumption.subject == subject;
    });
    return found == assumptions.rend() ? nullptr : &*found;
}

std::string numericKey(double value) {
    return "#" + plainFigure(value);
}

}  // namespace

/// The search from one node. `outer` is the lookup that needs this one's answer, if there is one.
class Resolver::Lookup {
public:
    Lookup(Resolver& resolver, const Assumptions& assumptions, bool splitChoices, Lookup* outer = nullptr)
        : resolver_(resolver),
          flow_(resolver.flow_),
          assumptions_(assumptions),
          splitChoices_(splitChoices),
          outer_(outer),
          depth_(outer ? outer->depth_ + 1 : 0) {}

    Resolution run(NodeId start) {
        follow(start);
        while (!pending_.empty()) {
            current_ = pending_.back();
            pending_.pop_back();
            if (seen_.insert(current_.node).second) visit(flow_[current_.node]);
        }
        return std::move(result_);
    }

private:
    void follow(NodeId node) {
        resolver_.spendOnLookup();
        pending_.push_back({node, current_.name});
    }

    /// The last node is pushed first, so that origins come out in the order of the text.
    void followAll(const std::vector<NodeId>& nodes) {
        std::for_each(nodes.rbegin(), nodes.rend(), [this](NodeId node) { follow(node); });
    }

    template <class Stores>
    void followStores(const Stores& stores) {
        std::for_each(stores.rbegin(), stores.rend(), [this](int store) { follow(flow_.stores[store].value); });
    }

    void takeAsOrigin() {
        result_.origins.push_back(current_);
        result_.identities.insert(current_.node);
    }

    void noteName(std::string_view name) {
        current_.name = name;
        result_.names.push_back(name);
    }

    /// Only the first dependency is reported. The others show when the lookup is repeated under an assumption.
    template <class Choices>
    void reportCases(Assumption::Type type, int subject, const Choices& choices) {
        if (!result_.cases.empty()) return;
        for (const int choice : choices) result_.cases.push_back({type, subject, choice});
    }

    /// True if a further lookup would be too deep, or would ask a question that is already being asked.
    bool cannotDescend() const {
        for (const Lookup* lookup = outer_; lookup; lookup = lookup->outer_) {
            if (lookup->current_.node == current_.node && lookup->assumptions_ == assumptions_) return true;
        }
        return depth_ >= kDeepestLookup;
    }

    Resolution descend(NodeId node, const Assumptions& assumptions) {
        return Lookup(resolver_, assumptions, splitChoices_, this).run(node);
    }

    void visit(const Node& node) {
        if (const Assumption* key = findAssumption(assumptions_, Assumption::Type::Key, current_.node)) {
            const NodeId written = flow_.stores[key->choice].key;
            return written == kNone || written == current_.node ? takeAsOrigin() : follow(written);
        }
        switch (node.type) {
            case Node::Type::Global: return visitGlobal(node);
            case Node::Type::Index: return cannotDescend() ? takeAsOrigin() : visitIndex(node);
            case Node::Type::Result: return cannotDescend() ? takeAsOrigin() : visitResult(node);
            case Node::Type::Parameter: return visitParameter(node);
            case Node::Type::Choice: return visitChoice(flow_.merges[node.index]);
            case Node::Type::Captured:
                followAll(flow_.cells[node.index].innerWrites);
                return node.left != kNone ? follow(node.left) : followAll(flow_.cells[node.index].ownWrites);
            default: return takeAsOrigin();
        }
    }

    void visitGlobal(const Node& node) {
        noteName(node.text);
        const auto stores = resolver_.globalStores_.find(node.text);
        const auto isLocal = [&](int store) { return flow_.stores[store].function == node.function; };
        const bool known = stores != resolver_.globalStores_.end();
        // If only this function stores the global, its latest store is the one that is read.
        if (known && node.left != kNone && isLocal(stores->second.front()) && isLocal(stores->second.back())) {
            return follow(node.left);
        }
        result_.identities.insert(resolver_.identityOfField(kNone, std::string(node.text)));
        if (known) {
            followStores(stores->second);
        } else {
            result_.origins.push_back(current_);
        }
    }

    void visitChoice(const Merge& merge) {
        if (merge.isLoop) return followAll(merge.inputs);
        if (const Assumption* edge = findAssumption(assumptions_, Assumption::Type::Edge, merge.place)) {
            return follow(merge.inputs[edge->choice]);
        }
        std::vector<int> edges(splitChoices_ ? merge.inputs.size() : 0);
        std::iota(edges.begin(), edges.end(), 0);
        reportCases(Assumption::Type::Edge, merge.place, edges);
        followAll(merge.inputs);
    }

    void visitParameter(const Node& node) {
        const bool isSelf = flow_.isSelf(current_.node);
        if (isSelf && !cannotDescend()) {
            result_.identities.merge(descend(flow_.ownerOf(node.index)->object, {}).identities);
        }
        if (const Assumption* caller = findAssumption(assumptions_, Assumption::Type::Caller, node.index)) {
            const std::vector<NodeId>& arguments = flow_.calls[caller->choice].arguments;
            if (node.slot < static_cast<int>(arguments.size())) follow(arguments[node.slot]);
            return;
        }
        const std::vector<int>& callers = resolver_.callers_[node.index];
        // One object serves every caller of a method, but a function in a table may just as well take a number first.
        const auto isMethodCall = [&](int call) { return flow_.calls[call].isMethod; };
        resolver_.spendOnLookup(callers.size() / 16);
        if (!isSelf || !std::ranges::all_of(callers, isMethodCall))
            reportCases(Assumption::Type::Caller, node.index, callers);
        takeAsOrigin();
    }

    void visitResult(const Node& node) {
        const std::vector<int>& targets = resolver_.targets_[node.index];
        if (targets.empty()) return takeAsOrigin();
        for (const int function : targets) {
            resolver_.spendOnLookup(flow_.functions[function].returns.size() / 16);
            Assumptions inside = assumptions_;
            inside.push_back({Assumption::Type::Caller, function, node.index});
            for (const std::vector<NodeId>& values : flow_.functions[function].returns) {
                if (node.slot >= static_cast<int>(values.size())) continue;
                Resolution returned = descend(values[node.slot], inside);
                for (const Origin& origin : returned.origins) {
                    result_.origins.push_back({origin.node, origin.name.empty() ? current_.name : origin.name});
                }
                result_.names.insert(result_.names.end(), returned.names.begin(), returned.names.end());
                result_.identities.merge(returned.identities);
                if (result_.cases.empty()) result_.cases = std::move(returned.cases);
            }
        }
    }

    /// The keys that an index may have; none where that is not known.
    std::vector<std::string> possibleKeys(NodeId key) {
        if (const Assumption* bound = findAssumption(assumptions_, Assumption::Type::Key, key)) {
            return {resolver_.keyOfStore_[bound->choice]};
        }
        Resolution resolved = descend(key, assumptions_);
        if (result_.cases.empty()) result_.cases = std::move(resolved.cases);
        std::vector<std::string> keys;
        for (const Origin& origin : resolved.origins) {
            const auto text = resolver_.keyOf(origin);
            if (!text) return {};
            keys.push_back(*text);
        }
        return keys;
    }

    /// The stores into these objects under these keys, or under any key if none is given.
    std::set<int> storesIn(const std::set<int>& objects, const std::vector<std::string>& keys) {
        std::set<int> stores;
        for (const int object : objects) {
            resolver_.spendOnLookup(1 + keys.size());
            const auto fields = resolver_.fieldStores_.find(object);
            if (fields == resolver_.fieldStores_.end()) continue;
            const auto take = [&](const std::set<int>& more) {
                resolver_.spendOnLookup(more.size());
                stores.insert(more.begin(), more.end());
            };
            for (const std::string& key : keys) {
                if (const auto field = fields->second.find(key); field != fields->second.end()) take(field->second);
            }
            if (!keys.empty()) continue;
            for (const auto& field : fields->second) take(field.second);
        }
        return stores;
    }

    /// A constructor fills a new object, not `self`, so `self.x` may be any `x` that a sibling method stores.
    std::set<int> storesOfSiblingMethods(std::string_view field, const std::set<int>& owners) {
        std::set<int> stores;
        for (const int store : resolver_.storesByFieldName_[field]) {
            resolver_.spendOnLookup();
            const FieldStore* method = flow_.ownerOf(flow_.stores[store].function);
            if (!method) continue;
            const std::set<int> owner = descend(method->object, {}).identities;
            if (std::ranges::any_of(owner, [&](int identity) { return owners.contains(identity); }))
                stores.insert(store);
        }
        return stores;
    }

    void visitIndex(const Node& node) {
        Resolution object = descend(node.left, assumptions_);
        const bool objectVaries = !object.cases.empty();
        if (result_.cases.empty() && node.op != lua::Op::Self) result_.cases = std::move(object.cases);
        const std::vector<std::string> keys = possibleKeys(node.right);
        const Node& key = flow_[node.right];
        if (key.type == Node::Type::String) noteName(key.text);
        for (const int identity : object.identities) {
            resolver_.spendOnLookup();
            if (keys.size() == 1) result_.identities.insert(resolver_.identityOfField(identity, keys[0]));
        }

        std::set<int> stores = storesIn(object.identities, keys);
        // A global as a key may be a name that the table also uses, or a variable.
        const bool unknownKey = keys.empty() || (stores.empty() && keys[0].starts_with('$') &&
                                                 !findAssumption(assumptions_, Assumption::Type::Key, node.right));
        if (unknownKey) {
            stores = storesIn(object.identities, {});
            if (!objectVaries) reportCases(Assumption::Type::Key, node.right, stores);
        }
        if (stores.empty() && key.type == Node::Type::String && flow_.isSelf(node.left)) {
            stores = storesOfSiblingMethods(key.text, object.identities);
        }
        if (stores.empty()) takeAsOrigin();
        followStores(stores);
    }

    Resolver& resolver_;
    const Flow& flow_;
    const Assumptions& assumptions_;
    bool splitChoices_;
    Lookup* outer_;
    size_t depth_;
    Origin current_;
    std::vector<Origin> pending_;
    std::set<NodeId> seen_;
    Resolution result_;
};

Resolver::Resolver(const Flow& flow, Budget& budget, uint64_t stepsPerLookup)
    : flow_(flow),
      budget_(budget),
      stepsPerLookup_(stepsPerLookup),
      keyOfStore_(flow.stores.size()),
      callers_(flow.functions.size()),
      targets_(flow.calls.size()),
      calleeNames_(flow.calls.size()) {
    indexStores();
    indexCalls();
}

Resolution Resolver::resolve(NodeId node, const Assumptions& assumptions, bool splitChoices) {
    stepsOfThisLookup_ = 0;
    try {
        return Lookup(*this, assumptions, splitChoices).run(node);
    } catch (const LookupTooLong&) {
        return unresolved(node);
    }
}

void Resolver::spendOnLookup(uint64_t steps) {
    stepsOfThisLookup_ += steps;
    if (stepsOfThisLookup_ > stepsPerLookup_) throw LookupTooLong();
    budget_.spend(steps);
}

/// The name that the value is read by is still known, so a call such as `engine.AddScore(...)` is still recognised.
Resolution Resolver::unresolved(NodeId node) const {
    const Node& read = flow_[node];
    const bool isNamedField = read.type == Node::Type::Index && flow_[read.right].type == Node::Type::String;
    if (!isNamedField && read.type != Node::Type::Global) return {.origins = {{node, {}}}};
    const std::string_view name = isNamedField ? flow_[read.right].text : read.text;
    return {.origins = {{node, name}}, .names = {name}};
}

std::vector<NodeId> Resolver::contentsOf(NodeId table) {
    std::set<int> stores;
    for (const auto& field : fieldStores_[table]) stores.insert(field.second.begin(), field.second.end());
    budget_.spend(stores.size());
    std::vector<NodeId> values;
    values.reserve(stores.size());
    for (const int store : stores) values.push_back(flow_.stores[store].value);
    return values;
}

std::optional<std::string> Resolver::keyOf(const Origin& key) const {
    const Node& node = flow_[key.node];
    if (node.type == Node::Type::String) return "." + std::string(node.text);
    if (node.type == Node::Type::Literal) return numericKey(flow_.literals[node.index].value.asDouble());
    if (node.type == Node::Type::Global) return "$" + std::string(node.text);
    return std::nullopt;
}

/// A node is its own identity, so those of fields are numbered after the last node. A global has the object kNone.
int Resolver::identityOfField(int object, const std::string& key) {
    const auto next = static_cast<int>(flow_.nodes.size() + fieldIdentities_.size());
    return fieldIdentities_.try_emplace({object, key}, next).first->second;
}

void Resolver::indexStores() {
    std::vector<int> fields;
    for (int i = 0; i < static_cast<int>(flow_.stores.size()); ++i) {
        const FieldStore& store = flow_.stores[i];
        const bool named = store.key != kNone && flow_[store.key].type == Node::Type::String;
        if (named) (store.object == kNone ? globalStores_ : storesByFieldName_)[flow_[store.key].text].push_back(i);
        if (store.object != kNone) fields.push_back(i);
    }
    // The second round finds objects that are reached through a field which is stored further down.
    for (int round = 0; round < 2; ++round) {
        for (const int i : fields) {
            const FieldStore& store = flow_.stores[i];
            if (round == 0 && store.key == kNone) keyOfStore_[i] = numericKey(store.position);
            if (round == 0 && store.key != kNone) {
                const std::vector<Origin> keys = resolve(store.key, {}).origins;
                keyOfStore_[i] = (keys.size() == 1 ? keyOf(keys[0]) : std::nullopt).value_or("?" + std::to_string(i));
            }
            for (const int object : resolve(store.object, {}).identities) {
                budget_.spend(4);
                fieldStores_[object][keyOfStore_[i]].insert(i);
            }
        }
    }
}

void Resolver::indexCalls() {
    std::vector<std::vector<int>> targets(flow_.calls.size());
    for (size_t call = 0; call < flow_.calls.size(); ++call) {
        const Resolution callee = resolve(flow_.calls[call].callee, {});
        calleeNames_[call] = callee.names;
        const auto aimAt = [&](const Node& node) {
            if (node.type == Node::Type::Closure) targets[call].push_back(node.index);
        };
        for (const Origin& origin : callee.origins) aimAt(flow_[origin.node]);
        // A method's object is often made elsewhere, so a method that the script defines once is taken by its name.
        if (targets[call].empty() && flow_.calls[call].isMethod && !callee.names.empty()) {
            const std::vector<int>& stores = storesByFieldName_[callee.names[0]];
            if (stores.size() == 1) aimAt(flow_[flow_.stores[stores[0]].value]);
        }
    }
    targets_ = std::move(targets);
    for (size_t call = 0; call < targets_.size(); ++call) {
        for (const int function : targets_[call]) callers_[function].push_back(static_cast<int>(call));
    }
}

}  // namespace lupatch::analysis
