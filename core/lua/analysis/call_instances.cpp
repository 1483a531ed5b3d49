#include "lua/analysis/call_instances.h"

#include <algorithm>

namespace lupatch::analysis {
namespace {

constexpr size_t kMostAssumptions = 8;
/// An instance is copied and kept, so it costs more than a step of a lookup.
constexpr uint64_t kStepsPerInstance = 16;

/// True if the value's name is built from this argument, as an award's name is from its event.
bool isNamedByArgument(const CatalogEntry& entry, int position) {
    return std::ranges::any_of(entry.name.placeholders(), [&](const NameTemplate::Placeholder& placeholder) {
        return placeholder.type == NameTemplate::Placeholder::Type::Argument && placeholder.argument == position;
    });
}

Instance withChainOfCallers(Instance instance) {
    for (auto assumption = instance.assumptions.rbegin(); assumption != instance.assumptions.rend(); ++assumption) {
        if (assumption->type == Assumption::Type::Caller) instance.chain.push_back(assumption->choice);
    }
    instance.chain.push_back(instance.call);
    return instance;
}

class CallExpander {
public:
    CallExpander(const Flow& flow, Resolver& resolver, Budget& budget, size_t mostInstances)
        : flow_(flow), resolver_(resolver), budget_(budget), mostInstances_(mostInstances) {}

    /// Adds one instance for each way of reaching the call. Returns false if there are too many.
    bool expand(const Instance& instance) {
        budget_.spend(kStepsPerInstance);
        const std::vector<Assumption> cases = casesOfFirstOpenArgument(instance);
        if (cases.empty() || instance.assumptions.size() == kMostAssumptions) {
            instances.push_back(withChainOfCallers(instance));
            return instances.size() <= mostInstances_;
        }
        for (const Assumption& assumption : cases) {
            Instance narrower = instance;
            narrower.assumptions.push_back(assumption);
            if (!expand(narrower)) return false;
        }
        return true;
    }

    std::vector<Instance> instances;

private:
    std::vector<Assumption> casesOfFirstOpenArgument(const Instance& instance) {
        const Call& call = flow_.calls[instance.call];
        const CatalogEntry& firstEntry = *instance.entries[0];
        for (int position = firstEntry.method ? 0 : 1; position <= std::ssize(call.arguments); ++position) {
            const NodeId argument = argumentAt(call, firstEntry, position);
            if (argument == kNone) continue;
            // Branches that choose between names make separate instances. Branches between amounts alone do not.
            const bool splitChoices = std::ranges::any_of(
                instance.entries, [&](const CatalogEntry* entry) { return isNamedByArgument(*entry, position); });
            std::vector<Assumption> cases = resolver_.resolve(argument, instance.assumptions, splitChoices).cases;
            if (!cases.empty()) return cases;
        }
        return {};
    }

    const Flow& flow_;
    Resolver& resolver_;
    Budget& budget_;
    size_t mostInstances_;
};

}  // namespace

NodeId argumentAt(const Call& call, const CatalogEntry& entry, int position) {
    const int index = position - (call.isMethod || entry.method ? 0 : 1);
    return index >= 0 && index < std::ssize(call.arguments) ? call.arguments[index] : kNone;
}

std::vector<Instance> expandCall(const Flow& flow, Resolver& resolver, Budget& budget, const Instance& written,
                                 size_t mostInstances) {
    CallExpander expander(flow, resolver, budget, mostInstances);
    if (!expander.expand(written)) return {withChainOfCallers(written)};
    return std::move(expander.instances);
}

}  // namespace lupatch::analysis
