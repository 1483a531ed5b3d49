// docs/playing.md describes the file that this keeps.
#include "play/launch.h"

#include "base/encoding.h"
#include "base/text.h"
#include "files/ports.h"
#include "files/wrong_input.h"
#include "platform/document.h"
#include "platform/program.h"
#include "platform/whole_file.h"

namespace lupatch {
namespace {

constexpr DocumentType kLaunchType{"lupatch-launch", 1};
constexpr std::string_view kLogOption = "--log_file";

/// What can be started for a scope.
struct GameSite {
    std::optional<Port> port;
    std::vector<fs::path> xboxPrograms;
    fs::path home;
};

GameSite siteOf(const Scope& scope) {
    refuseImage(scope.path());
    refuseUnfinishedExtraction(scope.folder);
    GameSite site{findPort(scope.folder), findXboxPrograms(scope.folder), scope.folder};
    if (site.port) site.home = site.port->home;
    if (site.xboxPrograms.size() == 1) site.home = site.xboxPrograms[0].parent_path();
    return site;
}

fs::path fileOfGame(const fs::path& folder, const fs::path& game, std::string_view extension) {
    return folder / digestOf(asBytes(pathText(game))).append(extension);
}

std::optional<fs::path> choiceFile(const fs::path& game) {
    const std::optional<fs::path> folder = configFolder();
    return folder ? std::optional(fileOfGame(*folder / "launch", game, ".json")) : std::nullopt;
}

LaunchChoice rememberedChoice(const fs::path& game) {
    const std::optional<fs::path> file = choiceFile(game);
    if (!file || !pathExists(*file)) return {};
    const std::string text = readTextFile(*file);
    return within(pathText(*file), [&] {
        return readDocument(kLaunchType, text, [](const Json& json) {
            LaunchChoice choice{.arguments = std::vector<std::string>()};
            if (!json.at("program").is_null()) choice.program = unescapeName(json.at("program").get<std::string>());
            for (const Json& argument : listAt(json, "arguments"))
                choice.arguments->push_back(unescapeName(argument.get<std::string>()));
            return choice;
        });
    });
}

void rememberChoice(const fs::path& game, const LaunchChoice& choice) {
    const std::optional<fs::path> file = choiceFile(game);
    if (!file) fail("the system names no configuration folder");
    Json arguments = Json::array();
    for (const std::string& argument : choice.arguments.value_or(std::vector<std::string>()))
        arguments.push_back(escapeName(argument));
    const Json content = {{"game", escapeName(pathText(game))},
                          {"program", choice.program ? Json(escapeName(*choice.program)) : Json()},
                          {"arguments", arguments}};
    writeFile(*file, asBytes(writeDocument(kLaunchType, content)));
}

/// A bare name is looked for in PATH and then in the current folder, but never among the game's own files.
fs::path findChosenProgram(const std::string& name, const fs::path& game) {
    const fs::path given = toPath(name);
    if (given.has_parent_path()) {
        if (const std::optional<fs::path> program = programAt(given)) return *program;
        fail("{}: there is no such program", name);
    }
    std::vector<fs::path> folders = programFolders();
    folders.emplace_back(".");
    for (const fs::path& folder : folders) {
        const std::optional<fs::path> program = programAt(folder / given);
        if (program && !isWithin(*program, game)) return *program;
    }
    fail("{}: there is no such program in PATH, or here outside the game. Give its path", name);
}

const fs::path& onlyXboxProgram(const GameSite& site) {
    if (site.xboxPrograms.size() == 1) return site.xboxPrograms[0];
    if (site.xboxPrograms.empty()) {
        failOnFolder(site.home, scanFolder(site.home), "there is no default.xex for an emulator to start",
                     "Open the folder that the game was extracted into");
    }
    std::vector<std::string> names;
    for (const fs::path& path : site.xboxPrograms) names.push_back(printable(pathText(path)));
    fail("there are several games here: {}. Open the folder of one", listSome(names));
}

/// The program that is a port, if the user chose one: by itself, or as the argument of a program such as Wine.
std::optional<Port> chosenPort(const Launch& launch) {
    std::vector<fs::path> words = {launch.program};
    for (const std::string& argument : launch.arguments) words.push_back(toPath(argument));
    for (const fs::path& word : words) {
        const std::optional<PortKind> kind = portNamed(pathText(word.filename()));
        if (kind && word.is_absolute() && isPlainFile(word)) return Port{*kind, word, word.parent_path()};
    }
    return std::nullopt;
}

/// The log that the user's own arguments name, if they do.
std::optional<fs::path> logAmong(const std::vector<std::string>& arguments) {
    const std::string joinedForm = std::string(kLogOption) + "=";
    for (size_t i = 0; i < arguments.size(); ++i) {
        if (arguments[i] == kLogOption && i + 1 < arguments.size()) return toPath(arguments[i + 1]);
        if (arguments[i].starts_with(joinedForm)) return toPath(arguments[i].substr(joinedForm.size()));
    }
    return std::nullopt;
}

/// It is not in the game's folder, where a link could lead it anywhere.
fs::path ownLogOf(const fs::path& game) {
    const std::optional<fs::path> folder = cacheFolder();
    return folder ? fileOfGame(*folder / "logs", game, ".log") : fs::path();
}

void setUpPort(Launch& launch, const Port& port, const GameSite& site) {
    launch.starter = port.kind == PortKind::ReStuff ? Starter::ReStuff : Starter::Recomp;
    launch.workingFolder = port.home;
    if (port.kind == PortKind::Recomp) {
        if (site.xboxPrograms.size() == 1) launch.arguments.push_back(argumentFor(site.home));
    } else if (const std::optional<fs::path> log = logAmong(launch.arguments)) {
        launch.log = port.home / *log;
    } else {
        launch.log = ownLogOf(site.home);
        if (!launch.log.empty())
            launch.arguments.insert(launch.arguments.end(), {std::string(kLogOption), argumentFor(launch.log)});
    }
}

void setUpEmulator(Launch& launch, const GameSite& site) {
    launch.starter = Starter::Emulator;
    launch.arguments.push_back(argumentFor(onlyXboxProgram(site)));
    // A program may load libraries and settings from its working folder, and an image could have brought those.
    if (isWithin(fullPath("."), site.home)) launch.workingFolder = launch.program.parent_path();
}

}  // namespace

std::string Launch::title() const {
    if (starter == Starter::ReStuff) return "ReStuff";
    return starter == Starter::Recomp ? "NaughtyBearRecomp" : printable(pathText(program.filename()));
}

Launch findLaunch(const Scope& scope, const LaunchChoice& choice) {
    const GameSite site = siteOf(scope);
    Launch launch{.game = site.home};
    LaunchChoice chosen = rememberedChoice(site.home);
    if (choice.program) chosen = {pathText(findChosenProgram(*choice.program, site.home))};
    if (choice.arguments) chosen.arguments = choice.arguments;
    if (choice.program || choice.arguments) launch.toRemember = chosen;

    launch.arguments = chosen.arguments.value_or(std::vector<std::string>());
    if (chosen.program) {
        launch.program = toPath(*chosen.program);
        if (!isPlainFile(launch.program)) return launch;
    } else if (site.port) {
        launch.program = site.port->program;
    }
    if (const std::optional<Port> port = chosen.program ? chosenPort(launch) : site.port) {
        setUpPort(launch, *port, site);
    } else if (chosen.program) {
        setUpEmulator(launch, site);
    } else {
        // It is no use to ask for an emulator that would have nothing to start.
        onlyXboxProgram(site);
    }
    return launch;
}

void forgetLaunch(const Scope& scope) {
    if (const std::optional<fs::path> file = choiceFile(siteOf(scope).home)) Disk::real().remove(*file);
}

std::optional<int> RunningGame::exitCode(std::chrono::milliseconds patience) const {
    return exitCode_.wait_for(patience) == std::future_status::ready ? std::optional(exitCode_.get()) : std::nullopt;
}

std::vector<ScriptError> RunningGame::newErrors(const Workspace* workspace) {
    return log_.readNew(workspace, exitCode().has_value());
}

RunningGame startGame(const Launch& launch, const Feedback& feedback, bool sharesConsole) {
    if (launch.starter == Starter::None && !launch.program.empty())
        failWith(Remedy::ChooseProgram, "{}, which started this game before, is gone", pathText(launch.program));
    if (launch.starter == Starter::None) {
        failWith(Remedy::ChooseProgram, "{}: there is no ReStuff or NaughtyBearRecomp beside this game",
                 pathText(launch.game));
    }
    warnOfUnfinishedShip({launch.game}, feedback);
    if (!launch.log.empty() && launch.log == ownLogOf(launch.game)) {
        makeFolders(launch.log.parent_path());
        Disk::real().remove(launch.log);
    }
    RunningGame game(startProgram({launch.program, launch.arguments, launch.workingFolder, sharesConsole}), launch.log);
    try {
        if (launch.toRemember) rememberChoice(launch.game, *launch.toRemember);
    } catch (const Error& error) {
        feedback.warn(fmt::format("the program could not be remembered: {}", error.what()));
    }
    return game;
}

}  // namespace lupatch
