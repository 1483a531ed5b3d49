#include "views/history_panel.h"

#include "app/revert.h"
#include "base/encoding.h"
#include "base/text.h"
#include "views/views.h"
#include "widgets/controls.h"
#include "widgets/effects_view.h"

namespace lupatch::gui {
namespace {

class PastShipDialog final : public Dialog {
public:
    explicit PastShipDialog(const ShipRecord& ship) : Dialog(fmt::format("Ship {}", ship.number), 50) {
        effects_.show(ship, false);
        std::vector<std::string> files;
        for (const ShippedFile& file : ship.files) files.push_back(file.name);
        summary_ =
            printable(fmt::format("{}, in {}: {}", ship.title, counted(files.size(), "file"), listSome(files, 12)));
    }

    void draw() override {
        wrapped(summary_);
        effects_.draw(20);
        cancelButton("Close");
    }

private:
    EffectsView effects_;
    std::string summary_;
};

std::string summaryOfShip(const ShipRecord& ship) {
    constexpr size_t kValuesInSummary = 3;
    std::vector<std::string> changes;
    for (const ShippedCode& code : ship.code) changes.push_back("the code of " + code.script);
    for (const ShippedValue& value : std::span(ship.values).first(std::min(ship.values.size(), kValuesInSummary)))
        changes.push_back(
            fmt::format("{} {} → {}", value.name, value.before.value_or("added"), value.after.value_or("removed")));
    const std::string count = ship.values.size() > kValuesInSummary ? counted(ship.values.size(), "value") + ": " : "";
    return printable(count + join(changes, ",  "));
}

}  // namespace

void HistoryPanel::load() {
    ships_.clear();
    problem_.clear();
    try {
        const HistoryView view(editor_.session->game().scope());
        ships_ = view.ships();
        std::ranges::reverse(ships_);
        hasOriginals_ = !view.history().ledger.files.empty();
        canRedo_ = !view.history().undone.empty();
    } catch (const Error& error) {
        problem_ = error.what();
    }
}

void HistoryPanel::draw() {
    if (!problem_.empty()) return wrapped(problem_, palette().error);
    const auto history = [scope = editor_.session->game().scope()] {
        return std::make_shared<const HistoryView>(scope);
    };
    if (button("Undo the last ship", !ships_.empty()))
        offerPlan(editor_, "Undo", "Undo the last ship?",
                  [=](const Feedback& feedback) { return planUndo(history(), feedback); });
    ImGui::SameLine();
    if (button("Redo", canRedo_))
        offerPlan(editor_, "Redo", "Bring the ship back?",
                  [=](const Feedback& feedback) { return planRedo(history(), feedback); });
    ImGui::SameLine();
    if (button("Restore the original game", hasOriginals_))
        offerPlan(editor_, "Restore", "Restore the original game?",
                  [=](const Feedback& /*feedback*/) { return planRestore(history()); });
    tip("Every file gets its original bytes. You can undo that too");

    if (ships_.empty()) return faint("No ships yet.");
    if (!beginTable("ships", {{"Ship", 2.5F}, {"Time (UTC)", 10}, {"Command", 8}, {"Files", 2.6F}, {"Changes", -1}}))
        return;
    forVisibleRows(ships_.size(), [&](size_t row) {
        const ShipRecord& ship = ships_[row];
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        if (selectable(std::to_string(ship.number), false, ImGuiSelectableFlags_SpanAllColumns))
            editor_.dialogs.open(std::make_shared<PastShipDialog>(ship));
        cellText(timeText(ship.time), palette().faint);
        cellText(printable(ship.title));
        cellText(std::to_string(ship.files.size()));
        cellText(summaryOfShip(ship));
    });
    ImGui::EndTable();
}

}  // namespace lupatch::gui
