#include "decompiler/conditions.h"

#include <algorithm>
#include <utility>

namespace lupatch::decompiler {

Node* negate(Arena& arena, Node* condition) {
    const std::vector<Node*>& kids = condition->kids;
    if (!condition->endingUnderNot.empty()) return arena.make(Form::Unary, "not", {condition});
    if (condition->is(Form::Unary, "not")) return kids[0];
    if (condition->is(Form::Binary, "==")) return arena.make(Form::Binary, "~=", kids);
    if (condition->is(Form::Binary, "~=")) return arena.make(Form::Binary, "==", kids);
    if (condition->isLogical())
        return arena.make(Form::Binary, condition->text == "or" ? "and" : "or",
                          {negate(arena, kids[0]), negate(arena, kids[1])});
    return arena.make(Form::Unary, "not", {condition});
}

void spellOutIdleTests(Arena& arena, Node& node) {
    for (Node* kid : node.kids) spellOutIdleTests(arena, *kid);
    if (!node.idleTests) return;
    Node* jumpsIf = std::exchange(node.idleTests, nullptr);
    spellOutIdleTests(arena, *jumpsIf);
    Node* value = arena.make(node.form);
    *value = node;
    const bool isNegated = jumpsIf->is(Form::Unary, "not") && jumpsIf->endingUnderNot.empty();
    Node* tests = isNegated ? arena.make(Form::Binary, "and", {jumpsIf->kids[0], arena.make(Form::Keyword, "nil")})
                            : arena.make(Form::Binary, "or", {jumpsIf, arena.make(Form::Keyword, "true")});
    node = *arena.make(Form::Binary, isNegated ? "or" : "and", {tests, value});
    node.endingUnderNot = value->endingUnderNot;
}

std::vector<Term> mergeTerms(Arena& arena, std::vector<Term> terms, int next) {
    for (size_t i = 0; i + 1 < terms.size();) {
        arena.spendSteps(1 + terms.size() / 16);
        Term& first = terms[i];
        const Term second = terms[i + 1];
        const int after = i + 2 < terms.size() ? terms[i + 2].start : next;
        if ((first.target != second.target && first.target != after) ||
            std::ranges::count(terms, second.start, &Term::target) != 0) {
            ++i;
            continue;
        }
        first.jumpsIf = first.target == second.target
                            ? arena.make(Form::Binary, "or", {first.jumpsIf, second.jumpsIf})
                            : arena.make(Form::Binary, "and", {negate(arena, first.jumpsIf), second.jumpsIf});
        first.target = second.target;
        terms.erase(terms.begin() + static_cast<ptrdiff_t>(i) + 1);
        i = i == 0 ? 0 : i - 1;
    }
    return terms;
}

}  // namespace lupatch::decompiler
