#include "resolve/conflicts.h"

#include <algorithm>
#include <unordered_map>

#include "base/text.h"
#include "change/record_claims.h"

namespace lupatch {
namespace {

void addChoice(YieldsTo& loser, const std::string& winner) {
    if (std::ranges::count(loser, winner) == 0) loser.push_back(winner);
}

/// What a contest must know of values.
struct ValueRules {
    using Key = ValueKey;
    using Change = ValueChange;
    static constexpr auto kChanges = &ChangeSet::values;

    const OriginalValue& originalOf;

    static bool buildsOnOld(const Change& change) { return change.buildsOnOld(); }
    static bool agree(const Change& a, const Change& b) {
        return !a.buildsOnOld() && !b.buildsOnOld() && a.value.means(b.value);
    }
    static std::string textOf(const Change& change) {
        return change.formula.empty() ? change.value.text() : change.formula;
    }
    bool isOriginal(const Key& key, const Change& change) const {
        if (change.formula == kOriginalFormula) return true;
        const std::optional<Datum> original = originalOf(key);
        return original && original->means(change.value);
    }
};

/// The same for assets and added files.
struct RecordRules {
    using Key = RecordKey;
    using Change = RecordChange;
    static constexpr auto kChanges = &ChangeSet::records;

    static bool buildsOnOld(const Change& /*change*/) { return false; }
    static bool agree(const Change& a, const Change& b) { return a.bytes == b.bytes; }
    static std::string textOf(const Change& change) { return versionText(&change); }
    static bool isOriginal(const Key& /*key*/, const Change& change) { return change.isOriginal(); }
};

/// Takes the new mods one at a time from the bottom up, so that each meets those before it and all of the older layers.
template <class Rules>
class LayerContest {
public:
    LayerContest(Stack& stack, const NewMods& newMods, const Preferences& prefer, const Rules& rules)
        : stack_(stack), prefer_(prefer), rules_(rules) {
        for (const auto& [info, changes] : stack.layers) {
            positionOfLayer_[&info] = ids_.size();
            ids_.push_back(info.id());
            if (!info.enabled || newMods.contains(ids_.back())) continue;
            for (const auto& [key, change] : changes.*Rules::kChanges) claims_[key].push_back({&info, &change});
        }
        for (size_t position = 0; position < stack.modCount(); ++position) {
            const auto mod = newMods.find(ids_[position]);
            if (mod != newMods.end() && stack.layers[position].info.enabled) enter(position, mod->second);
        }
    }

    std::vector<Conflict> conflicts;

private:
    using Key = typename Rules::Key;
    using Change = typename Rules::Change;

    /// A layer's change, which a choice may still alter.
    struct Contender {
        size_t position = 0;
        Change* change = nullptr;
    };

    void enter(size_t position, const ChangeSet& earlier) {
        Layer& mod = stack_.layers[position];
        for (auto& [key, change] : mod.changes.*Rules::kChanges) {
            std::vector<Claim<Change>>& claims = claims_[key];
            const Claim<Change>* winner = winnerOf(claims);
            const Contender holder = winner ? contenderOf(*winner, key) : Contender();
            // The layers lie in one array, so their addresses are in the order of the stack.
            claims.insert(std::ranges::upper_bound(claims, &mod.info, {}, &Claim<Change>::layer), {&mod.info, &change});
            if (holder.change) settle(key, {position, &change}, holder, (earlier.*Rules::kChanges).contains(key));
        }
    }

    Contender contenderOf(const Claim<Change>& claim, const Key& key) {
        const size_t position = positionOfLayer_.at(claim.layer);
        return {position, &(stack_.layers[position].changes.*Rules::kChanges).at(key)};
    }

