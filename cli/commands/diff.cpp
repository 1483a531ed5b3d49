#include "change/comparison.h"
#include "commands/shipment.h"

namespace lupatch::cli {
namespace {

int runDiff(Call& call) {
    const GamePointer before = openGame(call, "A");
    const GamePointer after = openGame(call, "B");
    const Comparison comparison = compareGames(*before, *after);
    const auto text = [](const Use* use) { return !use ? "none" : use->isComputed() ? "computed" : use->text; };
    const auto value = [](const Use* use) { return use && !use->isComputed() ? datumJson(use->datum()) : Json(); };

    Json list = Json::array();
    Effects shown;
    for (const auto& [name, file, was, now, script] : comparison.values) {
        const std::string cell =
            was && script.script ? before->tables().cellOf({script.file, script.script, was}).nameInTable() : "";
        list.push_back({{"name", name},
                        {"container", file},
                        {"old", value(was)},
                        {"new", value(now)},
                        {"old_text", text(was)},
                        {"text", text(now)}});
        if (!cell.empty()) list.back()["cell"] = cell;
        shown.values.push_back({.name = cell.empty() ? name : cell,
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

Commands diffCommands() {
    return {
        {"diff",
         "Show the values that differ between two games or containers",
         {{"A", "A game or a container", {}, Count::One}, {"B", "Another", {}, Count::One}, kCatalog, kJson},
         {"sample-game/lu/copbear.lu sample-game/lu/ninjabear.lu"},
         runDiff},
    };
}

}  // namespace lupatch::cli
