#include "resolve/code_conflicts.h"

#include "base/text.h"

namespace lupatch {
namespace {

/// The lines of a patch that people can read: what it writes, and how much it removes.
std::string readableLinesOf(const CodeChange& change) {
    constexpr size_t kLinesShown = 12;
    std::vector<std::string> lines;
    const std::string patch = change.patch.value_or("");
    for (const std::string_view line : splitLines(patch)) {
        if (line.starts_with('+')) lines.emplace_back(line);
        if (line.starts_with('-')) lines.emplace_back("- (a statement of the game)");
    }
    if (lines.size() > kLinesShown) {
        const size_t more = lines.size() - kLinesShown;
        lines.resize(kLinesShown);
        lines.push_back(fmt::format("and {} more", counted(more, "line")));
    }
    return join(lines, "\n");
}

}  // namespace

std::vector<Conflict> settleCodeConflicts(Stack& stack, const ScriptKey& script, const Payload& original,
                                          const NewMods& newMods, const std::vector<std::string>& settled,
                                          Prefer prefer, ScriptComputer& computer) {
    std::vector<Conflict> conflicts;
    std::set<std::pair<Layer*, Layer*>> seen;
    // Settling one overlap can uncover another, and each pair of layers is settled once.
    for (bool foundOne = true; foundOne;) {
        foundOne = false;
        for (const LeftOutCode& loser : computer.applyCode(original, claimsOn(stack, script).code).leftOut) {
            if (!loser.rival || (prefer != Prefer::New && std::ranges::count(settled, loser.layer.id()) != 0)) continue;
            Layer* lower = stack.find(loser.layer.id());
            Layer* upper = stack.find(loser.rival->id());
            if (lower > upper) std::swap(lower, upper);
            const bool upperIsNew = newMods.contains(upper->info.id());
            if ((!upperIsNew && !newMods.contains(lower->info.id())) || !seen.emplace(lower, upper).second) continue;
            foundOne = true;

            const Layer& newcomer = upperIsNew ? *upper : *lower;
            const Layer& holder = upperIsNew ? *lower : *upper;
            conflicts.push_back({"the script " + original.name, holder.info.title(),
                                 readableLinesOf(holder.changes.code.at(script)), newcomer.info.name,
                                 readableLinesOf(newcomer.changes.code.at(script)),
                                 loser.cause.substr(0, loser.cause.find(":\n"))});
            YieldsTo& choices = upper->changes.code.at(script).yieldsTo;
            std::erase(choices, lower->info.id());
            if (upperIsNew != (prefer == Prefer::New)) choices.push_back(lower->info.id());
        }
    }
    return conflicts;
}

}  // namespace lupatch
