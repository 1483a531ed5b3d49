// Follows a value back through locals, upvalues, globals, fields, calls and choices to where it starts.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "lua/analysis/flow.h"

namespace lupatch::analysis {

/// One assumption about how some code is reached.
struct Assumption {
    enum class Type : uint8_t {
        Caller,  ///< function `subject` runs from call `choice`
        Key,     ///< node `subject` is the key of store `choice`
        Edge,    ///< the merges at place `subject` are reached by their input `choice`
    };

    Type type = Type::Caller;
    int subject = 0;
    int choice = 0;

    auto operator<=>(const Assumption&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 bug
};

using Assumptions = std::vector<Assumption>;

/// Where a value starts.
struct Origin {
    NodeId node = kNone;
    /// The last global or field that it was read from.
    std::string_view name;
};

struct Resolution {
    std::vector<Origin> origins;
    /// Every global and field on the way.
    std::vector<std::string_view> names;
    /// Where not empty, the answer depends on which of these holds.
    std::vector<Assumption> cases;
    /// The objects that the value may be, as numbers that two aliases of one object share.
    std::set<int> identities;
};

class Resolver {
public:
    /// A lookup that would take more than `stepsPerLookup` gives up, and the value counts as starting where it is read.
    /// When `budget` is used up, any function here throws OutOfSteps.
    Resolver(const Flow& flow, Budget& budget, uint64_t stepsPerLookup);

    /// With `splitChoices`, a choice between paths is reported as cases rather than followed both ways.
    Resolution resolve(NodeId node, const Assumptions& assumptions, bool splitChoices = false);

    /// The names that a call's function is known by.
    const std::vector<std::string_view>& calleeNames(int call) const { return calleeNames_[call]; }

    /// The values stored in a table.
    std::vector<NodeId> contentsOf(NodeId table);

private:
    class Lookup;

    void spendOnLookup(uint64_t steps = 1);
    Resolution unresolved(NodeId node) const;
    void indexStores();
    void indexCalls();
    std::optional<std::string> keyOf(const Origin& key) const;
    int identityOfField(int object, const std::string& key);

    const Flow& flow_;
    Budget& budget_;
    uint64_t stepsPerLookup_;
    uint64_t stepsOfThisLookup_ = 0;
    std::map<std::string_view, std::vector<int>> globalStores_;
    std::map<std::string_view, std::vector<int>> storesByFieldName_;
    /// By the object's identity, then by key.
    std::map<int, std::map<std::string, std::set<int>>> fieldStores_;
    std::vector<std::string> keyOfStore_;
    std::map<std::pair<int, std::string>, int> fieldIdentities_;
    std::vector<std::vector<int>> callers_;
    std::vector<std::vector<int>> targets_;
    std::vector<std::vector<std::string_view>> calleeNames_;
};

}  // namespace lupatch::analysis
