#include "app/mod_choices.h"

#include "app/mod_profiles.h"
#include "app/ship.h"
#include "base/encoding.h"
#include "base/text.h"
#include "change/edits.h"
#include "resolve/conflicts.h"
#include "resolve/resolve.h"

namespace lupatch {
namespace {

void orderMods(Stack& stack, const std::vector<std::string>& names) {
    const std::unordered_map<std::string, size_t> installed = stack.positionsOfMods();
    std::map<std::string, size_t> rankOf;
    for (const std::string& name : names) {
        // Searching the stack for each of very many names would be slow, so that is left for other spellings.
        std::string id = LayerInfo{.name = name}.id();
        if (!installed.contains(id)) id = installedModNamed(stack, name).info.id();
        if (!rankOf.emplace(id, rankOf.size() + 1).second) fail("'{}' is named twice", printable(name));
    }
    std::ranges::stable_sort(stack.mods(), {}, [&](const Layer& mod) {
        return rankOf.contains(mod.info.id()) ? rankOf.at(mod.info.id()) : 0;
    });
    for (Layer& mod : stack.mods()) setChoices(mod, {});
}

void setOptions(const Workspace& workspace, LayerInfo& mod, const ChosenOptions& typed) {
    const std::vector<ModOption> options = optionsOf(fileOfInstalledMod(workspace, mod));
    for (const auto& [name, value] : typed) {
        const ModOption& option = optionNamed(options, name);
        mod.options[option.name] = parseOptionValue(option, value).text();
    }
    mod.resolvedOver.clear();
}

/// A mod's other faults are passed over with a note, but one that the user's own choice causes is refused.
void requireOptionsWork(ModListChange& change, const std::string& id) {
    if (const Remarks& remarks = change.resolveLayers()[id]; !remarks.errors.empty()) fail("{}", remarks.errors[0]);
    for (const FormulaFault& fault : findFormulaFaults(change.stack())) {
        if (fault.layer->id() == id) fail("{}", fault.cause);
    }
}

/// The layers below the winner lose by the order, and those above are made to yield.
void chooseWinner(const Game& game, Stack& stack, const std::string& conflicts, const std::string& title) {
    const auto own = std::ranges::find(stack.layers, title, [](const Layer& layer) { return layer.info.title(); });
    Layer& winner = own != stack.layers.end() ? *own : installedModNamed(stack, title);
    const std::span<Layer> above(&winner + 1, stack.layers.data() + stack.layers.size());
    const std::string id = winner.info.id();
    bool isFound = false;
    const auto win = [&](auto member, const auto& nameOf) {
        for (auto& [key, change] : winner.changes.*member) {
            if (!Preferences{{{lowerCase(conflicts), Prefer::New}}}.sideOf(nameOf(key, change))) continue;
            isFound = true;
            change.yieldsTo.clear();
            for (Layer& rival : above) {
                const auto other = (rival.changes.*member).find(key);
                if (other != (rival.changes.*member).end() && std::ranges::count(other->second.yieldsTo, id) == 0)
                    other->second.yieldsTo.push_back(id);
            }
        }
    };
    ValuesByKey present(game);
    win(&ChangeSet::values,
        [&](const ValueKey& key, const ValueChange& change) { return present.nameOf(key, change); });
    win(&ChangeSet::code, [](const ScriptKey&, const CodeChange& change) { return "the script " + change.name; });
    win(&ChangeSet::records, [](const RecordKey&, const RecordChange& change) { return change.name; });
    if (!isFound) fail("{} changes nothing named '{}'", winner.info.title(), printable(conflicts));
}

/// Returns what the history is to call them.
std::string makeChoices(const Workspace& workspace, ModListChange& change, const ModChoices& choices) {
    Stack& stack = change.stack();
    std::vector<std::string> titles;
    if (!choices.profile.empty()) titles.push_back("mod profile use " + useProfile(workspace, change, choices.profile));
    if (!choices.order.empty()) {
        orderMods(stack, choices.order);
        titles.push_back("mod order " + listSome(choices.order, 20));
    }
    std::map<bool, std::vector<std::string>> switched;
    for (const auto& [name, enabled] : choices.switches) {
        LayerInfo& mod = installedModNamed(stack, name).info;
        switchMod(mod, enabled);
        switched[enabled].push_back(mod.name);
    }
    for (const auto& [enabled, names] : switched)
        titles.push_back((enabled ? "mod enable " : "mod disable ") + listSome(names, 20));
    for (const auto& [name, typed] : choices.options) {
        LayerInfo& mod = installedModNamed(stack, name).info;
        setOptions(workspace, mod, typed);
        titles.push_back("mod options " + mod.name);
        requireOptionsWork(change, mod.id());
    }
    std::set<std::string> winners;
    if (!choices.winners.empty()) change.resolveLayers();
    for (const auto& [conflicts, winner] : choices.winners) {
        chooseWinner(workspace.game(), stack, conflicts, winner);
        if (winners.insert(winner).second) titles.push_back("mod prefer " + winner);
    }
    return join(titles, "; ");
}

}  // namespace

std::vector<std::pair<std::string, std::string>> ModChoices::lines() const {
    std::vector<std::pair<std::string, std::string>> all;
    if (!profile.empty()) all.emplace_back("Profile", profile);
    if (!order.empty()) all.emplace_back("Order", listSome(order, 20));
    for (const auto& [mod, enabled] : switches) all.emplace_back(mod, enabled ? "on" : "off");
    for (const auto& [mod, chosen] : options) {
        for (const auto& [name, value] : chosen) all.emplace_back(fmt::format("{}: {}", mod, name), value);
    }
    for (const auto& [conflict, winner] : winners) all.emplace_back("Winner of " + conflict, winner);
    return all;
}

ModChoices choicesStillToMake(const Workspace& workspace, ModChoices choices) {
    const Stack& stack = workspace.ledger().stack;
    if (!stack.ownInfo().profiles.contains(choices.profile)) choices.profile.clear();
    // A profile brings mods and choices of its own, which the others may be about.
    if (!choices.profile.empty() || choices.empty()) return choices;
    std::map<std::string, const LayerInfo*> byTitle;
    std::vector<std::string> order;
    for (const Layer& layer : stack.layers) byTitle[layer.info.title()] = &layer.info;
    for (const Layer& mod : stack.mods()) order.push_back(mod.info.name);

    std::erase_if(choices.order, [&](const std::string& name) { return !byTitle.contains(name); });
    if (choices.order == order) choices.order.clear();
    std::erase_if(choices.switches, [&](const auto& entry) {
        return !byTitle.contains(entry.first) || byTitle.at(entry.first)->enabled == entry.second;
    });
    for (auto& [name, chosen] : choices.options) {
        if (!byTitle.contains(name)) continue;
        const LayerInfo& mod = *byTitle.at(name);
        ChosenOptions left;
        for (const ModOption& option : optionsOf(fileOfInstalledMod(workspace, mod))) {
            if (chosen.contains(option.name) && chosen.at(option.name) != valueOfOption(option, mod.options).text())
                left[option.name] = chosen.at(option.name);
        }
        chosen = std::move(left);
    }
    std::erase_if(choices.options,
                  [&](const auto& entry) { return !byTitle.contains(entry.first) || entry.second.empty(); });
    std::erase_if(choices.winners, [&](const auto& entry) { return !byTitle.contains(entry.second); });
    return choices;
}

Stack stackWithChoices(const WorkspacePointer& workspace, const ModChoices& choices) {
    ModListChange change(workspace);
    makeChoices(*workspace, change, choices);
    change.resolveLayers();
    return std::move(change.stack());
}

Plan planModChoices(const WorkspacePointer& workspace, const ModChoices& choices, const ChangeSet& pending,
                    const Feedback& feedback) {
    ModListChange change(workspace, pending);
    const std::string title = makeChoices(*workspace, change, choices);
    return change.plan(pending.empty() ? title : title + "; set", feedback);
}

}  // namespace lupatch
