#include "mods/mod_plan.h"

#include <set>

#include "base/encoding.h"
#include "base/text.h"

namespace lupatch {
namespace {

const Copy* copyMeantBy(const Game& game, const HistoryView& history, const ModdedCopy& modded) {
    const Value* value = game.find(modded.name);
    if (!value) return nullptr;
    const std::string file = history.shownName(modded.file);
    const auto found = std::ranges::find_if(
        value->copies, [&](const Copy& copy) { return copy.file->name == file && !copy.use->isComputed(); });
    return found == value->copies.end() ? nullptr : &*found;
}

std::string bareFileName(std::string_view path) {
    return lowerCase(path.substr(path.rfind('/') + 1));
}

class ModPlanner {
public:
    ModPlanner(const Game& game, const HistoryView& history) : game_(game), history_(history) {
        game.requireOriginals();
        plan.mods = history.history().mods;
    }

    /// Returns whether it was applied. `setAgain` is what its next version is about to set.
    bool remove(const std::string& name, const std::vector<ModValue>& setAgain = {}) {
        const auto found = std::ranges::find_if(
            plan.mods, [&](const AppliedMod& mod) { return lowerCase(mod.name) == lowerCase(name); });
        if (found == plan.mods.end()) return false;
        std::vector<ModdedCopy> copies = std::exchange(found->copies, {});
        const Claims others = claims();
        const Edits before = plan.edits;
        std::set<std::string> kept;
        for (const ModdedCopy& modded : copies) {
            const Copy* copy = copyMeantBy(game_, history_, modded);
            if (!copy && isOutOfReach(modded.file)) found->copies.push_back(modded);
            if (!copy) continue;
            const auto other = others.find(Edits::keyOf(*copy));
            if (before.valueOf(*copy) == modded.value)
                plan.edits.set(*copy, other == others.end() ? modded.base : other->second.value);
            if (before.valueOf(*copy) != modded.value) kept.insert(modded.name);
        }
        for (const ModValue& value : setAgain) kept.erase(value.name);
        if (!kept.empty())
            plan.notes.push_back(fmt::format("changed since {} was applied, so left as they are: {}", found->name,
                                             listSome({kept.begin(), kept.end()})));
        if (found->copies.empty()) plan.mods.erase(found);
        return true;
    }

    void apply(const Mod& mod, bool preferNew) {
        const std::vector<std::pair<const Copy*, Number>> targets = targetsOf(mod);
        if (isInForce(mod, targets)) return;
        if (remove(mod.name, mod.values))
            plan.notes.push_back(
                fmt::format("a mod named {} was applied already, and this one takes its place", mod.name));

        const Claims held = claims();
        const Edits before = plan.edits;
        std::vector<ModdedCopy> copies;
        for (const auto& [copy, wanted] : targets) {
            const Number current = before.valueOf(*copy);
            const auto claim = held.find(Edits::keyOf(*copy));
            const bool byMod = claim != held.end() && claim->second.value == current;
            if (!current.sameAmount(wanted) &&
                (byMod || !copy->original || !current.sameAmount(copy->original->value))) {
                const Conflict conflict{copy->use->name, byMod ? claim->second.mod : "your own edit", current, mod.name,
                                        wanted};
                if (plan.conflicts.empty() || plan.conflicts.back().text() != conflict.text())
                    plan.conflicts.push_back(conflict);
                if (!preferNew) continue;
            }
            plan.edits.set(*copy, wanted);
            copies.push_back(
                {copy->use->name, history_.nameOf(copy->file->path), wanted, byMod ? claim->second.base : current});
        }
        if (copies.empty()) return;
        auto entry = std::ranges::find(plan.mods, mod.name, &AppliedMod::name);
        if (entry == plan.mods.end()) entry = plan.mods.insert(entry, {mod.name, mod.author, mod.description});
        entry->copies.insert(entry->copies.end(), copies.begin(), copies.end());
    }

    ModPlan plan;

private:
    struct Claim {
        std::string mod;
        Number value;
        Number base;
    };
    using Claims = std::map<Edits::Key, Claim>;

    /// For each literal, the last mod that set it.
    Claims claims() const {
        Claims all;
        for (const AppliedMod& mod : plan.mods) {
            for (const ModdedCopy& modded : mod.copies) {
                if (const Copy* copy = copyMeantBy(game_, history_, modded))
                    all[Edits::keyOf(*copy)] = {mod.name, modded.value, modded.base};
            }
        }
        return all;
    }

