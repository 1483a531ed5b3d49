#include "app/launch_choice.h"

#include "base/encoding.h"
#include "base/hash.h"
#include "base/text.h"
#include "platform/document.h"
#include "platform/whole_file.h"

namespace lupatch {
namespace {

constexpr DocumentType kLaunchType{"lupatch-launch", 1};

std::optional<fs::path> choiceFile(const fs::path& game) {
    const std::optional<fs::path> folder = configFolder();
    return folder ? std::optional(fileOfGame(*folder / "launch", game, ".json")) : std::nullopt;
}

}  // namespace

GameSite siteOf(const fs::path& folder) {
    GameSite site{findPort(folder), findXboxPrograms(folder), {}, folder};
    if (site.xboxPrograms.empty()) site.ps3Programs = findPs3Programs(folder);
    if (site.port) site.home = site.port->home;
    const std::vector<fs::path>& programs = site.xboxPrograms.empty() ? site.ps3Programs : site.xboxPrograms;
    if (programs.size() == 1) site.home = programs[0].parent_path();
    return site;
}

std::optional<Port> chosenPort(const LaunchChoice& choice) {
    if (!choice.program) return std::nullopt;
    if (std::optional<Port> port = portAt(toPath(*choice.program))) return port;
    for (const std::string& argument : choice.arguments.value_or(std::vector<std::string>())) {
        if (std::optional<Port> port = portAt(toPath(argument))) return port;
    }
    return std::nullopt;
}

fs::path fileOfGame(const fs::path& folder, const fs::path& game, std::string_view extension) {
    return folder / digestOf(asBytes(pathText(game))).append(extension);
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

void forgetChoice(const fs::path& game) {
    if (const std::optional<fs::path> file = choiceFile(game)) Disk::real().remove(*file);
}

}  // namespace lupatch
