#include "resolve/conflicts.h"

#include <algorithm>
#include <unordered_map>

#include "base/text.h"

namespace lupatch {
namespace {

/// A layer's change to a value, which a choice may still alter.
struct Contender {
    size_t position = 0;
    ValueChange* change = nullptr;
};

void addChoice(ValueChange& loser, const std::string& winner) {
    if (std::ranges::count(loser.yieldsTo, winner) == 0) loser.yieldsTo.push_back(winner);
}

/// Takes the new mods one at a time from the bottom up, so that each meets those before it and all of the older layers.
class ValueContest {
public:
    ValueContest(Stack& stack, const NewMods& newMods, const Preferences& prefer, const OriginalValue& originalOf)
        : stack_(stack), prefer_(prefer), originalOf_(originalOf) {
        for (const auto& [info, changes] : stack.layers) {
            positionOfLayer_[&info] = ids_.size();
            ids_.push_back(info.id());
            if (!info.enabled || newMods.contains(ids_.back())) continue;
            for (const auto& [key, change] : changes.values) claims_[key].push_back({&info, &change});
        }
        for (size_t position = 0; position < stack.modCount(); ++position) {
            const auto mod = newMods.find(ids_[position]);
            if (mod != newMods.end() && stack.layers[position].info.enabled) enter(position, mod->second);
        }
    }

    std::vector<Conflict> conflicts;

private:
    void enter(size_t position, const std::set<ValueKey>& heldBefore) {
        Layer& mod = stack_.layers[position];
        for (auto& [key, change] : mod.changes.values) {
            ValueClaims& claims = claims_[key];
            const Claim<ValueChange>* winner = winnerOf(claims);
            const Contender holder = winner ? contenderOf(*winner, key) : Contender();
            // The layers lie in one array, so their addresses are in the order of the stack.
            claims.insert(std::ranges::upper_bound(claims, &mod.info, {}, &Claim<ValueChange>::layer),
                          {&mod.info, &change});
            if (holder.change) settle(key, {position, &change}, holder, heldBefore.contains(key));
        }
    }

    Contender contenderOf(const Claim<ValueChange>& claim, const ValueKey& key) {
        const size_t position = positionOfLayer_.at(claim.layer);
        return {position, &stack_.layers[position].changes.values.at(key)};
    }

    void settle(const ValueKey& key, const Contender& newcomer, const Contender& holder, bool heldBefore) {
        const LayerInfo& holderInfo = stack_.layers[holder.position].info;
        const ValueChange& current = *holder.change;
        const ValueChange& wanted = *newcomer.change;
        if (prefer_.areSettled(ids_[newcomer.position], ids_[holder.position])) return;
        const bool takesNew = prefer_.sideOf(wanted.name) == Prefer::New;
        const bool holderIsMod = holderInfo.kind == LayerKind::Mod;
        // A new version of a mod keeps the standing that the old one had.
        const bool hadWon = std::ranges::count(current.yieldsTo, ids_[newcomer.position]) != 0;
        if (heldBefore && (hadWon || (holderIsMod && !takesNew))) return;
        // A formula builds on the mods below it, so it takes nothing from them.
        if (holderIsMod && (holder.position < newcomer.position ? wanted : current).buildsOnOld()) return;
        if (!current.buildsOnOld() && !wanted.buildsOnOld() && current.value.means(wanted.value)) return;

        const std::optional<Datum> original = originalOf_(key);
        const bool holdsOriginal =
            !holderIsMod && (current.formula == kOriginalFormula || (original && original->means(current.value)));
        if (!holdsOriginal) {
            const auto textOf = [](const ValueChange& change) {
                return change.formula.empty() ? change.value.text() : change.formula;
            };
            const Conflict conflict{wanted.name, holderInfo.title(), textOf(current),
                                    stack_.layers[newcomer.position].info.name, textOf(wanted)};
            if (seen_.insert(conflict.text()).second) conflicts.push_back(conflict);
        }
        if (holdsOriginal || takesNew) {
            newcomer.change->yieldsTo.clear();
            for (auto later = claims_.at(key).rbegin(); later->change != newcomer.change; ++later)
                addChoice(*contenderOf(*later, key).change, ids_[newcomer.position]);
        } else if (holder.position < newcomer.position) {
            addChoice(*newcomer.change, ids_[holder.position]);
        }
    }

    Stack& stack_;
    const Preferences& prefer_;
    const OriginalValue& originalOf_;
    std::vector<std::string> ids_;
    std::unordered_map<const LayerInfo*, size_t> positionOfLayer_;
    std::map<ValueKey, ValueClaims> claims_;
    std::set<std::string> seen_;
};

}  // namespace

void Preferences::add(std::string_view typed) {
    const size_t sign = typed.rfind('=');
    const std::string side = lowerCase(trim(typed.substr(sign + 1)));
    if (side != "new" && side != "current") fail("--prefer is new or current, or one of those after NAME=");
    const bool isForAll = sign == std::string_view::npos;
    sides.emplace(isForAll ? sides.begin() : sides.end(), isForAll ? "*" : lowerCase(trim(typed.substr(0, sign))),
                  side == "new" ? Prefer::New : Prefer::Current);
}

std::optional<Prefer> Preferences::sideOf(const std::string& conflict) const {
    const std::string name = lowerCase(conflict);
    const auto found = std::find_if(sides.rbegin(), sides.rend(), [&](const auto& side) {
        return matchesPattern(side.first, name) || matchesPattern("the script " + side.first, name);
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
    return ValueContest(stack, newMods, prefer, originalOf).conflicts;
}

}  // namespace lupatch