    void settle(const Key& key, const Contender& newcomer, const Contender& holder, bool heldBefore) {
        const LayerInfo& holderInfo = stack_.layers[holder.position].info;
        const Change& current = *holder.change;
        const Change& wanted = *newcomer.change;
        if (prefer_.areSettled(ids_[newcomer.position], ids_[holder.position])) return;
        const bool takesNew = prefer_.sideOf(wanted.name) == Prefer::New;
        const bool holderIsMod = holderInfo.kind == LayerKind::Mod;
        // A new version of a mod keeps the standing that the old one had.
        const bool hadWon = std::ranges::count(current.yieldsTo, ids_[newcomer.position]) != 0;
        if (heldBefore && (hadWon || (holderIsMod && !takesNew))) return;
        // A formula builds on the mods below it, so it takes nothing from them.
        if (holderIsMod && Rules::buildsOnOld(holder.position < newcomer.position ? wanted : current)) return;
        if (Rules::agree(current, wanted)) return;

        const bool holdsOriginal = !holderIsMod && rules_.isOriginal(key, current);
        if (!holdsOriginal) {
            const Conflict conflict{wanted.name, holderInfo.title(), Rules::textOf(current),
                                    stack_.layers[newcomer.position].info.name, Rules::textOf(wanted)};
            if (seen_.insert(conflict.text()).second) conflicts.push_back(conflict);
        }
        if (holdsOriginal || takesNew) {
            newcomer.change->yieldsTo.clear();
            for (auto later = claims_.at(key).rbegin(); later->change != newcomer.change; ++later)
                addChoice(contenderOf(*later, key).change->yieldsTo, ids_[newcomer.position]);
        } else if (holder.position < newcomer.position) {
            addChoice(newcomer.change->yieldsTo, ids_[holder.position]);
        }
    }

    Stack& stack_;
    const Preferences& prefer_;
    Rules rules_;
    std::vector<std::string> ids_;
    std::unordered_map<const LayerInfo*, size_t> positionOfLayer_;
    std::map<Key, std::vector<Claim<Change>>> claims_;
    std::set<std::string> seen_;
};

}  // namespace

void Preferences::add(std::string_view typed) {
    const size_t sign = typed.rfind('=');
    const std::string side = lowerCase(trim(typed.substr(sign + 1)));
    if (side != "new" && side != "current") fail("expected new or current, or one of those after NAME=");
    const bool isForAll = sign == std::string_view::npos;
    sides.emplace(isForAll ? sides.begin() : sides.end(), isForAll ? "*" : lowerCase(trim(typed.substr(0, sign))),
                  side == "new" ? Prefer::New : Prefer::Current);
}

std::optional<Prefer> Preferences::sideOf(const std::string& conflict) const {
    const std::string name = lowerCase(conflict);
    const auto found = std::find_if(sides.rbegin(), sides.rend(), [&](const auto& side) {
        return matchesPattern(side.first, name) || matchesPattern("the script " + side.first, name) ||
               matchesPattern("texture." + side.first, name);
    });
    return found == sides.rend() ? std::nullopt : std::optional(found->second);
}

std::string Conflict::text() const {
    const auto indented = [](const std::string& lines) { return "      " + replaceAll(lines, "\n", "\n      "); };
    if (!cause.empty()) {
        return fmt::format("{}: the code of {} and of {} cannot both be had ({})\n    {} has:\n{}\n    {} has:\n{}",
                           name, holder, mod, cause, holder, indented(current), mod, indented(wanted));
    }
    return fmt::format("{}: {} from {}, but {} from {}", name, current, holder, wanted, mod);
}

std::vector<Conflict> settleValueConflicts(Stack& stack, const NewMods& newMods, const Preferences& prefer,
                                           const OriginalValue& originalOf) {
    std::vector<Conflict> conflicts = LayerContest(stack, newMods, prefer, ValueRules{originalOf}).conflicts;
    std::ranges::copy(LayerContest(stack, newMods, prefer, RecordRules()).conflicts, std::back_inserter(conflicts));
    return conflicts;
}

}  // namespace lupatch
