#include "command.h"

#include <CLI/CLI.hpp>

#include "base/encoding.h"
#include "base/text.h"
#include "commands/commands.h"
#include "files/wrong_input.h"
#include "game/suggest.h"

namespace lupatch::cli {
namespace {

constexpr std::string_view kFirstSteps = R"(Examples:
  lupatch demo sample-game
  lupatch list sample-game "insane.*"
  lupatch set sample-game insane.cop=2500 finishingscare=750
  lupatch undo sample-game

'lupatch COMMAND --help' explains one command. The manual's guide has recipes.)";

CommandGroup groupOf(std::string_view title, std::initializer_list<Commands> parts) {
    CommandGroup group{title, {}};
    for (const Commands& part : parts) group.commands.insert(group.commands.end(), part.begin(), part.end());
    return group;
}

void addParameter(CLI::App& app, const Parameter& parameter, Call& call) {
    const std::string name(parameter.name);
    const std::string help(parameter.help);
    if (parameter.isOption() && parameter.value.empty()) {
        app.add_flag_callback(
            name, [&] { call.given[parameter.name]; }, help);
        return;
    }
    const auto keep = [&](const CLI::results_t& values) {
        call.given[parameter.name] = values;
        return true;
    };
    CLI::Option* option = app.add_option(name, keep, help)->type_name(std::string(parameter.value));
    option->required(parameter.isRequired());
    if (parameter.isOption()) {
        option->check([](const std::string& value) { return value.empty() ? "its value is empty" : ""; });
    }
    if (parameter.repeats()) option->take_all();
    if (parameter.repeats() && !parameter.isOption()) option->expected(-1)->allow_extra_args();
}

std::string exampleText(const Command& command) {
    std::string text = "Examples:";
    for (const std::string_view example : command.examples)
        text += fmt::format("\n  lupatch {} {}", command.name, example);
    return text;
}

CLI::App& addCommand(CLI::App& app, const CommandGroup& group, const Command& command) {
    const std::vector<std::string_view> words = split(command.name, ' ');
    CLI::App* parent = &app;
    for (const std::string_view word : std::span(words).first(words.size() - 1)) {
        const std::string family(word);
        const auto isFamily = [&](const CLI::App* known) { return known->get_name() == family; };
        if (parent->get_subcommands(isFamily).empty())
            parent->add_subcommand(family, std::string(familySummary(family)))->group(std::string(group.title));
        parent = parent->get_subcommand(family)->require_subcommand(1);
    }
    CLI::App& added = *parent->add_subcommand(std::string(words.back()), std::string(command.summary));
    return *added.group(std::string(group.title))->footer(exampleText(command));
}

/// Setting up the parser for all commands takes longer than a quick command does, so it gets only those that may be
/// meant.
void addCommands(CLI::App& app, const std::vector<std::string>& arguments, Call& call, const Command*& chosen) {
    const bool startsWithCommand = !arguments.empty() && !arguments[0].starts_with('-');
    for (const CommandGroup& group : commandGroups()) {
        for (const Command& command : group.commands) {
            const std::vector<std::string_view> words = split(command.name, ' ');
            if (startsWithCommand && words[0] != arguments[0]) continue;
            CLI::App& added = *addCommand(app, group, command).callback([&] { chosen = &command; });
            if (std::ranges::count(arguments, words.back()) == 0) continue;
            for (const Parameter& parameter : command.parameters) addParameter(added, parameter, call);
        }
    }
}

/// Says which command was meant, where the first word is none.
void requireKnownCommand(const std::vector<std::string>& arguments) {
    if (arguments.empty() || arguments[0].starts_with('-')) return;
    std::vector<std::string_view> names;
    for (const Command& command : allCommands()) names.push_back(split(command.name, ' ')[0]);
    if (std::ranges::count(names, arguments[0]) != 0) return;
    throw WrongCall(fmt::format("'{}' is no command.{}", printable(arguments[0]), suggestFrom(arguments[0], names)));
}

/// Takes off what `launch` passes on to another program. The parser must not see it, as it would split `[a,b]` in two.
std::optional<std::vector<std::string>> takePassedOn(std::vector<std::string>& arguments) {
    const auto mark = std::ranges::find(arguments, "--");
    if (mark == arguments.end() || arguments[0] != "launch") return std::nullopt;
    std::vector<std::string> passedOn(mark + 1, arguments.end());
    arguments.erase(mark, arguments.end());
    return passedOn;
}

/// A disc image or a package is the first thing that a new user has, and it may be tried in the place of any file.
void refuseImages(const Command& command, const Call& call) {
    // These two take any bytes.
    if (command.name == "extract" || command.name == "lzx encode") return;
    constexpr std::array<std::string_view, 9> kPathNames = {"GAME", "A",    "B",   "PATH", "CONTAINER",
                                                            "DIR",  "FILE", "MOD", "IN"};
    for (const Parameter& parameter : command.parameters) {
        const bool isPath = parameter.isOption() ? parameter.value == "FILE" || parameter.value == "DIR"
                                                 : std::ranges::count(kPathNames, parameter.name) != 0;
        if (!isPath) continue;
        for (const std::string& path : call.all(parameter.name)) refuseImage(toPath(path));
    }
}

int parseAndRun(std::vector<std::string> arguments, Console& console) {
    CLI::App app(std::string(kPurpose), "lupatch");
    app.allow_windows_style_options(false);
    app.set_version_flag("--version", "lupatch " LUPATCH_VERSION);
    app.require_subcommand(1);
    Call call{console};
    const Command* chosen = nullptr;
    addCommands(app, arguments, call, chosen);
    app.footer(fmt::format("{}\n\n{}\n{}", kAboutGame, kFirstSteps, kAboutExitCodes));

    requireKnownCommand(arguments);
    const std::optional<std::vector<std::string>> passedOn = takePassedOn(arguments);
    try {
        app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::Success& request) {
        return app.exit(request, console.out(), console.err());
    } catch (const CLI::ParseError& error) {
        if (arguments.empty()) console.err() << app.help();
        throw WrongCall(error.what());
    }
    if (!chosen) throw WrongCall("a command is needed");
    if (call.has(kPassedOn)) throw WrongCall("name the program with --with, and put its arguments after --");
    if (passedOn) call.given[kPassedOn] = *passedOn;
    refuseImages(*chosen, call);
    try {
        return chosen->run(call);
    } catch (const Error& error) {
        const bool takesOut = std::ranges::count(chosen->parameters, std::string_view("--out"), &Parameter::name) != 0;
        // Advice to pass an option that this command lacks would only mislead.
        if (error.remedy() == Remedy::WriteElsewhere && !takesOut) fail("{}", error.what());
        throw;
    }
}

/// What follows an error's message.
std::string adviceOn(const Error& error) {
    switch (error.remedy()) {
        case Remedy::Force: return ". Pass --force to go ahead";
        case Remedy::SkipUnreadable: return ". Mend that, or pass --skip-unreadable";
        case Remedy::ReachAll: return ". Add --all to reach them";
        case Remedy::Retype: return ", or --retype to make it a decimal";
        case Remedy::WriteElsewhere: return ". With --out, the changed files are written to another folder";
        case Remedy::ChooseSide:
            return "\nChoose with --prefer new (the later mod wins) or --prefer current, or for one with --prefer "
                   "NAME=new";
        case Remedy::Restore: return ". 'lupatch restore' brings back the original files";
        case Remedy::ListValues: return " 'lupatch list GAME' shows the names.";
        case Remedy::ListEvents: return " 'lupatch score GAME' lists the events.";
        case Remedy::Extract:
            return fmt::format(". Extract it first, into a new folder:\n  lupatch extract {} DIR",
                               typedArgument(error.subject()));
        case Remedy::ChooseProgram: return ". Name the emulator once, with --with PROGRAM";
        case Remedy::None: break;
    }
    return {};
}

}  // namespace

std::string typedArgument(std::string_view path) {
    std::string text = (path.starts_with('-') ? "./" : "") + printable(path);
    if (std::ranges::all_of(text, [](char c) { return isWordPart(c) || c == '.' || c == '/' || c == '-'; }))
        return text;
#ifndef _WIN32
    // Between double quotes, a POSIX shell would still act on these.
    if (text.find_first_of("\"$`\\!") != std::string::npos) return "'" + replaceAll(text, "'", R"('\'')") + "'";
#endif
    return '"' + text + '"';
}

const std::vector<CommandGroup>& commandGroups() {
    static const std::vector<CommandGroup> kGroups = {
        groupOf("Get a game and play it", {demoCommands(), playingCommands()}),
        groupOf("See and change values, tables and text", {valueCommands(), tableCommands(), setCommands()}),
        groupOf("Repaint textures", {textureCommands()}),
        groupOf("Try and balance scores", {scoreCommands()}),
        groupOf("Share and combine changes", {modCommands(), modSetupCommands(), diffCommands()}),
        groupOf("Read and change code", {scriptCommands()}),
        groupOf("Go back", {historyCommands()}),
        groupOf("Check files and take them apart", {containerCommands(), doctorCommands(), toolCommands()}),
    };
    return kGroups;
}

const Commands& allCommands() {
    static const Commands kCommands = [] {
        Commands commands;
        for (const CommandGroup& group : commandGroups())
            commands.insert(commands.end(), group.commands.begin(), group.commands.end());
        return commands;
    }();
    return kCommands;
}

int run(const std::vector<std::string>& arguments, Console& console) {
    try {
        const int code = parseAndRun(arguments, console);
        if (!console.out().flush()) fail("the results could not be written to standard output");
        return code;
    } catch (const WrongCall& error) {
        console.error(fmt::format("{}\nAdd --help to see how to call it.", error.what()));
        return kWrongCall;
    } catch (const Error& error) {
        console.error(fmt::format("{}{}", error.what(), adviceOn(error)));
    } catch (const std::bad_alloc&) {
        console.error("there is not enough memory");
    } catch (const std::exception& error) {
        console.error(error.what());
    }
    return kFailure;
}

}  // namespace lupatch::cli
