#include "app/edit.h"
#include "app/save_mod.h"
#include "app/ship.h"
#include "base/text.h"
#include "change/add_strings.h"
#include "commands/shipment.h"
#include "lua/tables/records.h"
#include "platform/whole_file.h"
#include "sheets/sheet.h"

namespace lupatch::cli {
namespace {

int runSet(Call& call) {
    if (!call.has("EDIT") && !call.has("--from")) throw WrongCall("an edit is needed: NAME=VALUE, or --from FILE");
    const std::vector<Assignment> typed = assignmentsOf(call, "EDIT");
    const std::vector<RowCondition> where = conditionsOf(call);
    // Read before the game is locked, since standard input may wait.
    const std::string sheet = call.has("--from") ? readTextFile(call.path("--from")) : "";
    Shipment shipment(call);
    std::vector<std::string> notes;
    std::vector<Assignment> assignments;
    if (call.has("--from"))
        assignments = readSheet(shipment.game(), sheet, inputName(call.path("--from")), {call.has("--all")}, notes);
    assignments.insert(assignments.end(), typed.begin(), typed.end());
    for (Assignment& assignment : assignments)
        assignment.where.insert(assignment.where.end(), where.begin(), where.end());
    warnAll(call.console, notes);
    ChangeSet changes;
    if (call.has("--add"))
        changes = takeAddedStrings(shipment.game(), assignments, call.text("--add"), fileFilter(call));
    const AssignOptions options{fileFilter(call), call.has("--all"), call.has("--retype")};
    warnAll(call.console, applyEdits(shipment.workspace(), changes, assignments, options));
    Plan plan = planShip(shipment.workspace(), changes, "set", call.console.feedback());
    noteTypedFormulas(plan, assignments);
    return shipment.finish(std::move(plan));
}

int shipRowEdits(Call& call, std::vector<Assignment> edits, const std::string& title) {
    Shipment shipment(call);
    ChangeSet changes;
    warnAll(call.console,
            applyEdits(shipment.workspace(), changes, std::move(edits), {.retype = call.has("--retype")}));
    return shipment.finish(changes, title);
}

int runRowAdd(Call& call) {
    const std::string table = call.text("TABLE");
    const std::string key(trim(call.text("NEW")));
    std::vector<Assignment> edits = {Assignment::addingRow(table, key, call.text("--like"))};
    for (Assignment& cell : assignmentsOf(call, "CELL")) {
        cell.target = fmt::format("{}.{}.{}", table, tableWord(key), cell.target);
        edits.push_back(std::move(cell));
    }
    return shipRowEdits(call, std::move(edits), fmt::format("row add {} {}", lowerCase(table), key));
}

int runRowRemove(Call& call) {
    std::vector<Assignment> edits;
    for (const std::string& row : call.all("ROW")) edits.push_back(Assignment::removingRow(call.text("TABLE"), row));
    return shipRowEdits(call, std::move(edits),
                        fmt::format("row remove {} {}", lowerCase(call.text("TABLE")), listSome(call.all("ROW"))));
}

constexpr Parameter kRowsTable{"TABLE", "A table's name, such as bear", {}, Count::One};

}  // namespace

Commands setCommands() {
    return {
        {"set",
         "Change values in every copy, all or nothing",
         withShipOptions(
             {kGame,
              {"EDIT",
               "NAME=VALUE. VALUE is a number, arithmetic on old and original, words, original, or nil",
               {},
               Count::Any},
              {"--from", "Read edits from a sheet that list or table wrote, or NAME=VALUE lines; - is standard input",
               "FILE"},
              {"--add", "Add each text.NAME.LANGUAGE as a new string to this container's language files", "CONTAINER"},
              kWhere,
              kAll,
              kOnly,
              kExcept,
              kRetype,
              kLevel}),
         {"sample-game insane.cop=2500 finishingscare=750", R"(sample-game "insane.*=old*2" --dry-run)",
          "sample-game finishingscare=original --only copbear"},
         runSet},
        {"row add",
         "Add a copy of a row, with its own key, variable and text",
         withShipOptions({kGame,
                          kRowsTable,
                          {"NEW", "The new row's key, or its number in a table such as combo", {}, Count::One},
                          {"CELL", "COLUMN=VALUE for the new row, or label=WORDS for its game text", {}, Count::Any},
                          {"--like", "The row to copy", "ROW", Count::One},
                          kRetype,
                          kLevel}),
         {"sample-game bear bruno --like curly health=400"},
         runRowAdd},
        {"row remove",
         "Remove rows, with all that levels set for them",
         withShipOptions({kGame, kRowsTable, {"ROW", "The rows to remove", {}, Count::Some}, kLevel}),
         {"sample-game bear bruno"},
         runRowRemove}};
}

}  // namespace lupatch::cli
