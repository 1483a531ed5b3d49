#include "base/text.h"
#include "commands/common.h"
#include "reference/reference.h"

namespace lupatch::cli {
namespace {

constexpr std::array<Parameter, 4> kVariables = {{
    {"LUPATCH_THREADS", "How many threads to use; by default one for each core, at most 8"},
    {"LUPATCH_EDITOR", "The program in which the editor opens a script"},
    {"LUPATCH_SCALE", "The editor's scale, such as 1.5; by default the display's"},
    {"NO_COLOR", "Turns colour off"},
}};

constexpr std::string_view kAboutStreams =
    "Results go to standard output; progress, warnings and errors to standard error.";

std::string termOf(const Parameter& parameter) {
    return fmt::format("{}{}{}", parameter.name, parameter.value.empty() ? "" : " ", parameter.value);
}

std::string synopsisOf(const Command& command) {
    std::string text(command.name);
    for (const Parameter& parameter : command.parameters) {
        if (parameter.isOption() && !parameter.isRequired()) continue;
        const std::string term = termOf(parameter) + (parameter.repeats() ? "..." : "");
        text += parameter.isRequired() ? " " + term : " [" + term + "]";
    }
    return text;
}

bool takes(const Command& command, const Parameter& wanted) {
    return std::ranges::any_of(
        command.parameters, [&](const Parameter& own) { return own.name == wanted.name && own.help == wanted.help; });
}

/// Options that so many commands have that they are explained once.
bool isCommon(const Parameter& parameter) {
    return parameter.isOption() &&
           std::ranges::count_if(allCommands(), [&](const Command& command) { return takes(command, parameter); }) >= 3;
}

std::vector<Parameter> commonOptions() {
    std::vector<Parameter> options;
    for (const Command& command : allCommands()) {
        for (const Parameter& parameter : command.parameters) {
            if (isCommon(parameter) && std::ranges::count(options, parameter.name, &Parameter::name) == 0)
                options.push_back(parameter);
        }
    }
    return options;
}

std::string markdownList(std::span<const Parameter> parameters) {
    std::string text;
    for (const Parameter& parameter : parameters)
        text += fmt::format("- `{}`: {}\n", termOf(parameter), replaceAll(std::string(parameter.help), "*", "`*`"));
    return text;
}

std::string markdownEntry(const Command& command) {
    std::vector<Parameter> own;
    std::vector<std::string> common;
    for (const Parameter& parameter : command.parameters) {
        if (isCommon(parameter)) {
            common.push_back(fmt::format("`{}`", parameter.name));
        } else if (parameter.name != kGame.name) {
            own.push_back(parameter);
        }
    }
    std::string text = fmt::format("\n### `{}`\n\n{}.\n\n{}", synopsisOf(command), command.summary, markdownList(own));
    if (!common.empty()) text += fmt::format("- [Common options](#common-options): {}\n", join(common, " "));
    text += "\n```sh\n";
    for (const std::string_view example : command.examples)
        text += fmt::format("lupatch {} {}\n", command.name, example);
    text += "```\n";
    return text;
}

std::string roff(std::string_view text) {
    return "\\&" + replaceAll(replaceAll(replaceAll(std::string(text), "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string roffList(std::span<const Parameter> parameters) {
    std::string text;
    for (const Parameter& parameter : parameters)
        text += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(termOf(parameter)), roff(parameter.help));
    return text;
}

std::string roffEntry(const Command& command) {
    std::string text = fmt::format(".SS {}\n{}.\n{}.PP\n.EX\n", roff(synopsisOf(command)), roff(command.summary),
                                   roffList(command.parameters));
    for (const std::string_view example : command.examples)
        text += roff(fmt::format("lupatch {} {}\n", command.name, example));
    return text + ".EE\n";
}

}  // namespace

std::string markdownReference() {
    std::string text = fmt::format(
        "# Commands\n\n<!-- The build makes this page from cli/commands, as build/reference/commands.md. "
        "-->\n\n{}\n{}\n{}\n\n"
        "The examples work on the samples that `demo` writes, in bash, cmd and PowerShell.\n",
        kAboutGame, kAboutStreams, kAboutExitCodes);
    for (const CommandGroup& group : commandGroups()) {
        text += fmt::format("\n## {}\n", group.title);
        for (const Command& command : group.commands) text += markdownEntry(command);
    }
    return fmt::format("{}\n## Common options\n\n{}\n## Environment\n\n{}", text, markdownList(commonOptions()),
                       markdownList(kVariables));
}

std::string manualPage() {
    std::string text = fmt::format(
        ".TH LUPATCH 1 \"\" \"lupatch {}\"\n.SH NAME\nlupatch, lupatch\\-gui \\- change the scoring values of Naughty "
        "Bear\n"
        ".SH SYNOPSIS\n.B lupatch\n.I COMMAND ARGUMENT...\n.br\n.B lupatch\\-gui\n.RI [ GAME ]\n"
        ".SH DESCRIPTION\n{}\n.B lupatch\\-gui\nis the editor.\n.PP\n{}\n.PP\n{}\n",
        LUPATCH_VERSION, roff(kPurpose), roff(kAboutGame), roff(kAboutStreams));
    for (const CommandGroup& group : commandGroups()) {
        text += fmt::format(".SH {}\n", roff(upperCase(group.title)));
        for (const Command& command : group.commands) text += roffEntry(command);
    }
    return fmt::format("{}.SH EXIT STATUS\n{}\n.SH ENVIRONMENT\n{}.SH SEE ALSO\nThe manual, in share/doc/lupatch.\n",
                       text, roff(kAboutExitCodes), roffList(kVariables));
}

}  // namespace lupatch::cli
