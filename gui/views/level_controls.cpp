#include "views/level_controls.h"

#include "app/scoring.h"
#include "base/encoding.h"
#include "base/text.h"
#include "score/bear_tables.h"
#include "views/views.h"
#include "widgets/access_keys.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

constexpr const char* kOwnMedals = "the level's own";

}  // namespace

void LevelControls::drawLevel() {
    const std::string& chosen = state_.options().level;
    if (keyButton(dropDownLabel("&Level", chosen))) {
        std::vector<DropList::Item> items;
        for (const score::Level& level : state_.rules().tables().levels()) {
            const std::string gates = level.gates.empty() ? "" : counted(level.gates.size(), "gate");
            items.push_back({level.name, gates + (level.medals.empty() ? " (no medals known)" : "")});
        }
        levels_.open(std::move(items), chosen);
    }
    if (const auto level = levels_.drawPopup("Type to find a level")) state_.chooseLevel(*level);
}

void LevelControls::drawMedals() {
    const std::string& chosen = state_.options().grades;
    if (keyButton(dropDownLabel("&Medals", chosen.empty() ? "own" : chosen))) {
        std::vector<DropList::Item> items = {{kOwnMedals}};
        for (const score::CellSet& set : state_.rules().gradeSets) {
            const std::string cell = set.cells.front().nameInTable();
            items.push_back({set.name, cell.substr(0, cell.rfind('.'))});
        }
        medals_.open(std::move(items), chosen);
    }
    tip("Another set of medals, in place of the level's own");
    if (const auto set = medals_.drawPopup("Type to find a set of medals"))
        state_.chooseMedals(*set == kOwnMedals ? "" : *set);
}

void LevelControls::offerBalance(const score::PlayOptions& options, const std::string& title) {
    if (!editor_.finishTyping()) return;
    editor_.attempt([&] {
        const Session& session = *editor_.session;
        score::Balanced balanced = proposeBalance(*session.workspace(), session.game(), session.edits(),
                                                  state_.preferred(), options, state_.steps());
        rememberProposals(*session.workspace(), balanced);
        openProposal(editor_, title, std::move(balanced.edits), std::move(balanced.notes));
    });
}

void LevelControls::draw() {
    const score::BearTables& tables = state_.rules().tables();
    if (tables.levels().empty()) return faint("This game has no level with gates or medals.");
    drawLevel();
    ImGui::SameLine();
    drawMedals();
    ImGui::SameLine();
    const bool hasPlay = !state_.play().empty();
    if (keyButton("&Balance...", hasPlay)) offerBalance(state_.options(), "Balance " + state_.options().level);
    tip("Move this level's gates and medals so that the play reaches each at the same step as in the original game");
    ImGui::SameLine();
    if (keyButton("Balance e&very level...", hasPlay))
        offerBalance({state_.options().assumptions}, "Balance every level");
    tip("The same for the whole campaign");
}

}  // namespace lupatch::gui