    bool isOutOfReach(const std::string& file) const {
        return !history_.inScope(file) ||
               std::ranges::count(game_.problems(), history_.shownName(file), &Problem::file) != 0;
    }

    bool isInForce(const Mod& mod, const std::vector<std::pair<const Copy*, Number>>& targets) const {
        const auto applied = std::ranges::find(plan.mods, mod.name, &AppliedMod::name);
        return applied != plan.mods.end() &&
               std::ranges::equal(applied->copies, targets, [&](const ModdedCopy& modded, const auto& target) {
                   return copyMeantBy(game_, history_, modded) == target.first && modded.value == target.second &&
                          plan.edits.valueOf(*target.first) == target.second;
               });
    }

    std::vector<const Copy*> copiesFor(const Mod& mod, const ModValue& wanted) {
        const Value* value = game_.find(wanted.name);
        std::vector<const Copy*> copies;
        const auto take = [&](auto&& matches) {
            const size_t before = copies.size();
            for (const Copy& copy : value ? std::span(value->copies) : std::span<const Copy>()) {
                if (!copy.use->isComputed() && matches(copy.file->name)) copies.push_back(&copy);
            }
            return copies.size() != before;
        };
        if (wanted.only.empty() && !take([](const std::string&) { return true; }))
            plan.mismatches.push_back(fmt::format("{} sets {}, which this game does not have", mod.name, wanted.name));
        for (const std::string& file : wanted.only) {
            // The mod may have been made from another folder of the game.
            if (take([&](const std::string& name) { return name == file; }) ||
                take([&](const std::string& name) { return bareFileName(name) == bareFileName(file); }))
                continue;
            plan.mismatches.push_back(
                fmt::format("{} sets {} in {}, which this game does not have", mod.name, wanted.name, printable(file)));
        }
        return copies;
    }

    std::vector<std::pair<const Copy*, Number>> targetsOf(const Mod& mod) {
        std::vector<std::pair<const Copy*, Number>> targets;
        std::map<Edits::Key, Number> given;
        for (const ModValue& wanted : mod.values) {
            bool told = false;
            for (const Copy* copy : copiesFor(mod, wanted)) {
                if (given.try_emplace(Edits::keyOf(*copy), wanted.value).first->second != wanted.value)
                    fail("the mod {} gives {} two different numbers", mod.name, wanted.name);
                targets.emplace_back(copy, wanted.value);
                if ((copy->original && copy->original->value == wanted.original) || std::exchange(told, true)) continue;
                plan.mismatches.push_back(fmt::format("{} expects the original of {} to be {}, but here it is {}",
                                                      mod.name, wanted.name, wanted.original.text(),
                                                      copy->original ? copy->original->text : "missing"));
            }
        }
        return targets;
    }

    const Game& game_;
    const HistoryView& history_;
};

}  // namespace

std::string Conflict::text() const {
    return fmt::format("{}: {} from {}, but {} from {}", name, current.text(), holder, wanted.text(), mod);
}

ModPlan planApplying(const Game& game, const HistoryView& history, const std::vector<Mod>& mods, bool preferNew) {
    ModPlanner planner(game, history);
    std::map<std::string, const Mod*> byName;
    for (const Mod& mod : mods) {
        if (byName.try_emplace(lowerCase(mod.name), &mod).first->second->values != mod.values)
            fail("two different mods are both named {}, which is a conflict. Apply one of them", mod.name);
        planner.apply(mod, preferNew);
    }
    return std::move(planner.plan);
}

ModPlan planRemoving(const Game& game, const HistoryView& history, std::string_view name) {
    ModPlanner planner(game, history);
    if (planner.remove(std::string(name)) || planner.remove(std::string(stemOf(name)))) return std::move(planner.plan);
    std::vector<std::string> names;
    for (const AppliedMod& mod : history.history().mods) names.push_back(mod.name);
    fail("no mod named '{}' is applied. Applied: {}", printable(name),
         names.empty() ? "none" : printable(listSome(names, 20)));
}

std::vector<ModState> appliedMods(const Game& game, const HistoryView& history) {
    std::vector<ModState> states;
    for (const AppliedMod& mod : history.history().mods) {
        std::set<std::string_view> values;
        std::set<std::string_view> overridden;
        for (const ModdedCopy& modded : mod.copies) {
            if (!history.inScope(modded.file)) continue;
            const Copy* copy = copyMeantBy(game, history, modded);
            values.insert(modded.name);
            if (!copy || copy->use->value != modded.value) overridden.insert(modded.name);
        }
        if (!values.empty()) states.push_back({mod, values.size(), overridden.size()});
    }
    return states;
}

}  // namespace lupatch
