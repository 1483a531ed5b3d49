// mod and diff
#include "app/mods.h"
#include "base/text.h"
#include "commands/shipment.h"
#include "table.h"

namespace lupatch::cli {
namespace {

constexpr Parameter kModFile{"FILE", "A .lumod file", {}, Count::One};

void printMod(Call& call, const Mod& mod, const Json& extra) {
    Json values = Json::array();
    Table table({"NAME", ">ORIGINAL", "", ">NEW", "KIND", "ONLY IN"});
    for (const ModValue& value : mod.values) {
        values.push_back({{"name", value.name},
                          {"original", numberJson(value.original)},
                          {"value", numberJson(value.value)},
                          {"text", value.value.text()},
                          {"kind", kindName(value.value.kind())},
                          {"only", value.only}});
        table.add({value.name, value.original.text(), "->", value.value.text(),
                   std::string(kindName(value.value.kind())), listSome(value.only)});
    }
    Json result = {{"name", mod.name}, {"author", mod.author}, {"description", mod.description}, {"values", values}};
    result.update(extra);
    if (call.has("--json")) return call.console.json(result);
    call.console.line("{}{}", mod.name, mod.author.empty() ? "" : ", by " + mod.author);
    if (!mod.description.empty()) call.console.line("{}", mod.description);
    table.print(call.console);
}

int runModMake(Call& call) {
    const GamePointer game = openGame(call);
    const GamePointer original = call.has("--against") ? openGame(call, "--against") : nullptr;
    Mod mod{call.has("--name") ? call.text("--name") : pathText(call.path("FILE").stem()), call.text("--author"),
            call.text("--description")};
    const std::vector<std::string> leftOut = fillMod(game, original, mod);
    writeMod(call.path("FILE"), mod);
    printMod(call, mod, {{"left_out", leftOut}});
    if (!call.has("--json")) call.console.line("Wrote {}.", call.text("FILE"));
    warnAll(call.console, leftOut);
    return kSuccess;
}

int runModInfo(Call& call) {
    printMod(call, readMod(call.path("FILE")), Json::object());
    return kSuccess;
}

int runModList(Call& call) {
    Json list = Json::array();
    Table table({"MOD", "AUTHOR", ">VALUES", "NOTE"});
    for (const auto& [mod, values, overridden] : installedMods(*openWorkspace(call))) {
        list.push_back({{"name", mod.name},
                        {"author", mod.author},
                        {"description", mod.description},
                        {"values", values},
                        {"overridden", overridden}});
        table.add({mod.name, mod.author, std::to_string(values),
                   overridden == 0 ? "" : fmt::format("{} changed since", overridden)});
    }
    if (call.has("--json")) {
        call.console.json(list);
    } else if (list.empty()) {
        call.console.line("No mod is applied.");
    } else {
        table.print(call.console);
    }
    return kSuccess;
}

int runModApply(Call& call) {
    const std::string prefer = lowerCase(call.text("--prefer"));
    if (!prefer.empty() && prefer != "new" && prefer != "current") throw WrongCall("--prefer is new or current");
    std::vector<Mod> mods;
    for (const std::string& file : call.all("FILE")) mods.push_back(readMod(toPath(file)));

    Shipment shipment(call);
    ModsPlan planned = planApplyingMods(shipment.workspace(), mods, prefer == "new" ? Prefer::New : Prefer::Current,
                                        call.console.feedback());
    planned.requireAnswers(call.has("--force"), !prefer.empty());
    warnAll(call.console, planned.mismatches);
    for (const Conflict& conflict : planned.conflicts)
        call.console.warn(fmt::format("{}; the {} is used", conflict.text(), prefer == "new" ? "second" : "first"));
    return shipment.finish(std::move(planned.plan));
}

int runModRemove(Call& call) {
    Shipment shipment(call);
    return shipment.finish(planRemovingMod(shipment.workspace(), call.text("NAME"), call.console.feedback()));
}

int runDiff(Call& call) {
    const GamePointer before = openGame(call, "A");
    const GamePointer after = openGame(call, "B");
    const Comparison comparison = compareGames(*before, *after);
    const auto text = [](const Use* use) { return !use ? "none" : use->isComputed() ? "computed" : use->text; };
    const auto value = [](const Use* use) { return use && !use->isComputed() ? datumJson(use->datum()) : Json(); };

    Json list = Json::array();
    Effects shown;
    for (const auto& [name, file, was, now, script] : comparison.values) {
        list.push_back({{"name", name},
                        {"container", file},
                        {"old", value(was)},
                        {"new", value(now)},
                        {"old_text", text(was)},
                        {"text", text(now)}});
        shown.values.push_back({.name = name,
                                .file = file,
                                .before = was ? std::optional(was->datum()) : std::nullopt,
                                .after = now ? std::optional(now->datum()) : std::nullopt,
                                .beforeText = text(was),
                                .afterText = text(now)});
    }
    if (call.has("--json")) {
        call.console.json(list);
    } else if (list.empty()) {
        call.console.line("No value differs.");
    } else {
        printEffects(call.console, shown);
    }
    for (const CodeDifference& code : comparison.code) call.console.warn(code.text());
    warnAll(call.console, comparison.others);
    return before->problems().empty() && after->problems().empty() ? kSuccess : kFailure;
}

}  // namespace

Commands modCommands() {
    return {
        {"mod make",
         "Write the changed values as a mod",
         {kGame,
          kModFile,
          {"--name", "The mod's name; by default the file's", "TEXT"},
          {"--author", "Who made it", "TEXT"},
          {"--description", "What it does", "TEXT"},
          {"--against", "Compare with this untouched game, in place of the history", "ORIGINAL"},
          kCatalog,
          kJson},
         {R"(sample-game scary.lumod --description "Scares pay more")"},
         runModMake},
        {"mod info", "Show what a mod changes", {kModFile, kJson}, {"scary.lumod"}, runModInfo},
        {"mod apply",
         "Apply mods, all or nothing",
         withShipOptions({kGame,
                          {"FILE", "One or more .lumod files", {}, Count::Some},
                          {"--prefer", "Settle conflicts: new or current", "SIDE"},
                          {"--force", "Apply what fits of a mod made for another edition of the game"},
                          kLevel}),
         {"sample-game scary.lumod"},
         runModApply},
        {"mod list", "List the applied mods", {kGame, kCatalog, kJson}, {"sample-game"}, runModList},
        {"mod remove",
         "Take a mod off, and keep other mods and your own edits",
         withShipOptions({kGame,
                          {"NAME", "An applied mod's name", {}, Count::One},
                          {"--force", "Go on where other code no longer fits without it"},
                          kLevel}),
         {"sample-game scary"},
         runModRemove},
        {"diff",
         "Show the values that differ between two games or containers",
         {{"A", "A game or a container", {}, Count::One}, {"B", "Another", {}, Count::One}, kCatalog, kJson},
         {"sample-game/lu/copbear.lu sample-game/lu/ninjabear.lu"},
         runDiff},
    };
}

}  // namespace lupatch::cli
