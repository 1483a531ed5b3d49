#include "app/record_ship.h"

#include <chrono>

namespace lupatch {
namespace {

std::vector<KeptVersion> keepForeignVersions(History& history, const Ledger& after, const Plan& plan,
                                             const std::vector<Swap>& swaps) {
    std::vector<KeptVersion> found;
    for (const auto& [name, file] : after.files) {
        const auto before = history.ledger.files.find(name);
        if (!plan.step && !file.isAdded && before != history.ledger.files.end() &&
            before->second.original != file.original)
            found.push_back({name, before->second.original, true});
        if (file.foreign && !plan.step && (before == history.ledger.files.end() || before->second.base != file.base))
            found.push_back({name, file.base});
    }
    for (const Swap& swap : swaps) {
        if (plan.replacesForeign.contains(swap.name) && !swap.before.empty()) found.push_back({swap.name, swap.before});
    }
    for (const KeptVersion& version : found) {
        if (std::ranges::count(history.kept, version) == 0) history.kept.push_back(version);
    }
    return found;
}

void moveShip(History& history, const HistoryStep& step) {
    std::vector<Blob>& from = step.isUndo ? history.ships : history.undone;
    std::vector<Blob>& to = step.isUndo ? history.undone : history.ships;
    to.push_back(from.at(step.ship.position));
    from.erase(from.begin() + static_cast<ptrdiff_t>(step.ship.position));
}

}  // namespace

std::vector<KeptVersion> recordPlan(const HistoryView& view, History& history, const Plan& plan,
                                    const std::vector<Swap>& swaps) {
    Ledger after = plan.ledger;
    ShipRecord ship{.title = plan.title, .values = withCopiesJoined(plan.effects.values), .code = plan.effects.code};
    std::map<std::string_view, const FilePlan*> planOf;
    for (const FilePlan& file : plan.files) planOf.emplace(file.name, &file);
    for (const Swap& swap : swaps) {
        const auto file = planOf.find(swap.name);
        if (file == planOf.end()) continue;
        ship.files.push_back({swap.name, swap.before, swap.after});
        // An undo that copies back another program's version leaves the ledger as it was before that program came.
        if (plan.step && file->second->parts.empty()) continue;
        TrackedFile& tracked = after.files.at(swap.name);
        tracked.shipped = swap.after;
        tracked.compression = file->second->parts.empty() ? std::nullopt : file->second->compression;
    }
    std::vector<KeptVersion> kept = keepForeignVersions(history, after, plan, swaps);
    if (plan.step) {
        moveShip(history, *plan.step);
    } else {
        ship.before = partNotIn(history.ledger, after);
        ship.after = partNotIn(after, history.ledger);
        view.appendShip(history, std::move(ship));
    }
    history.ledger = std::move(after);
    return kept;
}

}  // namespace lupatch
