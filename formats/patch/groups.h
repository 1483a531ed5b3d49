// Finds the groups of a block: statements that build one thing through variables, as other groups build like things.
//
//     g = Score()  g:Add(GOLD, 300)  Register("island", g)      g = Score()  g:Add(GOLD, 300)  Register("cave", g)
//
// Most of a group's statements have twins in other groups, and only its landmarks say which one it is.
#pragma once

#include <unordered_set>

#include "patch/fingerprint.h"

namespace lupatch::patch {

/// A local or global, or a field such as `T.o`, by its spelling. Variables are never stored.
using Variable = Print;

Variable fieldOf(Variable table, Print key);
/// The variables that an element declares or assigns.
std::vector<Variable> variablesSetBy(const Script& script, NodeId element);
/// Those that its head reads. For `T.o.x` they are `T`, `T.o` and `T.o.x`.
std::vector<Variable> variablesReadBy(const Script& script, NodeId element);

using Shapes = std::unordered_set<Print>;

/// The shapes that several of the statements which set variables have. Only those tie a group together: a variable that
/// is one of a kind, such as a manager that every group uses, would tie all the groups into one.
Shapes repeatedSetterShapes(const Script& script, const std::vector<NodeId>& siblings);

/// Statements are named by their positions among the siblings.
class Groups {
public:
    Groups(const Script& script, const std::vector<NodeId>& siblings, const Shapes& repeated);
    Groups(const Script& script, const std::vector<NodeId>& siblings)
        : Groups(script, siblings, repeatedSetterShapes(script, siblings)) {}

    /// The position of the group's first statement.
    size_t groupOf(size_t at) const { return groups_[at]; }
    /// True if it is in no group, or in one that is the only one of its kind.
    bool isAlone(size_t at) const { return isAlone_[at]; }
    /// The statements of its group that have a key, and a form that no sibling has.
    const std::vector<size_t>& landmarksOf(size_t at) const { return landmarks_[groups_[at]]; }
    /// The statements that gave their values to the variables that it reads. Functions are left out, and so are
    /// declarations that no sibling is like, for which the scope of the local is check enough.
    const std::vector<size_t>& settersOf(size_t at) const { return setters_[at]; }
    /// The other way round.
    const std::vector<size_t>& readersOf(size_t at) const { return readers_[at]; }
    /// The next statement that sets a variable which this one sets; the number of siblings if there is none.
    size_t nextSetterOf(size_t at) const { return nextSetters_[at]; }

private:
    void linkReaders(const Script& script, const std::vector<NodeId>& siblings, const Shapes& repeated);
    void tie(size_t one, size_t other);
    size_t firstOf(size_t at);

    std::vector<size_t> groups_;
    std::vector<bool> isAlone_;
    std::vector<std::vector<size_t>> landmarks_;
    std::vector<std::vector<size_t>> setters_;
    std::vector<std::vector<size_t>> readers_;
    std::vector<size_t> nextSetters_;
};

}  // namespace lupatch::patch
