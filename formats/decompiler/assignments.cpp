// Reads stores into assignments.
//
// For `a, b = c, d`, Lua works out the tables and keys of all targets, then all values, and then stores the values from
// the last to the first. So the first store that is met belongs to the last target. Each store right after it that
// takes the next lower pending value belongs to the same statement, as long as its target lies below all the values.
#include <algorithm>

#include "decompiler/expressions.h"

namespace lupatch::decompiler {
namespace {

/// Returns the register whose value the instruction stores, or -1 if it stores none.
int storedRegister(lua::Instruction store) {
    switch (store.op()) {
        case lua::Op::Move: return store.a() < store.b() ? store.b() : -1;
        case lua::Op::SetGlobal:
        case lua::Op::SetUpval: return store.a();
        case lua::Op::SetTable: return store.c() < lua::kFirstConstant ? store.c() : -1;
        default: return -1;
    }
}

/// Returns the highest register that a store needs for its target, or -1 if it needs none.
int highestOfTarget(lua::Instruction store) {
    if (store.op() == lua::Op::SetGlobal || store.op() == lua::Op::SetUpval) return -1;
    return store.op() == lua::Op::SetTable && store.b() < lua::kFirstConstant ? std::max(store.a(), store.b())
                                                                              : store.a();
}

}  // namespace

bool Expressions::deliversResult(int reg, int end, Node* value) {
    if (reg != result_.reg || end != result_.end) return false;
    result_.value = value;
    return true;
}

void Expressions::writeTo(int reg, int origin, Node* value) {
    if (registers.prepareWrite(reg)) return registers.push(value, origin);
    registers.emit(make(Form::Assign, {}, {listOf({registers.local(reg)}), listOf({value})}));
}

int Expressions::writeResult(int pc, int limit, Node* value) {
    const lua::Instruction now = code_.code[pc];
    if (value) registers.withIdleTests(value);
    if (!value && now.a() == result_.reg && pc + 1 == result_.end) value = registers.read(now.b(), Use::MovedDown);
    if (value && deliversResult(now.a(), code_.next(pc), value)) return code_.next(pc);
    if (!value || !registers.prepareWrite(now.a())) return readAssignment(pc, limit, value);
    registers.push(value, originAt(pc));
    return code_.next(pc);
}

Node* Expressions::targetOf(int pc, bool isOneOfSeveral) {
    const lua::Instruction store = code_.code[pc];
    if (store.op() == lua::Op::SetGlobal) return globalNode(pc);
    if (store.op() == lua::Op::SetUpval) return tree_.arena.use(tree_.upvalues[store.b()]);
    if (store.op() != lua::Op::SetTable) return registers.local(store.a());
    if (store.a() > store.b()) registers.declareThrough(store.b());
    Node* table =
        store.a() > store.b() ? registers.read(store.a(), isOneOfSeveral ? Use::Anything : Use::StoredInto) : nullptr;
    Node* key = readOperand(pc, lua::Field::B, isOneOfSeveral ? Use::Anything : Use::OperandOrConstant);
    return make(Form::Index, {}, {table ? table : registers.read(store.a(), Use::StoredInto), key});
}

int Expressions::storesThatFollow(int pc, int limit) const {
    int lowestValue = registers.firstFree();
    int highest = highestOfTarget(code_.code[pc]);
    int count = 0;
    for (int at = code_.next(pc); at < limit && !jumps_.isTarget(at); ++at, ++count) {
        const lua::Instruction store = code_.code[at];
        highest = std::max(highest, highestOfTarget(store));
        if (storedRegister(store) != --lowestValue || !registers.pendingAt(lowestValue) || highest >= lowestValue ||
            registers.isKnownLocal(lowestValue))
            break;
    }
    // The results of one call go together or not at all.
    while (count > 0 && registers.pendingAt(registers.firstFree() - count)->form == Form::Rest) --count;
    return count;
}

int Expressions::readAssignment(int pc, int limit, Node* value) {
    const lua::Instruction store = code_.code[pc];
    const int stored = value ? -1 : storedRegister(store);
    const Node* held = stored >= 0 && stored == registers.firstFree() - 1 ? registers.pendingAt(stored) : nullptr;
    // A nil that the source gives is stored into a local or a table directly. One in a register fills a gap.
    const bool mayFillGap =
        held && held->isPlainNil() && (store.op() == lua::Op::Move || store.op() == lua::Op::SetTable);
    if (held && (held->form == Form::Rest || mayFillGap) && !registers.isKnownLocal(stored)) {
        const Registers before = registers;
        value = registers.read(stored, Use::Anything);
        if (storesThatFollow(pc, limit) == 0) registers = before;
        if (registers.firstFree() > stored) value = nullptr;
        if (value && mayFillGap) value = make(Form::Rest);
    }
    if (!value && store.op() == lua::Op::SetTable) value = readOperand(pc, lua::Field::C, Use::OperandOrConstant);
    if (!value) value = registers.read(stored, store.op() == lua::Op::Move ? Use::MovedDown : Use::Operand);

    const int more = storesThatFollow(pc, limit);
    std::vector<Node*> values = registers.takeTemporaries(registers.firstFree() - more, more);
    values.push_back(value);
    std::vector<Node*> targets = {targetOf(pc, more > 0)};
    for (int i = 0; i < more; ++i) targets.insert(targets.begin(), targetOf(code_.next(pc) + i, true));
    registers.emit(make(Form::Assign, {}, {listOf(std::move(targets)), listOf(std::move(values))}));
    return code_.next(pc) + more;
}

}  // namespace lupatch::decompiler
