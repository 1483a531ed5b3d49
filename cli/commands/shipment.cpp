#include "commands/shipment.h"

#include "base/text.h"

namespace lupatch::cli {

std::vector<Parameter> withShipOptions(std::vector<Parameter> parameters) {
    if (std::ranges::count(parameters, "--force", &Parameter::name) == 0)
        parameters.push_back({"--force", "Go on where that may hang the game"});
    parameters.insert(parameters.end(),
                      {kDryRun,
                       {"--out", "Leave the game alone, and write the changed containers to this folder", "DIR"},
                       kCompress,
                       {"--skip-unreadable", "Go on where a container cannot be read, though a copy may be in it"},
                       kVerbose,
                       kCatalog,
                       kJson});
    return parameters;
}

Delivery deliveryOf(const Call& call) {
    return {.dryRun = call.has("--dry-run"),
            .folder = call.has("--out") ? std::optional(call.path("--out")) : std::nullopt,
            .compression = compression(call),
            .skipUnreadable = call.has("--skip-unreadable"),
            .force = call.has("--force")};
}

Shipment::Shipment(Call& call, Delivery delivery) : call_(call), delivery_(std::move(delivery)) {
    const Scope scope = Scope::of(call.path("GAME"));
    const Catalog catalog = catalogFor(call);
    const Feedback feedback = call.console.feedback();
    if (delivery_.writesIntoGame()) writer_.emplace(scope, feedback);
    lastWarnings_.emplace(call.console);
    workspace_ = writer_ ? std::make_shared<const Workspace>(writer_->view(), catalog, feedback)
                         : std::make_shared<const Workspace>(scope, catalog, feedback);
    warnOfProblems(call.console, game());
}

int Shipment::finish(const ChangeSet& pending, std::string title) {
    return finish(planShip(workspace_, pending, std::move(title), call_.console.feedback()));
}

int Shipment::finish(Plan plan) {
    Console& console = call_.console;
    deliver(plan, delivery_, console.feedback(), writer_ ? &*writer_ : nullptr);
    const std::vector<std::string> files = plan.fileNames();
    if (call_.has("--json")) {
        Json result = effectsJson(plan.effects);
        result.update({{"files", files}, {"dry_run", delivery_.dryRun}});
        console.json(result);
    } else {
        printEffects(call_, plan.effects);
        const std::string written =
            counted(files.size(), "file") + (plan.effects.code.empty() ? "" : " (" + listSome(files) + ")");
        if (files.empty()) {
            const bool noted = plan.changesLayers && delivery_.writesIntoGame();
            console.line("Nothing to change in the game's files.{}", noted ? " The history has noted it." : "");
        } else if (delivery_.dryRun) {
            console.line("Dry run: {} would be written.", written);
        } else if (delivery_.folder) {
            console.line("Wrote {} to {}. The game is as it was.", written, call_.text("--out"));
        } else {
            console.line("Shipped {}. 'lupatch undo' takes it back.", written);
        }
    }
    warnOfFindings(call_, plan.effects);
    return kSuccess;
}

int shipModChoices(Call& call, const ModChoices& choices) {
    Shipment shipment(call);
    return shipment.finish(planModChoices(shipment.workspace(), choices, {}, call.console.feedback()));
}

}  // namespace lupatch::cli
