#include "mods/install.h"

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

/// Takes the mods' values one at a time, so that each meets the mods that were installed before it. All of the layers
/// are in the stack from the start, which keeps the time linear in the number of values.
class Installation {
public:
    Installation(Stack& stack, Prefer prefer, const OriginalValue& originalOf)
        : stack_(stack), prefer_(prefer), originalOf_(originalOf) {
        for (size_t position = 0; position < stack.layers.size(); ++position) {
            const auto& [info, changes] = stack.layers[position];
            ids_.push_back(info.id());
            positionOfLayer_[&info] = position;
            if (!info.enabled) continue;
            for (const auto& [key, change] : changes.values) claims_[key].push_back({&info, &change});
        }
    }

    /// `earlier` is what the installed version of that mod held.
    void install(size_t position, const ChangeSet& changes, const ChangeSet& earlier) {
        Layer& mod = stack_.layers[position];
        for (const auto& [key, wanted] : changes.values) {
            ValueChange& change = mod.changes.values[key] = wanted;
            const auto old = earlier.values.find(key);
            if (old != earlier.values.end()) change.yieldsTo = old->second.yieldsTo;
            if (!mod.info.enabled) continue;
            ValueClaims& claims = claims_[key];
            const Claim<ValueChange>* winner = winnerOf(claims);
            const Contender holder = winner ? contenderOf(*winner, key) : Contender();
            // The layers lie in one array, so their addresses are in the order of the stack.
            claims.insert(std::ranges::upper_bound(claims, &mod.info, {}, &Claim<ValueChange>::layer),
                          {&mod.info, &change});
            if (holder.change) settle(key, {position, &change}, holder, old != earlier.values.end());
        }
    }

    std::vector<Conflict> conflicts;

private:
    Contender contenderOf(const Claim<ValueChange>& claim, const ValueKey& key) {
        const size_t position = positionOfLayer_.at(claim.layer);
        return {position, &stack_.layers[position].changes.values.at(key)};
    }

    void settle(const ValueKey& key, const Contender& newcomer, const Contender& holder, bool heldBefore) {
        const LayerInfo& holderInfo = stack_.layers[holder.position].info;
        const ValueChange& current = *holder.change;
        const ValueChange& wanted = *newcomer.change;
        const bool holderIsMod = holderInfo.kind == LayerKind::Mod;
        // A new version of a mod keeps the standing that the old one had.
        const bool hadWon = std::ranges::count(current.yieldsTo, ids_[newcomer.position]) != 0;
        if (heldBefore && (hadWon || (holderIsMod && prefer_ != Prefer::New))) return;
        // A formula builds on the mods below it, so it takes nothing from them.
        if (holderIsMod && !(holder.position < newcomer.position ? wanted : current).formula.empty()) return;
        if (current.formula.empty() && wanted.formula.empty() && current.value.means(wanted.value)) return;

        const std::optional<Datum> original = originalOf_(key);
        const bool holdsOriginal = !holderIsMod && original && original->means(current.value);
        if (!holdsOriginal) {
            const auto textOf = [](const ValueChange& change) {
                return change.formula.empty() ? change.value.text() : change.formula;
            };
            const Conflict conflict{wanted.name, holderInfo.title(), textOf(current),
                                    stack_.layers[newcomer.position].info.name, textOf(wanted)};
            if (seen_.insert(conflict.text()).second) conflicts.push_back(conflict);
        }
        if (holdsOriginal || prefer_ == Prefer::New) {
            newcomer.change->yieldsTo.clear();
            for (auto later = claims_.at(key).rbegin(); later->change != newcomer.change; ++later)
                addChoice(*contenderOf(*later, key).change, ids_[newcomer.position]);
        } else if (holder.position < newcomer.position) {
            addChoice(*newcomer.change, ids_[holder.position]);
        }
    }

    Stack& stack_;
    Prefer prefer_;
    const OriginalValue& originalOf_;
    std::vector<std::string> ids_;
    std::unordered_map<const LayerInfo*, size_t> positionOfLayer_;
    std::map<ValueKey, ValueClaims> claims_;
    std::set<std::string> seen_;
};

}  // namespace

std::string Conflict::text() const {
    const auto indented = [](const std::string& lines) { return "      " + replaceAll(lines, "\n", "\n      "); };
    if (!cause.empty()) {
        return fmt::format("{}: the code of {} and of {} cannot both be had ({})\n    {} has:\n{}\n    {} has:\n{}",
                           name, holder, mod, cause, holder, indented(current), mod, indented(wanted));
    }
    return fmt::format("{}: {} from {}, but {} from {}", name, current, holder, wanted, mod);
}

std::vector<Conflict> installMods(Stack& stack, std::vector<Layer> mods, Prefer prefer,
                                  const OriginalValue& originalOf) {
    std::unordered_map<std::string, size_t> positionOf;
    for (size_t i = 0; i < stack.modCount(); ++i) positionOf.emplace(stack.layers[i].info.id(), i);
    std::vector<ChangeSet> earlier(mods.size());
    for (size_t i = 0; i < mods.size(); ++i) {
        const auto [entry, isNew] = positionOf.try_emplace(mods[i].info.id(), stack.modCount());
        Layer& layer = isNew ? stack.addMod({}) : stack.layers[entry->second];
        mods[i].info.enabled = layer.info.enabled;
        earlier[i] = std::move(layer.changes);
        layer = {mods[i].info, {.code = mods[i].changes.code}};
        for (auto& [key, code] : layer.changes.code) {
            if (const auto old = earlier[i].code.find(key); old != earlier[i].code.end())
                code.yieldsTo = old->second.yieldsTo;
        }
    }
    Installation installation(stack, prefer, originalOf);
    for (size_t i = 0; i < mods.size(); ++i)
        installation.install(positionOf.at(mods[i].info.id()), mods[i].changes, earlier[i]);
    return std::move(installation.conflicts);
}

void forgetChoicesFor(Stack& stack, const std::string& id) {
    for (Layer& layer : stack.layers) {
        for (auto& entry : layer.changes.values) std::erase(entry.second.yieldsTo, id);
        for (auto& entry : layer.changes.code) std::erase(entry.second.yieldsTo, id);
    }
}

}  // namespace lupatch
