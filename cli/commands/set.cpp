#include "app/provenance.h"
#include "change/add_strings.h"
#include "commands/shipment.h"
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
    const AssignOptions options{fileFilter(call), call.has("--all"), call.has("--retype"),
                                provenanceOf(shipment.workspace(), shipment.workspace()->gamePointer())};
    Edits edits;
    warnAll(call.console, assign(shipment.game(), assignments, options, edits));
    changes.add(edits.layer());
    return shipment.finish(changes, "set");
}

}  // namespace

Commands setCommands() {
    return {
        {"set",
         "Change values in every copy, all or nothing",
         withShipOptions(
             {kGame,
              {"EDIT",
               "NAME=VALUE. VALUE is a number, arithmetic on old and original, words, or original",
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
         runSet}};
}

}  // namespace lupatch::cli
