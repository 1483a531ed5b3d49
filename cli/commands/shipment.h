// What every command that ships does alike: opening the game, delivering the plan and telling the result.
#pragma once

#include "app/mod_choices.h"
#include "app/ship.h"
#include "commands/effects_output.h"

namespace lupatch::cli {

constexpr Parameter kDryRun{"--dry-run", "Show what would change, and write nothing"};

/// Adds the options of every command that ships.
std::vector<Parameter> withShipOptions(std::vector<Parameter> parameters);

/// From the options that the command has.
Delivery deliveryOf(const Call& call);

/// A game that is open for a command that ships. Unless it is a dry run or goes to --out, the game is locked before
/// it is read, so that no other process's edit is lost.
class Shipment {
public:
    explicit Shipment(Call& call) : Shipment(call, deliveryOf(call)) {}
    Shipment(Call& call, Delivery delivery);

    const WorkspacePointer& workspace() const { return workspace_; }
    const Game& game() const { return workspace_->game(); }

    /// Delivers the plan and prints what changed.
    int finish(Plan plan);
    int finish(const ChangeSet& pending, std::string title);

private:
    Call& call_;
    Delivery delivery_;
    std::optional<Writer> writer_;
    std::optional<WarningsLast> lastWarnings_;
    WorkspacePointer workspace_;
};

int shipModChoices(Call& call, const ModChoices& choices);

}  // namespace lupatch::cli
