#include "base/text.h"
#include "commands/common.h"
#include "sample_games.h"

namespace lupatch::cli {
namespace {

int runDemo(Call& call) {
    if (call.has("--kano") && call.has("--pip")) throw WrongCall("--kano and --pip are two samples; choose one");
    const std::vector<std::string> files = samples::write(call.has("--kano")  ? samples::kanoRules()
                                                          : call.has("--pip") ? samples::panicInParadise()
                                                                              : samples::naughtyBear(),
                                                          call.path("DIR"));
    call.has("--json") ? call.console.json({{"files", files}})
                       : call.console.line("Wrote {} to {}.", counted(files.size(), "sample file"), call.text("DIR"));
    return kSuccess;
}

}  // namespace

Commands demoCommands() {
    return {{"demo",
             "Write a sample game to try things on",
             {{"DIR", "A new or empty folder", {}, Count::One},
              {"--pip", "Write a sample of Panic in Paradise instead"},
              {"--kano", "Write Kano rules and a profile instead"},
              kJson},
             {"sample-game", "sample-pip --pip", "sample-kano --kano"},
             runDemo}};
}

}  // namespace lupatch::cli
