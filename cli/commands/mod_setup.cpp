// mod options, mod profile and mod save
#include "app/mod_list.h"
#include "app/mod_profiles.h"
#include "app/save_mod.h"
#include "base/encoding.h"
#include "base/text.h"
#include "commands/mod_report.h"
#include "commands/shipment.h"
#include "table.h"

namespace lupatch::cli {
namespace {

constexpr Parameter kProfileName{"NAME", "The profile's name", {}, Count::One};

int runModOptions(Call& call) {
    if (call.has("OPTION"))
        return shipModChoices(call, {.options = {{call.text("MOD"), typedOptions(call, "OPTION")}}});
    const WorkspacePointer workspace = openWorkspace(call);
    Stack stack = workspace->ledger().stack;
    const LayerInfo& mod = installedModNamed(stack, call.text("MOD")).info;
    const std::vector<ModOption> options = optionsOf(fileOfInstalledMod(*workspace, mod));
    if (call.has("--json")) {
        call.console.json(optionsJson(options, mod.options));
    } else {
        options.empty() ? call.console.line("{} has no options.", mod.name)
                        : printOptions(call.console, options, mod.options);
    }
    return kSuccess;
}

int runModSave(Call& call) {
    Shipment shipment(call);
    SavingPlan saving = planSavingMod(shipment.workspace(), fullPath(call.path("DIR")), call.console.feedback());
    const Delivery delivery = deliveryOf(call);
    if (delivery.writesIntoGame() && (saving.plan.objections.empty() || delivery.force)) saving.source.write();
    const int code = shipment.finish(std::move(saving.plan));
    if (const std::vector<std::string> files = saving.source.changedFiles(); !files.empty() && !call.has("--json"))
        call.console.line("{} {} in {}.", delivery.writesIntoGame() ? "Wrote" : "It would write", listSome(files, 20),
                          call.text("DIR"));
    return code;
}

std::vector<std::string> enabledModsOf(const ModProfile& profile) {
    std::vector<std::string> names;
    for (const LayerInfo& mod : profile.mods) {
        if (mod.enabled) names.push_back(mod.name);
    }
    return names;
}

int runProfileList(Call& call) {
    const WorkspacePointer workspace = openWorkspace(call);
    Json list = Json::array();
    Table table({"PROFILE", "MODS", "NOTE"});
    for (const ModProfile& profile : savedProfiles(*workspace)) {
        const bool isUsed = isInUse(*workspace, profile);
        list.push_back({{"name", profile.name}, {"mods", enabledModsOf(profile)}, {"in_use", isUsed}});
        table.add({profile.name, listSome(enabledModsOf(profile), 10), isUsed ? "in use" : ""});
    }
    if (call.has("--json")) {
        call.console.json(list);
    } else {
        list.empty() ? call.console.line("No profile is saved.") : table.print(call.console);
    }
    return kSuccess;
}

int runProfileExport(Call& call) {
    const ModProfile profile = exportProfile(*openWorkspace(call), call.text("NAME"), call.path("FILE"));
    call.has("--json")
        ? call.console.json({{"name", profile.name}, {"mods", enabledModsOf(profile)}})
        : call.console.line("Wrote {}, with {}.", call.text("FILE"), counted(profile.mods.size(), "mod"));
    return kSuccess;
}

int runProfileSave(Call& call) {
    Shipment shipment(call);
    const int code = shipment.finish(planSavingProfile(shipment.workspace(), call.text("NAME")));
    if (!call.has("--json") && deliveryOf(call).writesIntoGame())
        call.console.line("Saved the profile {}.", printable(call.text("NAME")));
    return code;
}

int runProfileUse(Call& call) {
    if (trim(call.text("NAME")).empty()) fail("a profile needs a name");
    return shipModChoices(call, {.profile = call.text("NAME")});
}

int runProfileRemove(Call& call) {
    Shipment shipment(call);
    return shipment.finish(planRemovingProfile(shipment.workspace(), call.text("NAME")));
}

}  // namespace

Commands modSetupCommands() {
    return {
        {"mod save",
         "Move your own edits into a mod's source folder, and apply that in their place",
         withShipOptions({kGame, {"DIR", "The source folder. It is made if need be", {}, Count::One}, kLevel}),
         {"sample-game my-project"},
         runModSave},
        {"mod options",
         "List an applied mod's options, or set them",
         withShipOptions({kGame,
                          {"MOD", "An applied mod's name", {}, Count::One},
                          {"OPTION", "NAME=VALUE", {}, Count::Any},
                          kLevel}),
         {"sample-game my-project"},
         runModOptions},
        {"mod profile save",
         "Remember the mods' order, switches, options and settled conflicts",
         withShipOptions({kGame, kProfileName, kLevel}),
         {"sample-game hard"},
         runProfileSave},
        {"mod profile use",
         "Switch to a profile, in one ship",
         withShipOptions({kGame, kProfileName, kLevel}),
         {"sample-game hard"},
         runProfileUse},
        {"mod profile list", "List the saved profiles", {kGame, kCatalog, kJson}, {"sample-game"}, runProfileList},
        {"mod profile export",
         "Write a profile and its enabled mods as a zip, which mod apply takes",
         {kGame, kProfileName, {"FILE", "The zip to write", {}, Count::One}, kCatalog, kJson},
         {"sample-game hard hard.zip"},
         runProfileExport},
        {"mod profile remove",
         "Forget a profile, and leave the mods as they are",
         withShipOptions({kGame, kProfileName, kLevel}),
         {"sample-game hard"},
         runProfileRemove},
    };
}

}  // namespace lupatch::cli
