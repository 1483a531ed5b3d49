#include "commands/common.h"

namespace lupatch::cli {
namespace {

int runSet(Call& call) {
    const std::vector<Assignment> assignments = assignmentsOf(call, "EDIT");
    Shipment shipment(call);
    Edits edits;
    warnAll(call.console,
            assign(shipment.game(), assignments, {fileFilter(call), call.has("--all"), call.has("--retype")}, edits));
    return shipment.finish(edits, {});
}

}  // namespace

Commands setCommands() {
    return {
        {"set",
         "Change values in every copy, all or nothing",
         withShipOptions(
             {kGame,
              {"EDIT", "NAME=VALUE. VALUE is a number, original, or arithmetic on old and original", {}, Count::Some},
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
