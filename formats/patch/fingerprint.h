// Fingerprints of code. Mods store them, so none may ever change: docs/reference/patches.md defines each one.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>

#include "patch/syntax_tree.h"

namespace lupatch::patch {

using Print = uint64_t;

Print printOfText(std::string_view text);
Print printOfAll(std::span<const uint64_t> words);
Print printOf(std::initializer_list<uint64_t> words);

inline uint64_t typeCode(const Node& node) {
    return static_cast<uint64_t>(node.type);
}

/// Only the low 40 bits of a fingerprint are stored, as eight letters and digits.
constexpr Print shortened(Print print) {
    return print & ((Print{1} << 40) - 1);
}
std::string printText(Print print);
std::optional<Print> parsePrint(std::string_view text);

/// What one node is known by, from the finest to the coarsest.
struct Prints {
    /// All of its code.
    Print exact = 0;
    /// Its head without amounts, `true` and `false`.
    Print form = 0;
    /// What it does and to which key, such as `register` and "sword".
    Print identity = 0;
    /// What it does, such as the function that it calls.
    Print shape = 0;
    /// Its own key, such as "sword"; zero if it has none.
    Print key = 0;
    /// For an element, what the locals in its head hold, such as the medals of one level; zero if there are none.
    Print context = 0;

    Print inContext(Print print) const { return context == 0 ? print : printOf({print, context}); }
    Print whole() const { return inContext(exact); }
};

/// A script's tree with the fingerprints of each node.
struct Script : Tree {
    explicit Script(std::string_view text, const NameSet& asGlobals = {});

    std::vector<Prints> prints;
};

}  // namespace lupatch::patch
