#include "decompiler/registers.h"

#include <algorithm>
#include <span>
#include <utility>

#include "base/error.h"

namespace lupatch::decompiler {
namespace {

/// These two stand in for an origin: of a register that was never written, and of a nil that a function starts with.
constexpr int kNever = -100;
constexpr int kAtStart = -2;

std::string_view debugName(const lua::LocalVariable& local) {
    return local.name.text();
}

std::span<const lua::LocalVariable> localsStartingAt(const lua::Function& code, int pc) {
    const auto first = std::partition_point(code.locals.begin(), code.locals.end(),
                                            [&](const auto& local) { return static_cast<int>(local.startPc) < pc; });
    return {first, std::find_if(first, code.locals.end(),
                                [&](const auto& local) { return static_cast<int>(local.startPc) != pc; })};
}

}  // namespace

Registers::Registers(FunctionTree& tree, Facts& facts)
    : tree_(&tree), facts_(&facts), lastOrigin_(tree.code.stackSize + 1, kNever) {
    for (Variable* parameter : tree.parameters) locals_.push_back({parameter, 0});
    for (int i = 0; i < facts.leadingNils; ++i) push(tree.arena.make(Form::Keyword, "nil"), kAtStart);
}

void Registers::moveTo(int pc, bool endsBlock) {
    tree_->arena.spendSteps();
    pc_ = pc;
    std::span<const lua::LocalVariable> starting = localsStartingAt(tree_->code, pc);
    if (pc == 0) starting = starting.subspan(std::min(starting.size(), tree_->parameters.size()));
    if (pc == 0 && facts_->leadingNils < std::ssize(starting) && !isTrial() &&
        locals_.size() == tree_->parameters.size()) {
        facts_->leadingNils = static_cast<int>(starting.size());
        throw ReadAgain();
    }
    if (endsBlock) starting = starting.first(std::min(starting.size(), pending_.size()));
    if (!starting.empty() && starting.size() == pending_.size() && !debugName(starting[0]).starts_with('(')) {
        for (size_t i = 0; i < pending_.size(); ++i) pending_[i].name = debugName(starting[i]);
        if (isTrial()) throw NotAnExpression();
        declareAll();
    }
    if (pending_.empty() && !isTrial()) statementStart_ = pc;
}

void Registers::push(Node* value, int origin) {
    if (firstFree() >= std::ssize(lastOrigin_)) fail("it uses more registers than it has");
    if (isTrial() && facts_->locals.contains({origin, firstFree()})) throw NotAnExpression();
    lastOrigin_[firstFree()] = origin;
    pending_.push_back({value, origin});
}

void Registers::learnLocal(int reg) {
    if (reg >= std::ssize(lastOrigin_)) fail("it uses more registers than it has");
    bool isNew = false;
    if (lastOrigin_[reg] != kNever) {
        isNew = facts_->locals.emplace(lastOrigin_[reg], reg).second;
    } else {
        // No instruction has written the register, so it is one of the nils that a function starts with.
        const int nils = reg + 1 - static_cast<int>(tree_->parameters.size());
        isNew = facts_->leadingNils < nils;
        facts_->leadingNils = nils;
    }
    if (!isNew) fail("instruction {} reads a register that holds nothing", pc_ + 1);
    throw ReadAgain{lastOrigin_[reg] < 0 ? -1 : instructionOf(lastOrigin_[reg])};
}

bool Registers::showsALocal(const Node& value, Use use) const {
    if (use == Use::Anything) return false;
    if (value.form == Form::Rest || value.isOpen) return true;
    if (value.form == Form::Variable && std::ranges::count(locals_, value.variable, &Local::variable) != 0) return true;
    const bool isConstant = value.isConstant();
    switch (use) {
        case Use::OperandOrConstant: return isConstant && tree_->code.constants.size() < lua::kFirstConstant;
        case Use::Tested: return value.isLogical() || value.isComparison() || value.is(Form::Unary, "not");
        case Use::TestedLast: return value.isLogical() || value.isComparison();
        case Use::Negated: return isConstant || value.isLogical() || value.isComparison();
        case Use::StoredInto: return isConstant || value.form == Form::Table || value.form == Form::Function;
        case Use::MovedDown: return value.form != Form::Call && value.form != Form::Table;
        default: return false;
    }
}

Node* Registers::read(int reg, Use use) {
    if (reg >= firstFree()) learnLocal(reg);
    if (reg < std::max(localCount(), keptBelow_) || reg != firstFree() - 1 || isKnownLocal(reg) ||
        showsALocal(*pending_.back().value, use))
        return withIdleTests(local(reg));
    Node* value = pending_.back().value;
    pending_.pop_back();
    return value;
}

Node* Registers::local(int reg) {
    declareThrough(reg);
    return tree_->arena.use(locals_[reg].variable);
}

Node* Registers::capture(int reg) {
    Node* variable = local(reg);
    locals_[reg].isCaptured = true;
    return variable;
}

Node* Registers::withIdleTests(Node* value) {
    if (!idleTests_) return value;
    value->depth = std::max(value->depth, idleTests_->depth + 2);
    value->idleTests = std::exchange(idleTests_, nullptr);
    return value;
}

void Registers::requireFree(int reg) const {
    if (reg >= localCount()) return;
    if (isTrial()) throw NotAnExpression();
    fail("instruction {} uses a local as a temporary", pc_ + 1);
}

std::vector<Node*> Registers::takeTemporaries(int first, int count) {
    if (count == 0) return {};
    requireFree(first);
    if (first + std::max(count, 1) > firstFree()) learnLocal(firstFree());
    if (count > 0 && first + count != firstFree()) fail("instruction {} leaves values behind", pc_ + 1);
    std::vector<Node*> values;
    for (int reg = first; reg < firstFree(); ++reg) values.push_back(pendingAt(reg));
    pending_.resize(first - localCount());
    return values;
}

bool Registers::prepareWrite(int reg) {
    if (reg > firstFree()) learnLocal(reg - 1);
    if (reg == firstFree()) return true;
    declareThrough(reg);
    return false;
}

bool Registers::isBetweenStatements() const {
    // A `local` statement may still be joined by further names.
    return pending_.empty() && !idleTests_ && !block_->kids.empty() && block_->kids.back()->form != Form::Local;
}

void Registers::declareOne() {
    Arena& arena = tree_->arena;
    const auto isNil = [](const Pending& one) { return one.value->isPlainNil(); };
    if (pending_[0].value->form == Form::Rest) fail("a result is parted from its call");
    size_t count = 1;
    while (count < pending_.size() && pending_[count].value->form == Form::Rest) ++count;

    // Locals without a value are joined into one statement, as in `local a, b`.
    Node* previous = block_->kids.empty() ? nullptr : block_->kids.back();
    const bool joins =
        isNil(pending_[0]) && previous && previous->form == Form::Local && previous->kids[1]->kids.empty();
    Node* statement = previous;
    if (!joins) {
        Node* values = isNil(pending_[0]) ? arena.make(Form::List) : arena.make(Form::List, {}, {pending_[0].value});
        statement = arena.make(Form::Local, {}, {arena.make(Form::List), values});
        block_->kids.push_back(statement);
    }
    block_->depth = std::max(block_->depth, statement->depth + 1);
    for (size_t i = 0; i < count; ++i) {
        Variable* variable = arena.newVariable(pending_[i].name);
        statement->kids[0]->kids.push_back(arena.use(variable));
        locals_.push_back({variable, block_->kids.size() - 1, i > 0});
    }
    pending_.erase(pending_.begin(), pending_.begin() + static_cast<ptrdiff_t>(count));
}

void Registers::declareThrough(int reg) {
    if (reg < localCount()) return;
    if (reg >= firstFree()) learnLocal(reg);
    if (isTrial()) {
        if (!predatesTrial(reg) || isKnownLocal(reg)) throw NotAnExpression();
        learnLocal(reg);
    }
    while (localCount() <= reg) declareOne();
}

bool Registers::declareKnownLocals(bool butATable) {
    bool leftOut = false;
    for (int reg = firstFree() - 1; reg >= localCount(); --reg) {
        if (!isKnownLocal(reg)) continue;
        if (butATable && !leftOut && pendingAt(reg)->form == Form::Table) {
            leftOut = true;
        } else {
            declareThrough(reg);
        }
    }
    return leftOut;
}

void Registers::emit(Node* statement) {
    if (isTrial()) throw NotAnExpression();
    if (idleTests_) fail("no value follows the test before instruction {}", pc_ + 1);
    declareAll();
    block_->kids.push_back(statement);
    block_->depth = std::max(block_->depth, statement->depth + 1);
}

Node* Registers::addLocals(int hidden, int named) {
    Arena& arena = tree_->arena;
    Node* list = arena.make(Form::List);
    for (int i = 0; i < hidden + named; ++i) {
        locals_.push_back({arena.newVariable(), 0});
        if (i >= hidden) list->kids.push_back(arena.use(locals_.back().variable));
    }
    const std::span<const lua::LocalVariable> starting = localsStartingAt(tree_->code, pc_ + 1);
    for (size_t i = 0; i < std::min(starting.size(), list->kids.size()); ++i)
        list->kids[i]->variable->name = debugName(starting[i]);
    return list;
}

void Registers::endScope(int reg) {
    declareAll();
    if (reg >= localCount()) return;
    const size_t first = locals_[reg].statement;
    if (first >= block_->kids.size() || block_->kids[first]->form != Form::Local) fail("a block ends that never began");
    Arena& arena = tree_->arena;
    std::vector<Node*> inside(block_->kids.begin() + static_cast<ptrdiff_t>(first), block_->kids.end());
    block_->kids.resize(first);

    // Locals without a value were joined into one statement, and the block may start in the middle of that.
    std::vector<Node*>& declared = inside[0]->kids[0]->kids;
    const auto split = std::ranges::find(declared, locals_[reg].variable, &Node::variable);
    if (split == declared.end() || (split != declared.begin() && !inside[0]->kids[1]->kids.empty()))
        fail("a block ends inside a declaration");
    if (split != declared.begin())
        block_->kids.push_back(arena.make(
            Form::Local, {}, {arena.make(Form::List, {}, {declared.begin(), split}), arena.make(Form::List)}));
    declared.erase(declared.begin(), split);
    locals_.resize(reg);
    emit(arena.make(Form::Do, {}, {arena.make(Form::Block, {}, std::move(inside))}));
}

void Registers::endUncapturedScope(int reg) {
    declareAll();
    int first = localCount();
    while (first > reg && !locals_[first - 1].isCaptured) --first;
    while (first < localCount() && locals_[first].isFurtherResult) ++first;
    endScope(first);
}

Registers::Outer Registers::enter(Node* block) {
    if (block_) declareAll();
    tree_->arena.spendSteps(lastOrigin_.size() / 32);
    return {std::exchange(block_, block), localCount(), lastOrigin_};
}

void Registers::leave(Outer outer) {
    declareAll();
    locals_.resize(std::min(outer.active, localCount()));
    block_ = outer.block;
    lastOrigin_ = std::move(outer.lastOrigin);
}

Registers Registers::copyForTrial(int start) const {
    tree_->arena.spendSteps(lastOrigin_.size() / 32);
    Registers copy = *this;
    copy.trialStart_ = isTrial() ? trialStart_ : start;
    return copy;
}

void Registers::resumeFrom(const Registers& trial) {
    const int ownTrialStart = trialStart_;
    const int ownKeptBelow = keptBelow_;
    *this = trial;
    trialStart_ = ownTrialStart;
    keptBelow_ = ownKeptBelow;
}

}  // namespace lupatch::decompiler
