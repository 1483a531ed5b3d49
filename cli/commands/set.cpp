#include "commands/common.h"

namespace lupatch::cli {
namespace {

std::vector<Assignment> assignmentsOf(const Call& call) {
    std::vector<Assignment> assignments;
    for (const std::string& text : call.all("EDIT")) {
        try {
            assignments.push_back(Assignment::parse(text));
        } catch (const Error& error) {
            if (text.find('=') == std::string::npos) throw WrongCall(error.what());
            throw;
        }
    }
    return assignments;
}

int runSet(Call& call) {
    const std::vector<Assignment> assignments = assignmentsOf(call);
    Shipment shipment(call);
    Edits edits;
    for (const std::string& note :
         assign(shipment.game(), assignments, {fileFilter(call), call.has("--all"), call.has("--retype")}, edits)) {
        call.console.warn(note);
    }
    return shipment.finish({.changes = edits.changes(shipment.game())});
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
