// Reads loops and `break`.
//
// A `for` loop has instructions of its own. Any other loop is known by the last jump back to its head: a plain one
// closes a `while`, and a conditional one a `repeat`. The body is read as a block, and branches.cpp picks up the
// condition on the way. A `while` without one is `while true`. Further jumps to the same head either close inner loops
// that start there too, or were meant for the end of the body; which of the two is a guess that choices.h can take
// back.
#include <algorithm>

#include "base/error.h"
#include "decompiler/body_reader.h"

namespace lupatch::decompiler {

using lua::Op;

int BodyReader::loopExit() const {
    const auto scope =
        std::find_if(scopes_.rbegin(), scopes_.rend(), [](const Scope& one) { return one.loop != nullptr; });
    return scope == scopes_.rend() ? -1 : scope->loop->exit;
}

std::optional<int> BodyReader::innerJumpBack(const Loop& outer) {
    const int head = outer.head;
    std::vector<std::optional<int>> options;
    bool mayHaveNone = true;
    for (auto back = jumps_.lastJumpBack(head, outer.exit - 1); back; back = jumps_.lastJumpBack(head, *back)) {
        // A jump to the end of a `while` body goes to the head as well. In a `repeat`, only a test can.
        if (outer.form == Form::Repeat && jumps_.isPlain(*back)) mayHaveNone = false;
        if (registersNeeded_[*back + 1] <= registers().firstFree() && jumps_.isSelfContained(head, *back + 1))
            options.push_back(back);
    }
    if (options.empty()) return std::nullopt;
    if (mayHaveNone) options.insert(options.begin(), std::nullopt);
    const size_t option = facts_.choices.optionAt(outer.exit - 1);
    if (option < options.size()) return options[option];
    facts_.choices.dropLatest();
    fail("no Lua statement gives the jumps back to instruction {}", head + 1);
}

std::optional<int> BodyReader::readLoopAt(int pc, int end) {
    const auto isInside = [&](auto&& matches) {
        return std::ranges::any_of(
            scopes_, [&](const Scope& scope) { return scope.loop && scope.loop->head == pc && matches(*scope.loop); });
    };
    const auto single = facts_.singleLoops.find(pc);
    if (single != facts_.singleLoops.end() && single->second <= end &&
        !isInside([](const Loop& loop) { return loop.form == Form::Do; })) {
        Loop loop{Form::Do, pc, single->second};
        Node* body = readBlock(pc, loop.exit, &loop);
        registers().emit(arena_.make(Form::Repeat, {}, {arena_.make(Form::Keyword, "true"), body}));
        return loop.exit;
    }
    if (!jumps_.isTarget(pc)) return std::nullopt;
    const auto outer = std::find_if(scopes_.rbegin(), scopes_.rend(), [&](const Scope& scope) {
        return scope.loop && scope.loop->head == pc && scope.loop->form != Form::Do;
    });
    const bool sharesHead = outer != scopes_.rend();
    const auto back = sharesHead ? innerJumpBack(*outer->loop) : jumps_.lastJumpBack(pc, end);
    if (!back) return std::nullopt;

    Loop loop{jumps_.isPlain(*back) ? Form::While : Form::Repeat, pc, *back + 1};
    Node* body = readBlock(pc, loop.form == Form::While ? *back : loop.exit, &loop);
    if (!loop.condition && loop.form == Form::Repeat) fail("the loop at instruction {} has no condition", pc + 1);
    registers().emit(
        arena_.make(loop.form, {}, {loop.condition ? loop.condition : arena_.make(Form::Keyword, "true"), body}));
    return loop.exit;
}

int BodyReader::readForLoop(int pc, Form form, int variables) {
    const int last = jumps_.target(pc);
    const lua::Instruction test = code_.code[last];
    if (last <= pc || last >= scopes_.back().end ||
        (form == Form::NumericFor && (test.op() != Op::ForLoop || jumps_.target(last) != pc + 1)))
        fail("the loop at instruction {} has no end", pc + 1);
    Node* values = expressions_.listOf(registers().takeTemporaries(test.a(), 3));
    std::vector<Node*>& kids = values->kids;
    if (kids.empty() || (form == Form::NumericFor && kids.size() != 3))
        fail("the loop at instruction {} has no start", pc + 1);
    // The compiler adds a step of 1, or fills up the three values of `for ... in` with nil, so the text leaves those
    // out.
    if (form == Form::NumericFor && kids[2]->form == Form::Number && kids[2]->number == Number::integer(1) &&
        !kids[2]->idleTests)
        kids.pop_back();
    while (form == Form::GenericFor && kids.size() > 1 && kids.back()->isPlainNil() &&
           !kids[kids.size() - 2]->isMultiple())
        kids.pop_back();

    Loop loop{form, -1, last + (form == Form::NumericFor ? 1 : 2)};
    Node* names = nullptr;
    Node* body = readBlock(pc + 1, last, &loop, [&] { names = registers().addLocals(3, variables); });
    registers().emit(arena_.make(form, {}, {names, values, body}));
    return loop.exit;
}

int BodyReader::readJump(int pc) {
    const int target = jumps_.target(pc);
    if (jumps_.startsGenericFor(pc)) return readForLoop(pc, Form::GenericFor, code_.code[target].c());
    if (isBreak(pc)) {
        registers().emit(arena_.make(Form::Break));
        return pc + 1;
    }
    // Only a `break` out of `repeat ... until true` jumps like this. That loop is taken to start with the statement
    // that holds the jump, in the innermost block that also holds its target.
    for (auto scope = scopes_.rbegin(); approach_.allowsSingleLoops && scope != scopes_.rend(); ++scope) {
        const auto exit = jumps_.meantPlace(target, scope == scopes_.rbegin() ? pc + 1 : (scope - 1)->end, scope->end);
        if (exit && facts_.singleLoops.emplace(scope->statementStart, *exit).second)
            throw ReadAgain{scope->statementStart - 1};
        if (exit || scope->loop) break;
    }
    fail("no Lua statement gives the jump at instruction {}", pc + 1);
}

}  // namespace lupatch::decompiler
