// extract and launch
#include "base/encoding.h"
#include "commands/common.h"
#include "platform/interrupt.h"
#include "play/extract.h"
#include "play/launch.h"
#include "table.h"

namespace lupatch::cli {
namespace {

/// Not an Error, so that no file's name is put in front of it on its way up.
class ExtractionCancelled : public std::runtime_error {
public:
    ExtractionCancelled() : std::runtime_error("cancelled; the files that were written have been removed") {}
};

Json listingJson(const ImageListing& listing) {
    Json files = Json::array();
    for (const ImageFile& file : listing.files) files.push_back({{"path", file.path}, {"size", file.size}});
    return {{"kind", listing.info.isPackage ? "package" : "disc"},
            {"name", listing.info.displayName.empty() ? Json() : Json(listing.info.displayName)},
            {"bytes", listing.totalBytes},
            {"files", std::move(files)}};
}

std::string listingSummary(const ImageListing& listing) {
    const std::string& name = listing.info.displayName;
    return fmt::format("{} of the {}{}", listing.amountText(), listing.info.kindText(),
                       name.empty() ? "" : " \"" + name + '"');
}

int runListImage(Call& call) {
    const ImageListing listing = listImage(call.path("IMAGE"));
    if (call.has("--json")) {
        call.console.json(listingJson(listing));
        return kSuccess;
    }
    Table table({">SIZE", "FILE"});
    for (const ImageFile& file : listing.files) table.add({std::to_string(file.size), printable(file.path)});
    table.print(call.console);
    call.console.line("Listed {}.", listingSummary(listing));
    return kSuccess;
}

Extraction extractUntilInterrupted(Call& call) {
    const InterruptWatch watch;
    const Feedback shown = call.console.feedback();
    const auto progress = [&](std::string_view stage, size_t done, size_t total) {
        if (InterruptWatch::wasInterrupted()) throw ExtractionCancelled();
        shown.progress(stage, done, total);
    };
    return extractImage(call.path("IMAGE"), call.path("DIR"), {progress, shown.warn});
}

int runExtract(Call& call) {
    if (call.has("--list")) return runListImage(call);
    if (!call.has("DIR")) throw WrongCall("DIR is required, unless you pass --list");
    const Extraction done = extractUntilInterrupted(call);
    Console& console = call.console;
    if (call.has("--json")) {
        Json result = {{"game", done.edition.empty() ? Json() : Json(done.edition)}, {"folder", pathText(done.folder)}};
        result.update(listingJson(done.listing));
        console.json(result);
        return kSuccess;
    }
    console.line("Extracted {} to {}.", listingSummary(done.listing), call.text("DIR"));
    if (done.edition.empty()) {
        console.line("They hold no script of either game that lupatch knows.");
        return kSuccess;
    }
    const std::string folder = typedArgument(call.text("DIR"));
    console.line("This is {}. Next, see its values{}:", done.title, done.hasProgram ? ", or start it" : "");
    console.line("  lupatch list {}", folder);
    if (done.hasProgram) console.line("  lupatch launch {} --with EMULATOR", folder);
    return kSuccess;
}

Json scriptErrorJson(const ScriptError& error) {
    return {{"script", error.script.empty() ? Json() : Json(error.script)},
            {"changed_by", error.changedBy},
            {"message", error.message}};
}

/// Null if the game cannot be read, which is no reason not to start it, or to keep its errors back.
WorkspacePointer workspaceIfReadable(Call& call) {
    try {
        return openWorkspace(call);
    } catch (const Error& error) {
        call.console.warn(fmt::format("errors and lua_mods cannot be compared with your changes: {}", error.what()));
        return nullptr;
    }
}

/// Shows the scripts' errors as they come, and adds them and the exit code to the result.
int watchGame(Call& call, const Launch& launch, RunningGame& game, const Workspace* workspace, Json& result) {
    constexpr std::chrono::milliseconds kLogInterval{200};
    std::optional<int> exitCode;
    while (!exitCode) {
        exitCode = game.exitCode(kLogInterval);
        for (const ScriptError& error : game.newErrors(workspace)) {
            result["errors"].push_back(scriptErrorJson(error));
            if (!call.has("--json"))
                call.console.line("{}: {}", call.console.tinted(error.heading(), Tint::Bad), error.message);
        }
        call.console.out().flush();
    }
    result["exit_code"] = *exitCode;
    if (*exitCode == 0) return kSuccess;
    call.console.error(fmt::format("{} ended with exit code {}", launch.title(), *exitCode));
    return kFailure;
}

int runLaunch(Call& call) {
    const Scope scope = Scope::of(call.path("GAME"));
    if (call.has("--forget")) {
        if (call.has("--with") || call.has(kPassedOn)) throw WrongCall("--forget starts nothing; pass it alone");
        forgetLaunch(scope);
        if (call.has("--json")) call.console.json({{"program", Json()}});
        if (!call.has("--json")) call.console.line("No program is remembered for {} now.", call.text("GAME"));
        return kSuccess;
    }
    LaunchChoice choice;
    if (call.has("--with")) choice.program = call.text("--with");
    if (call.has(kPassedOn)) choice.arguments = call.all(kPassedOn);
    const Launch launch = findLaunch(scope, choice);
    const bool waits = !call.has("--no-wait");
    const bool needsChanges = launch.luaMods || (waits && !launch.log.empty());
    const WorkspacePointer workspace = needsChanges ? workspaceIfReadable(call) : nullptr;
    RunningGame game = startGame(launch, workspace.get(), call.console.feedback(), waits && !call.has("--json"));
    if (!call.has("--json")) {
        call.console.line("Started {}.{}", launch.title(),
                          launch.log.empty() ? "" : " Its log is " + pathText(launch.log));
        call.console.out().flush();
    }
    Json result = {{"program", pathText(launch.program)},
                   {"arguments", launch.arguments},
                   {"log", launch.log.empty() ? Json() : Json(pathText(launch.log))},
                   {"exit_code", Json()},
                   {"errors", Json::array()}};
    const int code = waits ? watchGame(call, launch, game, workspace.get(), result) : kSuccess;
    if (call.has("--json")) call.console.json(result);
    return code;
}

}  // namespace

Commands playingCommands() {
    return {
        {"extract",
         "Write the files of a disc image or an Xbox package into a folder",
         {{"IMAGE", "An Xbox disc image, or a LIVE, PIRS or CON package, whatever its name", {}, Count::One},
          {"DIR", "A new or empty folder"},
          {"--list", "Only list the files, and write nothing"},
          kJson},
         {"naughty-bear.iso --list", "naughty-bear.iso naughty-bear"},
         runExtract},
        {"launch",
         "Start the game, and show its scripts' errors",
         {{"GAME", "The extracted game's folder, or a port's", {}, Count::One},
          {kPassedOn, "Given after --, for the program; they are remembered for this game", {}, Count::Any},
          {"--with", "The emulator or port that plays GAME; it is remembered for this game", "PROGRAM"},
          {"--no-wait", "Return as soon as the game has started"},
          {"--forget", "Start nothing, and forget this game's program and arguments"},
          kJson},
         {"naughty-bear --with xenia -- --fullscreen", "naughty-bear"},
         runLaunch},
    };
}

}  // namespace lupatch::cli
