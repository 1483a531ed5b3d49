// The mod commands.
#include "app/apply_mods.h"
#include "app/make_mod.h"
#include "app/mod_list.h"

#include "app/authored_code.h"
#include "base/text.h"
#include "commands/mod_report.h"
#include "commands/shipment.h"
#include "mods/mod_file.h"
#include "mods/mod_source.h"

namespace lupatch::cli {
namespace {

constexpr Parameter kInstalledMods{"NAME", "Applied mods", {}, Count::Some};
constexpr Parameter kLeaveCodeOut{"--force",
                                  "Go on where that may hang the game, or leaves out code that no longer fits"};

int reportWrittenMod(Call& call, const Mod& mod, const std::vector<std::string>& leftOut) {
    if (call.has("--json")) {
        Json result = modJson(mod);
        result["left_out"] = leftOut;
        call.console.json(result);
    } else {
        printMod(call.console, mod);
        call.console.line("Wrote {}.", call.text("FILE"));
    }
    warnAll(call.console, leftOut);
    if (mod.hasArt()) call.console.warn(mod.noteOnSharing());
    return kSuccess;
}

int runModMake(Call& call) {
    if (call.has("--mine") && call.has("--against"))
        throw WrongCall("--mine needs the history, which --against sets aside");
    const WorkspacePointer workspace = openWorkspace(call);
    const fs::path file = fullPath(call.path("FILE"));
    const fs::path named = file.has_filename() ? file : file.parent_path();
    Mod mod{call.has("--name") ? call.text("--name") : pathText(call.has("--source") ? named.filename() : named.stem()),
            call.text("--version"), call.text("--author"), call.text("--description")};
    mod.cleanWords();
    const std::vector<std::string> leftOut = fillMod(
        *workspace,
        {.against = call.has("--against") ? openGame(call, "--against") : nullptr, .onlyMine = call.has("--mine")},
        mod);
    if (call.has("--source")) {
        writeModSource(file, mod);
    } else {
        writeMod(call.path("FILE"), mod);
    }
    return reportWrittenMod(call, mod, leftOut);
}

int runModBuild(Call& call) {
    if (!isFolder(call.path("DIR"))) fail("{}: expected a mod's source folder", call.text("DIR"));
    const Mod mod = readMod(call.path("DIR"));
    writeMod(call.path("FILE"), mod);
    return reportWrittenMod(call, mod, mod.notes());
}

/// Its code is shown as it changes this game's scripts.
int showInstalledMod(Call& call) {
    const WorkspacePointer workspace = openWorkspace(call, "FILE");
    const Stack& stack = workspace->ledger().stack;
    Stack named = stack;
    const Layer& layer =
        *std::ranges::find(stack.layers, installedModNamed(named, call.text("MOD")).info, &Layer::info);
    const LayerInfo& info = layer.info;
    Mod mod = fileOfInstalledMod(*workspace, info);
    const std::vector<ModOption> options = optionsOf(mod);
    if (!info.hasOperations()) {
        for (const auto& [key, value] : layer.changes.values)
            mod.values.push_back({.name = value.name, .value = value.value.text(), .only = {key.file}});
    }
    const std::vector<Change> code = withCopiesJoined(codeOfInstalledMod(*workspace, layer));
    if (call.has("--json")) {
        Json result = modJson(mod);
        result["enabled"] = info.enabled;
        result["options"] = optionsJson(options, info.options);
        result["diffs"] = effectsJson({.code = code})["code"];
        call.console.json(result);
        return kSuccess;
    }
    mod.patches.clear();
    mod.lineEdits.clear();
    mod.options = options;
    printMod(call.console, mod, info.options);
    for (const Change& script : code)
        printDiff(call.console, fmt::format("--- {} ({})", script.name(), whereText(script.files())), script.diff);
    if (!info.enabled) call.console.line("It is switched off.");
    return kSuccess;
}

int runModInfo(Call& call) {
    if (call.has("MOD")) return showInstalledMod(call);
    const Mod mod = readMod(call.path("FILE"));
    if (call.has("--json")) {
        call.console.json(modJson(mod));
    } else {
        printMod(call.console, mod);
    }
    warnAll(call.console, mod.notes());
    return kSuccess;
}

int runModList(Call& call) {
    const WorkspacePointer workspace = openWorkspace(call);
    const std::vector<InstalledMod> mods = installedMods(*workspace);
    if (call.has("--json")) {
        call.console.json(installedModsJson(mods));
    } else if (mods.empty() && !workspace->game().scope().file.empty()) {
        call.console.line("No mod is applied to this file.");
    } else {
        printInstalledMods(call.console, mods);
    }
    return kSuccess;
}

int runModApply(Call& call) {
    Preferences preferences;
    try {
        for (const std::string& side : call.all("--prefer")) preferences.add(side);
    } catch (const Error& error) {
        throw WrongCall(fmt::format("--prefer: {}", error.what()));
    }
    GivenMods given{.options = typedOptions(call, "--option")};
    for (const std::string& file : call.all("FILE")) given.read(toPath(file));
    Shipment shipment(call);
    ModsPlan planned = planApplyingMods(shipment.workspace(), given, preferences, call.console.feedback());
    planned.requireAnswers(call.has("--force"), preferences);
    warnAll(call.console, planned.mismatches);
    for (const Conflict& conflict : planned.conflicts) {
        call.console.warn(fmt::format("{}{}the {} is used", conflict.text(), conflict.cause.empty() ? "; " : "\n    ",
                                      preferences.sideOf(conflict.name) == Prefer::New ? "second" : "first"));
    }
    return shipment.finish(std::move(planned.plan));
}

int runModRemove(Call& call) {
    Shipment shipment(call);
    return shipment.finish(planRemovingMods(shipment.workspace(), call.all("NAME"), call.console.feedback()));
}

int runModSwitch(Call& call, bool enabled) {
    ModChoices choices;
    for (const std::string& name : call.all("NAME")) choices.switches[name] = enabled;
    return shipModChoices(call, choices);
}

int runModOrder(Call& call) {
    return shipModChoices(call, {.order = call.all("NAME")});
}

int runModPrefer(Call& call) {
    ModChoices choices;
    for (const std::string& conflict : call.all("CONFLICT")) choices.winners[conflict] = call.text("MOD");
    return shipModChoices(call, choices);
}

}  // namespace

Commands modCommands() {
    return {
        {"mod make",
         "Write the changed values, code, text and pictures as a mod",
         {kGame,
          {"FILE", "The .lumod to write, or with --source a folder", {}, Count::One},
          {"--name", "The mod's name; by default the file's", "TEXT"},
          {"--version", "The mod's own version, such as 1.2", "TEXT"},
          {"--author", "Who made it", "TEXT"},
          {"--description", "What it does", "TEXT"},
          {"--mine", "Leave out what other mods did"},
          {"--source", "Write a folder of plain files, to edit or to keep in git"},
          {"--against", "Compare with this untouched game, in place of the history", "ORIGINAL"},
          kCatalog,
          kJson},
         {R"(sample-game scary.lumod --description "Scares pay more")",
          "sample-game scary-source --source --name scary"},
         runModMake},
        {"mod build",
         "Make a .lumod from a source folder, with no game",
         {{"DIR", "A folder with a mod.toml", {}, Count::One}, {"FILE", "The .lumod to write", {}, Count::One}, kJson},
         {"scary-source scary.lumod"},
         runModBuild},
        {"mod info",
         "Show all that a mod does",
         {{"FILE", "A .lumod, a source folder or a .srpatch; or with MOD, a game", {}, Count::One},
          {"MOD", "An applied mod's name. Its code is shown as a diff"},
          kCatalog,
          kJson},
         {"scary.lumod"},
         runModInfo},
        {"mod apply",
         "Apply mods, all or nothing",
         withShipOptions(
             {kGame,
              {"FILE",
               "One or more .lumod files, source folders or .srpatch files, zips of one, or exported profiles",
               {},
               Count::Some},
              {"--prefer", "Settle conflicts: new or current, or NAME=new for one; repeatable", "SIDE", Count::Any},
              {"--option", "Choose the value of an option; repeatable", "NAME=VALUE", Count::Any},
              {"--force", "Go on despite another edition, another author's mod of that name, or a hang"},
              kLevel}),
         {"sample-game scary.lumod"},
         runModApply},
        {"mod list",
         "List the applied mods in their order, and who wins each conflict",
         {kGame, kCatalog, kJson},
         {"sample-game"},
         runModList},
        {"mod disable",
         "Switch mods off, and keep their places",
         withShipOptions({kGame, kInstalledMods, kLeaveCodeOut, kLevel}),
         {"sample-game scary"},
         [](Call& call) { return runModSwitch(call, false); }},
        {"mod enable",
         "Switch mods on again",
         withShipOptions({kGame, kInstalledMods, kLeaveCodeOut, kLevel}),
         {"sample-game scary"},
         [](Call& call) { return runModSwitch(call, true); }},
        {"mod order",
         "Put mods in an order, in which later ones win",
         withShipOptions(
             {kGame, {"NAME", "Applied mods. Those not named go below these", {}, Count::Some}, kLeaveCodeOut, kLevel}),
         {"sample-game scary"},
         runModOrder},
        {"mod prefer",
         "Let an applied mod win some of its conflicts",
         withShipOptions(
             {kGame,
              {"MOD", "An applied mod's name", {}, Count::One},
              {"CONFLICT", "Cells, scripts or textures as 'mod list' names them, or patterns", {}, Count::Some},
              kLeaveCodeOut,
              kLevel}),
         {"sample-game scary insane.cop"},
         runModPrefer},
        {"mod remove",
         "Take mods off, and keep other mods and your own edits",
         withShipOptions({kGame, kInstalledMods, kLeaveCodeOut, kLevel}),
         {"sample-game scary"},
         runModRemove},
    };
}

}  // namespace lupatch::cli
