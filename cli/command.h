// Commands are described as data. The parser, the help, the manual page and shell completion are all made from it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "console.h"
#include "platform/paths.h"

namespace lupatch::cli {

constexpr int kSuccess = 0;
constexpr int kFailure = 1;
constexpr int kWrongCall = 2;

constexpr std::string_view kPurpose =
    "Changes the scoring values, tables, text and scripts of Naughty Bear and its sequel.";
constexpr std::string_view kAboutGame =
    "GAME is the extracted game's folder, one .lu container, a zip or folder of Lua scripts, or a Kano rule folder.";
constexpr std::string_view kAboutExitCodes = "Exit codes: 0 success, 1 refusal or failure, 2 wrong call.";

/// A command line that makes no sense, whatever the files hold.
class WrongCall : public Error {
public:
    using Error::Error;
};

/// A positional argument such as GAME, or an option such as --only.
struct Parameter {
    enum class Count : uint8_t { Optional, One, Any, Some };

    std::string_view name;
    std::string_view help;
    /// What an option takes; empty for a switch.
    std::string_view value = {};
    Count count = Count::Optional;

    bool isOption() const { return name.starts_with("--"); }
    bool repeats() const { return count == Count::Any || count == Count::Some; }
    bool isRequired() const { return count == Count::One || count == Count::Some; }
};

/// The parameter of `launch` that holds all that follows `--`.
constexpr std::string_view kPassedOn = "ARGUMENT";

/// One run of a command.
struct Call {
    Console& console;
    std::map<std::string_view, std::vector<std::string>> given;

    bool has(std::string_view name) const { return given.contains(name); }
    std::vector<std::string> all(std::string_view name) const {
        return has(name) ? given.at(name) : std::vector<std::string>();
    }
    std::string text(std::string_view name) const { return has(name) ? given.at(name).back() : ""; }
    fs::path path(std::string_view name) const { return toPath(text(name)); }
};

struct Command {
    /// Two words for a command in a family, as in "mod make".
    std::string_view name;
    std::string_view summary;
    std::vector<Parameter> parameters;
    std::vector<std::string_view> examples;
    int (*run)(Call&) = nullptr;
};

using Commands = std::vector<Command>;

/// The commands that serve one task. The help and the manuals list them together.
struct CommandGroup {
    std::string_view title;
    Commands commands;
};

const std::vector<CommandGroup>& commandGroups();

/// Those of all groups, in the same order.
const Commands& allCommands();

/// A path as it must be typed in a command that lupatch suggests.
std::string typedArgument(std::string_view path);

/// Runs a command line, given without the program's name, and returns the exit code.
int run(const std::vector<std::string>& arguments, Console& console);

}  // namespace lupatch::cli
