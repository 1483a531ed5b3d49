// Stage 2 of the analysis: follows a value back through locals, globals, fields, calls and choices to where it starts.
//
// A lookup keeps a list of nodes still to visit. A Choice leads to its inputs, a global to what is stored in it, and a
// call's result to what its function returns. A node that leads nowhere, such as a literal, is an origin.
//
// A field `t.x` takes two further lookups, one for the object and one for the key. Objects are compared by identity: a
// number that stands for a table constructor, a global, or a field of another identity. Before the first question,
// every store is filed under its object's identities and its key, so a field leads to the stores filed under the same
// ones. Every call's function is looked up then too, which gives each function its callers.
//
// Some answers depend on how the code is reached: a parameter on the caller, `t[k]` on the key, a Choice on the branch.
// The lookup then reports those cases, and can be repeated with one of them as an assumption.
//
// The order of stores is mostly ignored, so the answer is what a value may be, not what it must be.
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
        Caller,  ///< The function `subject` is run by the call `choice`.
        Key,     ///< The node `subject` equals the key of the store `choice`.
        Edge,    ///< The merges at the place `subject` are reached by their input `choice`.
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
    /// A key is `.` and a string, `#` and a number, `$` and a global's name, or `?` and the store if it is unknown.
    std::vector<std::string> keyOfStore_;
    std::map<std::pair<int, std::string>, int> fieldIdentities_;
    /// For each function, the calls that may run it.
    std::vector<std::vector<int>> callers_;
    /// For each call, the functions that it may run.
    std::vector<std::vector<int>> targets_;
    std::vector<std::vector<std::string_view>> calleeNames_;
};

}  // namespace lupatch::analysis
