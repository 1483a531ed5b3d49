#include "lua/analysis/catalog_match.h"

#include <algorithm>
#include <memory>

#include "base/encoding.h"
#include "base/text.h"
#include "lua/analysis/call_instances.h"
#include "lua/analysis/describe.h"
#include "lua/analysis/naming.h"

namespace lupatch::analysis {
namespace {

using Placeholder = NameTemplate::Placeholder;

/// Numbers in a table that is passed as an argument count as that argument, down to this depth.
constexpr int kDeepestTableArgument = 3;

/// How far one attempt at matching goes before it leaves a value or a call as it is written.
struct Effort {
    uint64_t stepsPerLookup = 0;
    size_t instancesPerCall = 0;
};

/// Each is tried when the one before has used up the budget. The second still follows a table of some hundred rows,
/// and the third a local, a global or a plain field.
constexpr std::array<Effort, 3> kEfforts = {{{UINT64_MAX, SIZE_MAX}, {1024, 256}, {16, 1}}};

/// What the placeholders of one use are filled from.
struct NamedNumber {
    const CatalogEntry* entry = nullptr;
    const Instance* instance = nullptr;
    NodeId number = kNone;
    /// Which argument of the call the number is.
    int position = 0;
    /// Counts from 1 among the matches of the same call or field, for `{n}`.
    int count = 0;
};

/// An empty placeholder leaves two dots in a name, or stray spaces in a label. These two functions remove them.
std::string nameFromTemplateText(const std::string& filled) {
    std::vector<std::string> parts;
    for (const std::string_view part : split(filled, '.')) {
        if (!part.empty()) parts.push_back(namePart(part));
    }
    return join(parts, ".");
}

std::string labelFromTemplateText(const std::string& filled) {
    const std::string label(trim(replaceAll(replaceAll(printable(filled), "  ", " "), " ,", ",")));
    return upperCase(label.substr(0, 1)) + label.substr(std::min<size_t>(1, label.size()));
}

class Matcher {
public:
    Matcher(const Flow& flow, uint64_t steps, const Catalog& catalog, std::string_view script)
        : flow_(flow), budget_(steps), script_(script) {
        for (const CatalogEntry& entry : catalog.entries()) {
            if (matchesPattern(entry.script, script)) entries_.push_back(&entry);
        }
    }

    /// False if no name in the script is that of a call in the catalog. Then no value needs to be followed at all.
    bool mentionsKnownCall() const {
        std::set<std::string_view> names;
        for (const Node& node : flow_.nodes) names.insert(node.text);
        return std::ranges::any_of(entries_, [&](const CatalogEntry* entry) {
            const auto isItsName = [&](std::string_view name) { return matchesPattern(entry->call, name); };
            return !entry->call.empty() && std::ranges::any_of(names, isItsName);
        });
    }

    void matchCalls(Effort effort) {
        resolver_ = std::make_unique<Resolver>(flow_, budget_, effort.stepsPerLookup);
        for (int call = 0; call < static_cast<int>(flow_.calls.size()); ++call) {
            Instance instance{.call = call};
            for (const CatalogEntry* entry : entries_) {
                if (!calledName(*entry, call).empty()) instance.entries.push_back(entry);
            }
            if (instance.entries.empty()) continue;
            std::ranges::move(expandCall(flow_, *resolver_, budget_, instance, effort.instancesPerCall),
                              std::back_inserter(instances_));
        }
        const auto order = [&](int call) { return flow_.calls[call].order; };
        std::ranges::stable_sort(instances_, [&](const Instance& a, const Instance& b) {
            return std::ranges::lexicographical_compare(a.chain, b.chain, {}, order, order);
        });
        for (const Instance& instance : instances_) matchInstance(instance);
    }

