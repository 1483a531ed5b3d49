// Puts a row of tests and jumps back together as `and`, `or` and `not`.
#pragma once

#include "decompiler/tree.h"

namespace lupatch::decompiler {

/// Goes to `target` when `jumpsIf` holds, and else on to the next term. Places are any labels that can be compared.
struct Term {
    Node* jumpsIf = nullptr;
    int start = 0;
    int target = 0;
};

Node* negate(Arena& arena, Node* condition);

/// Turns each value in the tree that has idle tests into `tests and nil or value`, or `(tests or true) and value`.
void spellOutIdleTests(Arena& arena, Node& node);

/// Merges neighbours as far as they go. `next` is the place after the last term.
std::vector<Term> mergeTerms(Arena& arena, std::vector<Term> terms, int next);

}  // namespace lupatch::decompiler
