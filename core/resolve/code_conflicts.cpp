#include "resolve/code_conflicts.h"

namespace lupatch {

std::vector<Conflict> settleCodeConflicts(Stack& stack, const ScriptKey& script, const Payload& original,
                                          const NewMods& newMods, const std::vector<LeftOutCode>& settled,
                                          const Preferences& preferences, ScriptComputer& computer) {
    const Prefer prefer = preferences.sideOf("the script " + original.name).value_or(Prefer::Current);
    std::vector<Conflict> conflicts;
    std::set<std::pair<Layer*, Layer*>> seen;
    // Settling one conflict can uncover another, and each pair of layers is settled once.
    for (bool foundOne = true; foundOne;) {
        foundOne = false;
        for (const LeftOutCode& loser : computer.applyCode(original, claimsOn(stack, script).code).leftOut) {
            const auto isSameContest = [&](const LeftOutCode& old) {
                return old.rival && old.layer.id() == loser.layer.id() && old.rival->id() == loser.rival->id();
            };
            if (!loser.rival || (prefer != Prefer::New && std::ranges::any_of(settled, isSameContest))) continue;
            if (preferences.areSettled(loser.layer.id(), loser.rival->id())) continue;
            Layer* lower = stack.find(loser.layer.id());
            Layer* upper = stack.find(loser.rival->id());
            if (lower > upper) std::swap(lower, upper);
            const bool upperIsNew = newMods.contains(upper->info.id());
            if ((!upperIsNew && !newMods.contains(lower->info.id())) || !seen.emplace(lower, upper).second) continue;
            foundOne = true;

            const Layer& newcomer = upperIsNew ? *upper : *lower;
            const Layer& holder = upperIsNew ? *lower : *upper;
            const auto linesOf = [&](const Layer& layer) {
                return layer.info.id() == loser.layer.id() ? loser.lines : loser.rivalLines;
            };
            conflicts.push_back({"the script " + original.name, holder.info.title(), linesOf(holder),
                                 newcomer.info.name, linesOf(newcomer), loser.cause});
            YieldsTo& choices = upper->changes.code.at(script).yieldsTo;
            std::erase(choices, lower->info.id());
            if (upperIsNew != (prefer == Prefer::New)) choices.push_back(lower->info.id());
        }
    }
    return conflicts;
}

}  // namespace lupatch
