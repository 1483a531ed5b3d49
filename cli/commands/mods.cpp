// mod and diff
#include "base/text.h"
#include "commands/common.h"
#include "mods/mod_plan.h"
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
    std::vector<std::string> leftOut;
    mod.values = modValuesOf(*game, original ? compareGames(*original, *game) : compareWithOriginal(*game), leftOut);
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
    const GamePointer game = openGame(call);
    Json list = Json::array();
    Table table({"MOD", "AUTHOR", ">VALUES", "NOTE"});
    for (const auto& [mod, values, overridden] : appliedMods(*game, HistoryView(game->scope()))) {
        list.push_back({{"name", mod.name},
                        {"author", mod.author},
                        {"description", mod.description},
                        {"values", values},
                        {"overridden", overridden}});
        table.add({mod.name, mod.author, std::to_string(values),
                   overridden == 0 ? "" : fmt::format("{} changed since", overridden)});
    }
    call.has("--json") ? call.console.json(list)
    : list.empty()     ? call.console.line("No mod is applied.")
                       : table.print(call.console);
    return kSuccess;
}

int runModApply(Call& call) {
    const std::string prefer = lowerCase(call.text("--prefer"));
    if (!prefer.empty() && prefer != "new" && prefer != "current") throw WrongCall("--prefer is new or current");
    std::vector<Mod> mods;
    std::vector<std::string> names;
    for (const std::string& file : call.all("FILE")) names.push_back(mods.emplace_back(readMod(toPath(file))).name);

    Shipment shipment(call);
    const ModPlan plan = planApplying(shipment.game(), shipment.history(), mods, prefer == "new");
    if (!plan.mismatches.empty() && !call.has("--force")) {
        fail(
            "this mod was made for another edition of the game, or more of it than is open, so nothing was changed:\n  "
            "{}\n--force applies what fits",
            join(plan.mismatches, "\n  "));
    }
    std::vector<std::string> conflicts;
    for (const Conflict& conflict : plan.conflicts) conflicts.push_back(conflict.text());
    if (!conflicts.empty() && prefer.empty()) {
        fail("{}, so nothing was changed:\n  {}\nChoose with --prefer new (the later mod wins) or --prefer current",
             counted(conflicts.size(), "conflict"), join(conflicts, "\n  "));
    }
    warnAll(call.console, plan.mismatches);
    for (const std::string& conflict : conflicts)
        call.console.warn(fmt::format("{}; the {} is used", conflict, prefer == "new" ? "second" : "first"));
    warnAll(call.console, plan.notes);
    return shipment.finish(plan.edits, {.title = "mod apply " + join(names, ", "), .mods = plan.mods});
}

int runModRemove(Call& call) {
    Shipment shipment(call);
    const ModPlan plan = planRemoving(shipment.game(), shipment.history(), call.text("NAME"));
    warnAll(call.console, plan.notes);
    return shipment.finish(plan.edits, {.title = "mod remove " + call.text("NAME"), .mods = plan.mods});
}

int runDiff(Call& call) {
    const GamePointer before = openGame(call, "A");
    const GamePointer after = openGame(call, "B");
    const Comparison comparison = compareGames(*before, *after);
    const auto text = [](const Use* use) { return !use ? "none" : use->isComputed() ? "computed" : use->text; };
    const auto number = [](const Use* use) { return use && !use->isComputed() ? numberJson(use->value) : Json(); };

    Json list = Json::array();
    std::vector<ChangeSummary> rows;
    for (const Difference& difference : comparison.values) {
        const ChangeSummary row{difference.name, text(difference.before), text(difference.after)};
        list.push_back({{"name", row.name},
                        {"container", difference.file},
                        {"old", number(difference.before)},
                        {"new", number(difference.after)},
                        {"old_text", row.before},
                        {"text", row.after}});
        if (rows.empty() || std::tie(row.name, row.before, row.after) !=
                                std::tie(rows.back().name, rows.back().before, rows.back().after))
            rows.push_back(row);
        rows.back().files.push_back(difference.file);
    }
    call.has("--json") ? call.console.json(list)
    : rows.empty()     ? call.console.line("No value differs.")
                       : printChanges(call.console, rows);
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
         withShipOptions({kGame, {"NAME", "An applied mod's name", {}, Count::One}, kLevel}),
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
