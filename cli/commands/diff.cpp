#include "change/comparison.h"
#include "commands/effects_output.h"

namespace lupatch::cli {
namespace {

int runDiff(Call& call) {
    const GamePointer before = openGame(call, "A");
    const GamePointer after = openGame(call, "B");
    const Comparison comparison = compareGames(*before, *after);
    const auto text = [](const std::optional<ShownValue>& shown) { return shown ? shown->text : "none"; };
    const auto value = [](const std::optional<ShownValue>& shown) {
        return shown && shown->datum ? datumJson(*shown->datum) : Json();
    };

    Json list = Json::array();
    for (const Change& change : comparison.values) {
        list.push_back({{"name", change.scriptName},
                        {"container", change.copies[0].file},
                        {"old", value(change.before)},
                        {"new", value(change.after)},
                        {"old_text", text(change.before)},
                        {"text", text(change.after)}});
        if (!change.cell.empty()) list.back()["cell"] = change.cell;
    }
    if (call.has("--json")) {
        call.console.json(list);
    } else if (list.empty()) {
        call.console.line("No value differs.");
    } else {
        printValues(call.console, comparison.values);
    }
    for (const CodeDifference& code : comparison.code) call.console.warn(code.text());
    for (const AssetDifference& asset : comparison.assets) call.console.warn(asset.text());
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
