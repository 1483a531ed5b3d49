// Reads `if` statements and the conditions of loops.
//
// The tests that follow each other are merged into the longest condition that they can make. Where it jumps when it
// fails, the `then` block ends. If that block ends in a jump further forward, an `else` block lies in between.
//
// A condition that jumps out of the loop is harder. It may be the condition of a `while`, or an `if` whose `then` block
// ends at any of the `break` statements that follow, since the compiler redirects a jump to a `break`. Its tests may
// also belong to two nested statements. All those readings are listed, and choices.h says which to try.
#include <algorithm>

#include "base/error.h"
#include "decompiler/body_reader.h"

namespace lupatch::decompiler {

using lua::Op;

std::optional<BodyReader::Condition> BodyReader::conditionOf(const std::vector<Expressions::Test>& tests,
                                                             size_t count) {
    const Expressions::Test& last = tests[count - 1];
    if (count > 1 && jumps_.isEnteredFromOutside(tests[0].pc, last.pc + 2)) return std::nullopt;
    std::vector<Term> terms;
    for (size_t i = 0; i < count; ++i)
        terms.push_back({tests[i].jumpsIf, tests[i].start, jumps_.target(tests[i].pc + 1)});
    terms = mergeTerms(arena_, std::move(terms), jumps_.landing(last.pc + 2));
    if (terms.size() != 1) return std::nullopt;
    return Condition{negate(arena_, terms[0].jumpsIf), last.pc + 2, jumps_.target(last.pc + 1), &last.after};
}

bool BodyReader::isElseJump(int pc, int thenStart, int end) const {
    if (pc < thenStart || !jumps_.isPlain(pc) || isBreak(pc)) return false;
    const int target = jumps_.target(pc);
    return (target < thenStart || target > pc) && jumps_.meantPlace(target, pc + 1, end).has_value();
}

void BodyReader::addBranches(const Condition& condition, std::vector<Branch>& branches) const {
    const Scope& scope = scopes_.back();
    const Loop* loop = scope.loop;
    const bool isInRepeat = loop && loop->form == Form::Repeat;
    if (isInRepeat && condition.bodyStart == scope.end) {
        if (condition.otherwise == loop->head) branches.push_back({condition, std::nullopt});
        return;
    }
    // The body of a `repeat` includes its condition, which no `if` can jump over.
    const int last = isInRepeat ? scope.end - 1 : scope.end;
    const size_t first = branches.size();
    if (const auto place = jumps_.meantPlace(condition.otherwise, condition.bodyStart, last))
        branches.push_back({condition, place});
    if (!leavesLoop(condition.otherwise)) return;
    for (const int place : jumps_.breaksThatCanFollow(condition.otherwise, condition.bodyStart, last))
        branches.push_back({condition, place});
    if (loop && loop->form == Form::While && !loop->condition && scope.block->kids.empty()) {
        const bool hasElse =
            branches.size() > first && isElseJump(*branches[first].thenEnd - 1, condition.bodyStart, scope.end);
        branches.insert(branches.begin() + static_cast<ptrdiff_t>(first + (hasElse ? 1 : 0)),
                        {condition, std::nullopt});
    }
}

BodyReader::Branch BodyReader::chooseBranch(const std::vector<Expressions::Test>& tests) {
    const int pc = tests[0].pc;
    std::vector<Branch> branches;
    std::optional<size_t> option;
    for (size_t count = tests.size(); count > 0 && branches.size() <= option.value_or(0); --count) {
        const std::optional<Condition> condition = conditionOf(tests, count);
        if (!condition) continue;
        if (!option && leavesLoop(condition->otherwise)) option = facts_.choices.optionAt(pc);
        addBranches(*condition, branches);
    }
    if (option.value_or(0) < branches.size()) return branches[option.value_or(0)];
    if (option) facts_.choices.dropLatest();
    fail("no Lua statement gives the test at instruction {}", pc + 1);
}

int BodyReader::readBranch(int pc) {
    if (code_.code[pc].op() == Op::TestSet) fail("no Lua expression gives the test at instruction {}", pc + 1);
    const Scope scope = scopes_.back();
    const std::vector<Expressions::Test> tests = expressions_.testsFrom(pc, scope.end);
    const auto [condition, thenEnd] = chooseBranch(tests);
    registers().resumeFrom(*condition.after);
    if (!thenEnd) {
        scope.loop->condition = condition.holds;
        return condition.bodyStart;
    }
    const bool hasElse = isElseJump(*thenEnd - 1, condition.bodyStart, scope.end);
    std::vector<Node*> parts = {condition.holds, readBlock(condition.bodyStart, *thenEnd - (hasElse ? 1 : 0))};
    const int end = hasElse ? jumps_.meantPlace(jumps_.target(*thenEnd - 1), *thenEnd, scope.end).value() : *thenEnd;
    if (hasElse) parts.push_back(readBlock(*thenEnd, end));
    registers().emit(arena_.make(Form::If, {}, std::move(parts)));
    return end;
}

}  // namespace lupatch::decompiler
