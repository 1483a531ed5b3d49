#include "views/history_panel.h"

#include "app/revert.h"
#include "base/encoding.h"
#include "base/text.h"
#include "widgets/controls.h"

namespace lupatch::gui {

void HistoryPanel::load() {
    ships_.clear();
    problem_.clear();
    force_ = false;
    try {
        const HistoryView view(editor_.session->game().scope());
        for (const ShipRecord* ship : view.ships()) ships_.insert(ships_.begin(), *ship);
        hasOriginals_ = !view.history().files.empty();
    } catch (const Error& error) {
        problem_ = error.what();
    }
}

void HistoryPanel::draw() {
    if (!problem_.empty()) return wrapped(problem_, palette().error);
    const auto undo = [force = force_](const Game& game, const Feedback& feedback) {
        Writer writer(game.scope(), feedback);
        const ShipRecord ship = undoLastShip(writer, force);
        return fmt::format("Took back ship {} in {}.", ship.number, counted(ship.files.size(), "file"));
    };
    const auto restore = [force = force_](const Game& game, const Feedback& feedback) {
        Writer writer(game.scope(), feedback);
        return fmt::format("Restored {}.", counted(restoreOriginals(writer, {}, force).size(), "file"));
    };
    if (button("Undo the last ship", !ships_.empty())) {
        editor_.dialogs.ask("Undo the last ship?", "Its files go back to what they were before it.",
                            {{"Undo", [this, undo] { editor_.write("Undoing", undo); }}}, true);
    }
    ImGui::SameLine();
    if (button("Restore the original game", hasOriginals_)) {
        editor_.dialogs.ask("Restore the original game?", "Every file gets its original bytes. You can undo that too.",
                            {{"Restore", [this, restore] { editor_.write("Restoring", restore); }}}, true);
    }
    ImGui::SameLine();
    ImGui::Checkbox("Force", &force_);
    tip("Also replace files that another program changed, keeping a copy of each");

    if (ships_.empty()) return faint("No ships yet.");
    if (!beginTable("ships", {{"Ship", 2.5F}, {"Time (UTC)", 10}, {"Command", 8}, {"Files", 2.6F}, {"Changes", -1}}))
        return;
    for (const ShipRecord& ship : ships_) {
        std::vector<std::string> changes;
        for (const ShippedValue& value : std::span(ship.values).first(std::min<size_t>(ship.values.size(), 20))) {
            changes.push_back(fmt::format("{} {} → {}", value.name, value.before, value.after));
        }
        if (ship.values.size() > changes.size()) changes.emplace_back("...");
        ImGui::TableNextRow();
        cellText(std::to_string(ship.number));
        cellText(timeText(ship.time), palette().faint);
        cellText(printable(ship.title));
        cellText(std::to_string(ship.files.size()));
        cellText(printable(join(changes, ",  ")));
    }
    ImGui::EndTable();
}

}  // namespace lupatch::gui
