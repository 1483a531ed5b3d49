// What a script defines: functions, constants, keys, branches and rows. See docs/reference/patches.md.
#pragma once

#include "patch/fingerprint.h"

namespace lupatch::patch {

/// An element of which Lua, or the game, keeps only one if there are two with the same identity.
struct Definition {
    enum class Type : uint8_t {
        Function,
        /// A global that gets a literal.
        Constant,
        /// A global that gets any other value.
        OtherValue,
        Key,
        Branch,
        Row,
    };

    Type type = Type::Key;
    NodeId element = kNoNode;
    /// Only good for comparing the definitions of one tree.
    Print identity = 0;
    Print content = 0;
    /// For a row, the function that makes it or the list that holds it.
    Print family = 0;
};

/// An element can be two definitions, as a bear is a variable and a row. One that builds on the old value is none.
std::vector<Definition> findDefinitions(const Script& script);

/// The node that names what an assignment's target or a field's key stands for: the `F` of `T.F`.
NodeId lastNameIn(const Script& script, NodeId target);
/// The same for a global, a local, a key and a string of one spelling. Zero for any other node.
Print spellingOf(const Node& node);

}  // namespace lupatch::patch
