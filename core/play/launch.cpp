#include "play/launch.h"

#include "app/lua_mods.h"
#include "base/encoding.h"
#include "base/text.h"
#include "files/wrong_input.h"
#include "platform/program.h"
#include "platform/whole_file.h"
#include "play/folder_edition.h"

namespace lupatch {
namespace {

constexpr std::string_view kLogOption = "--log_file";
constexpr std::string_view kGameFolderOption = "--game_data_root";
constexpr std::string_view kLicenceOption = "--license_mask";

GameSite startableSiteOf(const Scope& scope) {
    refuseImage(scope.path());
    refuseUnfinishedExtraction(scope.folder);
    return siteOf(scope.folder);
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

/// The console's program, of which a game has one.
const fs::path& onlyProgram(const GameSite& site, bool isForPs3) {
    const std::vector<fs::path>& programs = isForPs3 ? site.ps3Programs : site.xboxPrograms;
    if (programs.size() == 1) return programs[0];
    if (programs.empty()) {
        if (isForPs3 && !site.xboxPrograms.empty())
            fail("{}: this is the Xbox 360 game, which a PS3 emulator cannot start. Use Xenia", pathText(site.home));
        if (!site.ps3Programs.empty())
            fail("{}: this is the PS3 game, which has no default.xex. Use RPCS3", pathText(site.home));
        failOnFolder(site.home, scanFolder(site.home), "there is no default.xex or EBOOT.BIN to start",
                     "Open the folder that the game was extracted into");
    }
    std::vector<std::string> names;
    names.reserve(programs.size());
    for (const fs::path& path : programs) names.push_back(printable(pathText(path)));
    fail("there are several games here: {}. Open the folder of one", listSome(names));
}

/// A port that is the argument of a program such as Wine gets its full path, since it is run in its own folder.
std::vector<std::string> withFullPortPaths(std::vector<std::string> arguments) {
    for (std::string& argument : arguments) {
        const fs::path given = toPath(argument);
        if (given.is_absolute() || !portNamed(pathText(given.filename()))) continue;
        if (isPlainFile(given))
            argument = argumentFor(fullPath(fs::path(".") / given.parent_path()) / given.filename());
    }
    return arguments;
}

/// What the user's own arguments give the option, as `OPTION VALUE` or `OPTION=VALUE`.
std::optional<std::string> optionAmong(const std::vector<std::string>& arguments, std::string_view option) {
    const std::string joinedForm = std::string(option) + "=";
    for (size_t i = 0; i < arguments.size(); ++i) {
        if (arguments[i] == option && i + 1 < arguments.size()) return arguments[i + 1];
        if (arguments[i].starts_with(joinedForm)) return arguments[i].substr(joinedForm.size());
    }
    return std::nullopt;
}

/// Whether that emulator is the program, or is handed to a program such as Wine or Flatpak.
bool startsEmulator(const Launch& launch, std::string_view emulator) {
    const auto isNamedSo = [&](const fs::path& path) {
        return lowerCase(pathText(path.filename())).find(emulator) != std::string::npos;
    };
    return isNamedSo(launch.program) || std::ranges::any_of(launch.arguments, [&](const std::string& argument) {
               return !argument.starts_with('-') && isNamedSo(toPath(argument));
           });
}

/// It is not in the game's folder, where a link could lead it anywhere.
fs::path ownLogOf(const fs::path& game) {
    const std::optional<fs::path> folder = cacheFolder();
    return folder ? fileOfGame(*folder / "logs", game, ".log") : fs::path();
}

/// ReStuff plays the `assets` nearest to it unless it is told otherwise.
fs::path folderForReStuff(const Port& port, const GameSite& site) {
    const bool isItsOwnGame = site.port && site.port->home == port.home;
    const std::optional<fs::path> own = isItsOwnGame ? gameFolderOf(port.home, port.kind) : std::nullopt;
    return own && site.xboxPrograms.size() != 1 ? *own : onlyProgram(site, false).parent_path();
}

void setUpReStuff(Launch& launch, const Port& port, const GameSite& site) {
    launch.starter = Starter::ReStuff;
    // Whoever keeps `lua_mods` beside a built program runs it from there.
    launch.workingFolder = luaModsIn(port.program.parent_path()) ? port.program.parent_path() : port.home;
    launch.luaMods = luaModsIn(launch.workingFolder);

    const fs::path game = folderForReStuff(port, site);
    if (const std::optional<std::string> given = optionAmong(launch.arguments, kGameFolderOption)) {
        const fs::path played = fullPath(launch.workingFolder / toPath(*given));
        if (played != fullPath(game)) launch.otherGame = played;
    } else {
        launch.arguments.insert(launch.arguments.end(), {std::string(kGameFolderOption), argumentFor(game)});
    }

    if (const std::optional<std::string> log = optionAmong(launch.arguments, kLogOption)) {
        launch.log = launch.workingFolder / toPath(*log);
    } else {
        launch.log = ownLogOf(site.home);
        if (!launch.log.empty())
            launch.arguments.insert(launch.arguments.end(), {std::string(kLogOption), argumentFor(launch.log)});
    }
}

void setUpRecomp(Launch& launch, const Port& port, const GameSite& site) {
    launch.starter = Starter::Recomp;
    launch.workingFolder = port.home;
    // Given only a folder, it would look for the program in one letter case.
    launch.arguments.push_back(argumentFor(onlyProgram(site, false)));
}

void setUpEmulator(Launch& launch, const GameSite& site) {
    launch.starter = Starter::Emulator;
    const bool isXenia = startsEmulator(launch, "xenia");
    const bool isForPs3 = !isXenia && (startsEmulator(launch, "rpcs3") || site.xboxPrograms.empty());
    const fs::path& program = onlyProgram(site, isForPs3);
    // The sequel is an Arcade title, which Xenia starts as a trial by default.
    if (isXenia && !optionAmong(launch.arguments, kLicenceOption) && editionOfFolder(site.home) == "pip")
        launch.arguments.push_back(std::string(kLicenceOption) + "=1");
    launch.arguments.push_back(argumentFor(program));
    // A program may load libraries and settings from its working folder, and an image could have brought those.
    if (isWithin(fullPath("."), site.home)) launch.workingFolder = launch.program.parent_path();
}

void warnOfUnseenChanges(const Launch& launch, const Workspace* workspace, const Feedback& feedback) {
    if (launch.otherGame) {
        feedback.warn(fmt::format("your argument {} makes ReStuff play {}, and not this game", kGameFolderOption,
                                  printable(pathText(*launch.otherGame))));
    }
    if (!launch.luaMods || !workspace) return;
    for (const ScriptOverride& found : findOverrides({*launch.luaMods}, workspace->game())) {
        if (found.hidesChange) feedback.warn(found.warning());
    }
}

}  // namespace

std::string Launch::title() const {
    if (starter == Starter::ReStuff) return "ReStuff";
    return starter == Starter::Recomp ? "NaughtyBearRecomp" : printable(pathText(program.filename()));
}

Launch findLaunch(const Scope& scope, const LaunchChoice& choice) {
    const GameSite site = startableSiteOf(scope);
    Launch launch{.game = site.home};
    LaunchChoice chosen = rememberedChoice(site.home);
    if (choice.program) chosen = {pathText(findChosenProgram(*choice.program, site.home))};
    if (choice.arguments) chosen.arguments = withFullPortPaths(*choice.arguments);
    if (choice.program || choice.arguments) launch.toRemember = chosen;

    launch.arguments = chosen.arguments.value_or(std::vector<std::string>());
    if (chosen.program) {
        launch.program = toPath(*chosen.program);
        if (!isPlainFile(launch.program)) return launch;
    } else if (site.port) {
        launch.program = site.port->program;
    }
    if (const std::optional<Port> port = chosen.program ? chosenPort(chosen) : site.port) {
        (port->kind == PortKind::ReStuff ? setUpReStuff : setUpRecomp)(launch, *port, site);
    } else if (chosen.program) {
        setUpEmulator(launch, site);
    } else {
        // It is no use to ask for an emulator that would have nothing to start.
        onlyProgram(site, site.xboxPrograms.empty());
    }
    return launch;
}

void forgetLaunch(const Scope& scope) {
    forgetChoice(startableSiteOf(scope).home);
}

std::optional<int> RunningGame::exitCode(std::chrono::milliseconds patience) const {
    return exitCode_.wait_for(patience) == std::future_status::ready ? std::optional(exitCode_.get()) : std::nullopt;
}

std::vector<ScriptError> RunningGame::newErrors(const Workspace* workspace) {
    return log_.readNew(workspace, exitCode().has_value());
}

RunningGame startGame(const Launch& launch, const Workspace* workspace, const Feedback& feedback, bool sharesConsole) {
    if (launch.starter == Starter::None && !launch.program.empty())
        failWith(Remedy::ChooseProgram, "{}, which started this game before, is gone", pathText(launch.program));
    if (launch.starter == Starter::None) {
        failWith(Remedy::ChooseProgram, "{}: there is no ReStuff or NaughtyBearRecomp beside this game",
                 pathText(launch.game));
    }
    warnOfUnfinishedShip({launch.game}, feedback);
    warnOfUnseenChanges(launch, workspace, feedback);
    if (!launch.log.empty() && launch.log == ownLogOf(launch.game)) {
        makeFolders(launch.log.parent_path());
        Disk::real().remove(launch.log);
    }
    ScriptErrorLog log(launch.log);
    RunningGame game(startProgram({launch.program, launch.arguments, launch.workingFolder, sharesConsole}),
                     std::move(log));
    try {
        if (launch.toRemember) rememberChoice(launch.game, *launch.toRemember);
    } catch (const Error& error) {
        feedback.warn(fmt::format("the program could not be remembered: {}", error.what()));
    }
    return game;
}

}  // namespace lupatch
