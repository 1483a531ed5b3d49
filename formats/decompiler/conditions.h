// Puts a row of tests and jumps back together as `and`, `or` and `not`.
//
// Each test is a term, which jumps somewhere if its condition holds and otherwise falls through to the next term. Two
// neighbours can be merged if nothing else jumps to the second. If both jump to the same place, the merged term jumps
// when the first or the second holds. If the first only jumps over the second, the merged term jumps when the first
// does not hold and the second does. Merging goes on until no pair is left, and a row that ends as one term is one
// condition.
#pragma once

#include "decompiler/tree.h"

namespace lupatch::decompiler {

/// A term goes to `target` when `jumpsIf` holds. Its places are only compared, so they need not be instructions.
struct Term {
    Node* jumpsIf = nullptr;
    int start = 0;
    int target = 0;
};

/// Returns the opposite condition, in a form that compiles to the same tests. So `a < b` does not become `a >= b`.
Node* negate(Arena& arena, Node* condition);

/// Turns each value in the tree that has idle tests into `tests and nil or value`, or `(tests or true) and value`.
void spellOutIdleTests(Arena& arena, Node& node);

/// Merges neighbours as far as they go. `next` is the place after the last term.
std::vector<Term> mergeTerms(Arena& arena, std::vector<Term> terms, int next);

}  // namespace lupatch::decompiler