    /// Adds the numbers that are known by the field that holds them, and returns all that was matched.
    std::vector<Use> finish() {
        matchFields();
        return std::move(uses_);
    }

private:
    /// The name of the call's function that fits the entry; empty if none does.
    std::string_view calledName(const CatalogEntry& entry, int call) {
        budget_.spend(resolver_->calleeNames(call).size() / 16);
        for (const std::string_view name : resolver_->calleeNames(call)) {
            if (!entry.call.empty() && matchesPattern(entry.call, name)) return name;
        }
        return {};
    }

    std::string_view originName(const Origin& origin) const {
        const Node& node = flow_[origin.node];
        if (node.type == Node::Type::String) return node.text;
        if (node.type == Node::Type::Literal && !flow_.literals[node.index].hashName.empty()) {
            return flow_.literals[node.index].hashName;
        }
        return origin.name;
    }

    /// The identifier that an argument is written with; empty where it has none, or several.
    std::string_view argumentName(const CatalogEntry& entry, const Instance& instance, int position) {
        const NodeId node = argumentAt(flow_.calls[instance.call], entry, position);
        std::set<std::string_view> names;
        for (const Origin& origin :
             node == kNone ? std::vector<Origin>() : resolver_->resolve(node, instance.assumptions).origins) {
            if (flow_[origin.node].type != Node::Type::Keyword) names.insert(originName(origin));
        }
        return names.size() == 1 ? *names.begin() : "";
    }

    /// The variable that holds a method's object, or else the object's number in the script.
    std::string objectName(const CatalogEntry& entry, const Instance& instance) {
        const NodeId node = argumentAt(flow_.calls[instance.call], entry, 0);
        const auto origins =
            node == kNone ? std::vector<Origin>() : resolver_->resolve(node, instance.assumptions).origins;
        if (origins.empty()) return {};
        const Node& object = flow_[origins[0].node];
        // An object that a wrapper or a loop makes is another one each time round.
        Assumptions making = instance.assumptions;
        std::erase_if(making, [&](const Assumption& assumption) {
            if (assumption.type == Assumption::Type::Caller) return assumption.subject != object.function;
            return assumption.type == Assumption::Type::Edge || assumption.subject > origins[0].node;
        });
        const NodeId written = flow_[node].type == Node::Type::Result ? node : origins[0].node;
        const auto next = static_cast<int>(objectNumbers_.size()) + 1;
        const int number = objectNumbers_.try_emplace({written, making}, next).first->second;
        std::string_view name = origins[0].name.empty() ? nameOfHolder(flow_, written) : origins[0].name;
        if (!making.empty()) name = nameOfHolder(flow_, flow_.calls[instance.chain[0]].result);
        return name.empty() ? std::to_string(number) : std::string(name);
    }

    /// The last two words that lead to a field's table, as in "machete bonus".
    std::string tableName(NodeId number) const {
        const std::string role = roleOf(flow_, number);
        const std::vector<std::string_view> parts = split(role, '.');
        return fmt::format("{}",
                           fmt::join(parts.end() - std::min<ptrdiff_t>(3, std::ssize(parts)), parts.end() - 1, "_"));
    }

    std::string functionName(const NamedNumber& named) const {
        const int function =
            named.instance ? flow_.calls[named.instance->chain[0]].site.function : flow_[named.number].function;
        const std::string name = describeFunction(flow_, function);
        return name.substr(name.rfind('.') + 1);
    }

    std::string identifierFor(const Placeholder& placeholder, const NamedNumber& named) {
        using Type = Placeholder::Type;
        if (placeholder.type == Type::Script) return std::string(script_);
        if (placeholder.type == Type::Function) return functionName(named);
        if (placeholder.type == Type::Field) return std::string(nameOfHolder(flow_, named.number));
        if (placeholder.type == Type::Count) return std::to_string(named.count);
        if (!named.instance) return placeholder.type == Type::Object ? tableName(named.number) : "";
        const CatalogEntry& entry = *named.entry;
        switch (placeholder.type) {
            case Type::Call: return std::string(calledName(entry, named.instance->call));
            case Type::Object: return objectName(entry, *named.instance);
            case Type::Position: return std::to_string(named.position);
            case Type::FirstName:
                return named.position == 1 ? "" : std::string(argumentName(entry, *named.instance, 1));
            default: break;
        }
        std::string name(argumentName(entry, *named.instance, placeholder.argument));
        if (name.empty()) name = functionName(named);
        return name.empty() ? "value" : name;
    }

