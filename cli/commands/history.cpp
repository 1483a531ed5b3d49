// history, undo and restore
#include "app/revert.h"
#include "base/text.h"
#include "commands/common.h"
#include "table.h"

namespace lupatch::cli {
namespace {

constexpr Parameter kForce{"--force", "Also replace files that another program changed, keeping a copy of each"};

Json shipJson(const ShipRecord& ship, const std::vector<std::string>& files) {
    Json values = Json::array();
    for (const ShippedValue& value : ship.values) {
        values.push_back(
            {{"name", value.name}, {"old_text", value.before}, {"text", value.after}, {"copies", value.copies}});
    }
    return {{"number", ship.number},
            {"time", replaceAll(timeText(ship.time), " ", "T") + "Z"},
            {"command", ship.title},
            {"changes", values},
            {"files", files}};
}

int runHistory(Call& call) {
    const HistoryView view(Scope::of(call.path("GAME")));
    view.warnOfUnfinishedShip(call.console.feedback());
    Json list = Json::array();
    Table table({">SHIP", "TIME (UTC)", "COMMAND", "FILES"});
    for (const ShipRecord* ship : view.ships()) {
        std::vector<std::string> files;
        for (const ShippedFile& file : ship->files) files.push_back(view.shownName(file.name));
        list.push_back(shipJson(*ship, files));
        table.add({std::to_string(ship->number), timeText(ship->time), ship->title, listSome(files, 3)});
        constexpr size_t kShownValues = 8;
        for (size_t i = 0; i < std::min(ship->values.size(), kShownValues); ++i) {
            table.addDetail(
                fmt::format("{}: {} -> {}", ship->values[i].name, ship->values[i].before, ship->values[i].after));
        }
        if (ship->values.size() > kShownValues)
            table.addDetail(fmt::format("and {} more", ship->values.size() - kShownValues));
    }
    if (call.has("--json")) {
        call.console.json(list);
        return kSuccess;
    }
    table.print(call.console);
    if (list.empty()) call.console.line("No ships.");
    for (const KeptVersion& kept : view.history().kept) {
        call.console.line("Another program's version of {} is kept as {}", view.shownName(kept.file),
                          pathText(view.versionFile(kept.digest)));
    }
    return kSuccess;
}

int runUndo(Call& call) {
    Writer writer(Scope::of(call.path("GAME")), call.console.feedback());
    const ShipRecord ship = undoLastShip(writer, call.has("--force"));
    std::vector<std::string> files;
    for (const ShippedFile& file : ship.files) files.push_back(file.name);
    if (call.has("--json")) {
        call.console.json(shipJson(ship, files));
        return kSuccess;
    }
    Table table({"NAME", ">OLD", "", ">NEW"});
    for (const ShippedValue& value : ship.values) table.add({value.name, value.after, "->", value.before});
    table.print(call.console);
    call.console.line("Took back ship {} ({}) in {}: {}", ship.number, ship.title, counted(files.size(), "file"),
                      listSome(files));
    return kSuccess;
}

int runRestore(Call& call) {
    Writer writer(Scope::of(call.path("GAME")), call.console.feedback());
    const std::vector<std::string> files = restoreOriginals(writer, fileFilter(call), call.has("--force"));
    if (call.has("--json")) {
        call.console.json({{"files", files}});
    } else if (files.empty()) {
        call.console.line("Nothing to restore: no file differs from its original.");
    } else {
        call.console.line("Restored {}: {}", counted(files.size(), "file"), listSome(files));
    }
    return kSuccess;
}

}  // namespace

Commands historyCommands() {
    return {
        {"history", "List past ships", {kGame, kJson}, {"sample-game"}, runHistory},
        {"undo", "Take back the last ship", {kGame, kForce, kJson}, {"sample-game"}, runUndo},
        {"restore",
         "Bring back the original files",
         {kGame, kOnly, kExcept, kForce, kJson},
         {"sample-game --only copbear", "sample-game"},
         runRestore},
    };
}

}  // namespace lupatch::cli
