#include "decompiler/jumps.h"

#include <algorithm>

#include "base/error.h"

namespace lupatch::decompiler {

using lua::Op;

Jumps::Jumps(const lua::Function& code, Arena& arena)
    : code_(code), arena_(arena), plain_(code.code.size()), conditional_(code.code.size()) {
    for (int pc = 0, previous = -1; pc < code.size(); previous = pc, pc = code.next(pc)) {
        if (code.code[pc].op() != Op::Jmp || (previous >= 0 && code.code[previous].op() == Op::TForLoop)) continue;
        (previous >= 0 && isTest(previous) ? conditional_ : plain_)[pc] = true;
        sources_[target(pc)].push_back(pc);
    }
}

bool Jumps::isTest(int pc) const {
    return code_.code[pc].info().isTest && code_.code[pc].op() != Op::TForLoop;
}

int Jumps::landing(int pc) const {
    for (int hops = 0; hops < 32 && isPlain(pc); ++hops) pc = target(pc);
    return pc;
}

bool Jumps::isEntered(int from, int to) const {
    for (auto entry = sources_.upper_bound(from); entry != sources_.end() && entry->first < to; ++entry) {
        arena_.spend();
        if (entry->second.front() < from || entry->second.back() >= to) return true;
    }
    return false;
}

std::optional<int> Jumps::lastJumpBack(int head, int end, bool onlyPlain) const {
    const auto entry = sources_.find(head);
    if (entry == sources_.end()) return std::nullopt;
    for (auto source = entry->second.rbegin(); source != entry->second.rend() && *source >= head; ++source) {
        arena_.spend();
        if (*source < end && (!onlyPlain || isPlain(*source))) return *source;
    }
    return std::nullopt;
}

bool Jumps::loadsBooleans(int pc) const {
    if (pc < 0 || pc + 1 >= code_.size()) return false;
    const lua::Instruction no = code_.code[pc];
    const lua::Instruction yes = code_.code[pc + 1];
    return no.op() == Op::LoadBool && no.b() == 0 && no.c() == 1 && yes.op() == Op::LoadBool && yes.b() == 1 &&
           yes.c() == 0 && no.a() == yes.a();
}

std::optional<ValueRegion> Jumps::regionEndingAt(int start, int end, const std::vector<int>& exits) const {
    ValueRegion region{0, end, end - 2 > start && loadsBooleans(end - 2) ? end - 2 : -1};
    if (region.booleans < 0 && exits.empty()) return std::nullopt;
    region.reg = code_.code[region.booleans >= 0 ? region.booleans : exits[0] - 1].a();
    for (const int exit : exits) {
        const lua::Instruction test = code_.code[exit - 1];
        if ((test.op() != Op::Test && test.op() != Op::TestSet) || test.a() != region.reg) return std::nullopt;
    }
    return isEntered(start, end) ? std::nullopt : std::optional(region);
}

std::optional<ValueRegion> Jumps::valueRegion(int pc, int limit) const {
    std::vector<int> open;
    for (int at = pc; at <= limit && at < code_.size();) {
        arena_.spend(1 + open.size() / 8);
        std::erase_if(open, [&](int jump) { return target(jump) > jump && target(jump) < at; });
        if (at > pc && !loadsBooleans(at) &&
            std::ranges::all_of(open, [&](int jump) { return same(target(jump), at); }))
            return regionEndingAt(pc, at, open);

        const Op op = code_.code[at].op();
        if (isTest(at)) {
            open.push_back(at + 1);
            at += 2;
        } else if (loadsBooleans(at)) {
            at += 2;
        } else if (op == Op::Jmp && loadsBooleans(at + 1) && same(target(at), at + 3)) {
            ++at;
        } else if (op == Op::Jmp || op == Op::SetGlobal || op == Op::SetUpval ||
                   (op >= Op::TailCall && op <= Op::TForLoop) || op == Op::Close) {
            break;
        } else {
            at = code_.next(at);
        }
    }
    return std::nullopt;
}

std::optional<int> Jumps::meantPlace(int target, int from, int end) const {
    if (target >= from && target <= end) return target;
    if (same(target, end)) return end;
    // Otherwise it was meant for a `break`: the first that no test on the way jumps over.
    int reach = from;
    bool hasInnerTest = false;
    for (int pc = from; pc < end; pc = code_.next(pc)) {
        arena_.spend();
        if (isPlain(pc) && pc >= reach && same(pc, target)) {
            // An `else break` belongs to the nearest test that leads there.
            if (!hasInnerTest || !isPlain(pc - 1)) return pc;
            hasInnerTest = false;
        }
        if (!conditional_[pc]) continue;
        if (this->target(pc) <= end) reach = std::max(reach, this->target(pc));
        hasInnerTest = hasInnerTest || same(this->target(pc), target);
    }
    return std::nullopt;
}

std::string Jumps::dump() const {
    std::string out;
    for (int pc = 0; pc < code_.size(); pc = code_.next(pc)) {
        if (const auto back = lastJumpBack(pc, code_.size(), false))
            out += fmt::format("  {}..{} {} loop\n", pc + 1, *back + 1, isPlain(*back) ? "while" : "repeat");
        if (code_.code[pc].op() == Op::ForPrep ||
            (isPlain(pc) && code_.code[target(pc)].op() == Op::TForLoop && target(target(pc) + 1) == pc + 1)) {
            out += fmt::format("  {}..{} for loop\n", pc + 1, target(pc) + 1);
        }
        if (!isTest(pc)) continue;
        const auto region = valueRegion(pc, code_.size());
        out += fmt::format("  {} test, to {}{}\n", pc + 1, target(pc + 1) + 1,
                           region ? fmt::format("; may be a value in R{} until {}", region->reg, region->end + 1) : "");
    }
    return out;
}

}  // namespace lupatch::decompiler