    void applyEntry(const NamedNumber& named, Use& use) {
        const CatalogEntry& entry = *named.entry;
        const auto word = [&](const Placeholder& placeholder) {
            return placeholder.shorten(identifierFor(placeholder, named));
        };
        use.name = nameFromTemplateText(
            entry.name.fill([&](const Placeholder& placeholder) { return namePart(word(placeholder)); }));
        use.label = labelFromTemplateText(entry.label.fill(
            [&](const Placeholder& placeholder) { return replaceAll(lowerCase(word(placeholder)), "_", " "); }));
        use.group = printable(entry.group);
        use.role = entry.role;
        use.range = entry.range;
        use.isHash = use.isHash && (entry.role == Role::Identifier || !use.hashName.empty());
    }

    /// The literals that an argument may be, and at most one node that stands for all that is computed.
    void collectNumbers(NodeId node, const Assumptions& assumptions, int tableDepth, std::vector<NodeId>& numbers,
                        NodeId& computed) {
        for (const Origin& origin : resolver_->resolve(node, assumptions).origins) {
            const Node::Type type = flow_[origin.node].type;
            if (type == Node::Type::Literal) {
                numbers.push_back(origin.node);
            } else if (type == Node::Type::Table) {
                for (const NodeId item : tableDepth > 0 ? resolver_->contentsOf(origin.node) : std::vector<NodeId>()) {
                    collectNumbers(item, assumptions, tableDepth - 1, numbers, computed);
                }
            } else if (type != Node::Type::Keyword && type != Node::Type::String && type != Node::Type::Closure) {
                computed = origin.node;
            }
        }
    }

    /// The tests that lead to each call of the chain and to the number, without repeating those that they share.
    std::string conditionOf(const Instance& instance, NodeId number) const {
        std::vector<std::string> parts;
        const auto add = [&](GuardId guard) {
            const std::string text = describeGuard(flow_, guard);
            if (!parts.empty() && text.starts_with(parts.back())) parts.pop_back();
            if (!text.empty() && (parts.empty() || !parts.back().starts_with(text))) parts.push_back(text);
        };
        for (const int call : instance.chain) add(flow_.calls[call].site.guard);
        if (flow_[number].type == Node::Type::Literal) add(flow_.literals[flow_[number].index].site.guard);
        return join(parts, " and ");
    }

    /// Whether a computed argument is worth listing. It always is if the entry names that argument. An entry that takes
    /// every argument lists arithmetic, and where a more exact entry also fits the call, anything but a bare global.
    bool mayBePoints(const CatalogEntry& entry, const Instance& instance, NodeId computed) const {
        if (entry.argument != 0 || flow_[computed].type == Node::Type::Operation) return true;
        return instance.entries[0]->argument != 0 && flow_[computed].type != Node::Type::Global;
    }

    /// Adds a value for each number that the argument may be. Returns false if there is none.
    bool matchArgument(const CatalogEntry& entry, const Instance& instance, int position) {
        const NodeId argument = argumentAt(flow_.calls[instance.call], entry, position);
        if (argument == kNone) return false;
        std::vector<NodeId> numbers;
        NodeId computed = kNone;
        collectNumbers(argument, instance.assumptions, kDeepestTableArgument, numbers, computed);
        std::ranges::sort(numbers);
        if (computed != kNone && isScoring(entry.role) && mayBePoints(entry, instance, computed))
            numbers.push_back(computed);
        if (numbers.empty()) return false;

        const int count =
            callCounts_[entry.call].try_emplace(&instance, callCounts_[entry.call].size() + 1).first->second;
        const Call& outermost = flow_.calls[instance.chain[0]];
        for (const NodeId number : numbers) {
            budget_.spend(32);
            const bool isLiteral = flow_[number].type == Node::Type::Literal;
            Use use = isLiteral ? plainUse(flow_, flow_.literals[flow_[number].index])
                                : Use{.text = describeValue(flow_, number), .line = outermost.site.line};
            applyEntry({&entry, &instance, number, position, count}, use);
            if (!listed_.emplace(instance.call, use.name, number).second) continue;
            use.function = describeFunction(flow_, outermost.site.function);
            use.call = describeCall(flow_, instance.chain[0]);
            use.condition = conditionOf(instance, number);
            uses_.push_back(std::move(use));
        }
        return true;
    }

