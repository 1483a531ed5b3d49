#include "decompiler/jumps.h"

#include <algorithm>
#include <set>

#include "base/error.h"

namespace lupatch::decompiler {

using lua::Op;

Jumps::Jumps(const lua::Function& code, Arena& arena)
    : code_(code), arena_(arena), plain_(code.code.size()), conditional_(code.code.size()) {
    for (int pc = 0, previous = -1; pc < code.size(); previous = pc, pc = code.next(pc)) {
        if (code.code[pc].op() != Op::Jmp || (previous >= 0 && code.code[previous].op() == Op::TForLoop)) continue;
        conditional_[pc] = previous >= 0 && isTest(previous);
        plain_[pc] = !conditional_[pc];
        sources_[target(pc)].push_back(pc);
    }
}

bool Jumps::isTest(int pc) const {
    return code_.code[pc].info().isTest && code_.code[pc].op() != Op::TForLoop;
}

bool Jumps::startsGenericFor(int pc) const {
    return isPlain(pc) && target(pc) > pc && code_.code[target(pc)].op() == Op::TForLoop &&
           target(target(pc) + 1) == pc + 1;
}

bool Jumps::isSelfContained(int from, int to) const {
    arena_.spendSteps(to - from);
    for (int pc = from; pc < to; ++pc) {
        if (!plain_[pc] && !conditional_[pc]) continue;
        if (!meantPlace(target(pc), from, to)) return false;
    }
    return true;
}

bool Jumps::isEnteredFromOutside(int from, int to) const {
    for (auto entry = sources_.upper_bound(from); entry != sources_.end() && entry->first < to; ++entry) {
        arena_.spendSteps();
        if (entry->second.front() < from || entry->second.back() >= to) return true;
    }
    return false;
}

std::optional<int> Jumps::lastJumpBack(int head, int end) const {
    const auto entry = sources_.find(head);
    if (entry == sources_.end()) return std::nullopt;
    for (auto source = entry->second.rbegin(); source != entry->second.rend() && *source >= head; ++source) {
        arena_.spendSteps();
        if (*source < end) return *source;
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
    const auto setsValue = [&](int exit) { return code_.code[exit - 1].op() == Op::TestSet; };
    if (conditional_[end - 1] && std::ranges::none_of(exits, setsValue)) {
        region.isIdle = true;
        return isEnteredFromOutside(start, end + 1) ? std::nullopt : std::optional(region);
    }
    const auto setter = std::ranges::find_if(exits, setsValue);
    if (region.booleans >= 0) {
        region.reg = code_.code[region.booleans].a();
    } else {
        region.reg = code_.code[(setter != exits.end() ? *setter : exits[0]) - 1].a();
    }
    region.endsInOwnValue = conditional_[end - 1] && setsValue(end - 1);
    for (const int exit : exits) {
        const lua::Instruction test = code_.code[exit - 1];
        if (!carriesValue(test, region.reg) && (!region.endsInOwnValue || setsValue(exit))) return std::nullopt;
    }
    return isEnteredFromOutside(start, end) ? std::nullopt : std::optional(region);
}

std::optional<ValueRegion> Jumps::valueRegion(int pc, int limit) const {
    // These are the conditional jumps whose targets the scan has not passed. The region can end where they all meet.
    std::vector<int> open;
    for (int at = pc; at <= limit && at < code_.size();) {
        arena_.spendSteps(1 + open.size() / 8);
        std::erase_if(open, [&](int jump) { return target(jump) > jump && target(jump) < at; });
        if (at > pc && !loadsBooleans(at) && std::ranges::all_of(open, [&](int jump) { return target(jump) == at; }))
            return regionEndingAt(pc, at, open);

        const Op op = code_.code[at].op();
        if (isTest(at)) {
            open.push_back(at + 1);
            at += 2;
        } else if (loadsBooleans(at)) {
            at += 2;
        } else if (op == Op::Jmp && loadsBooleans(at + 1) && mayMean(target(at), at + 3)) {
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
    if (mayMean(target, end)) return end;
    return std::nullopt;
}

std::vector<int> Jumps::breaksThatCanFollow(int target, int from, int end) const {
    std::vector<int> places;
    // The targets of the tests on the way that have not yet met a place that they can be meant for.
    std::set<int> unmet;
    for (int pc = from; pc < end; pc = code_.next(pc)) {
        arena_.spendSteps();
        unmet.erase(pc);
        unmet.erase(landing(pc));
        if (isPlain(pc) && this->target(pc) == target && unmet.empty()) places.push_back(pc);
        if (conditional_[pc] && this->target(pc) > pc) unmet.insert(this->target(pc));
    }
    return places;
}

std::string Jumps::dump() const {
    std::string out;
    for (int pc = 0; pc < code_.size(); pc = code_.next(pc)) {
        if (const auto back = lastJumpBack(pc, code_.size()))
            out += fmt::format("  {}..{} {} loop\n", pc + 1, *back + 1, isPlain(*back) ? "while" : "repeat");
        if (code_.code[pc].op() == Op::ForPrep || startsGenericFor(pc)) {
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