    bool passesWhereTests(const CatalogEntry& entry, const Instance& instance) {
        return std::ranges::all_of(entry.where, [&](const auto& test) {
            return matchesPattern(test.second, argumentName(entry, instance, test.first));
        });
    }

    /// Each argument goes to the first entry that fits. An entry for all arguments applies only if no other did.
    void matchInstance(const Instance& instance) {
        std::set<int> taken;
        for (const CatalogEntry* entry : instance.entries) {
            if (taken.contains(entry->argument) || !passesWhereTests(*entry, instance)) continue;
            if (entry->argument != 0) {
                if (matchArgument(*entry, instance, entry->argument)) taken.insert(entry->argument);
            } else if (taken.empty()) {
                const auto count = static_cast<int>(flow_.calls[instance.call].arguments.size());
                for (int position = 1; position <= count; ++position) matchArgument(*entry, instance, position);
                return;
            }
        }
    }

    void matchFields() {
        std::map<const CatalogEntry*, int> counts;
        for (const Literal& literal : flow_.literals) {
            const std::string_view holder = nameOfHolder(flow_, literal.node);
            const auto entry = std::ranges::find_if(entries_, [&](const CatalogEntry* candidate) {
                return !holder.empty() && !candidate->field.empty() && matchesPattern(candidate->field, holder);
            });
            if (entry == entries_.end()) continue;
            uses_.push_back(plainUse(flow_, literal));
            applyEntry({*entry, nullptr, literal.node, 0, ++counts[*entry]}, uses_.back());
        }
    }

    const Flow& flow_;
    Budget budget_;
    std::string_view script_;
    /// Made only when calls are matched.
    std::unique_ptr<Resolver> resolver_;
    std::vector<const CatalogEntry*> entries_;
    std::vector<Instance> instances_;
    std::map<std::string, std::map<const Instance*, int>> callCounts_;
    std::map<std::pair<NodeId, Assumptions>, int> objectNumbers_;
    /// The call, name and number of each value so far. Two instances that agree in all three are one value.
    std::set<std::tuple<int, std::string, NodeId>> listed_;
    std::vector<Use> uses_;
};

}  // namespace

Use plainUse(const Flow& flow, const Literal& literal) {
    const int call = enclosingCall(flow, literal.node);
    return {.literal = static_cast<uint32_t>(flow[literal.node].index),
            .value = literal.value,
            .text = literal.value.text(),
            .isHash = looksLikeHash(flow, literal),
            // The comment that names a hash stays when its number is changed.
            .hashName = nameHash(literal.hashName) == literal.value.bits() ? printable(literal.hashName) : "",
            .function = describeFunction(flow, literal.site.function),
            .call = call == kNone ? "" : describeCall(flow, call),
            .condition = describeGuard(flow, literal.site.guard),
            .line = literal.site.line};
}

std::vector<Use> matchCatalog(const Flow& flow, uint64_t steps, const Catalog& catalog, std::string_view script) {
    Matcher fieldsOnly(flow, steps, catalog, script);
    if (!fieldsOnly.mentionsKnownCall()) return fieldsOnly.finish();
    for (const Effort effort : kEfforts) {
        try {
            Matcher matcher(flow, steps, catalog, script);
            matcher.matchCalls(effort);
            return matcher.finish();
        } catch (const OutOfSteps&) {
            // The next attempt follows less.
        }
    }
    return fieldsOnly.finish();
}

}  // namespace lupatch::analysis
