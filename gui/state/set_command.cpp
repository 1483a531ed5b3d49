#include "state/set_command.h"

#include "base/text.h"
#include "game/game_text.h"

namespace lupatch::gui {

std::string quoteArgument(std::string_view argument, Shell shell) {
    const std::string text(argument);
    const auto isPlain = [](char c) {
        return isWordPart(c) || std::string_view("-./=:").find(c) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, isPlain)) return std::string(argument);
    if (shell == Shell::Posix) return "'" + replaceAll(text, "'", R"('\'')") + "'";
    if (text.find_first_of("$`%!\"") == std::string::npos && !text.ends_with('\\')) return '"' + text + '"';
    return "'" + replaceAll(text, "'", "''") + "'";
}

std::string setCommand(const Game& game, const Edits& edits, const std::vector<std::string>& options, Shell shell) {
    std::map<std::pair<std::string, std::string>, std::vector<Copy>> byEdit;
    for (const Copy& copy : edits.copies(game)) {
        const bool isRemoved = edits.presenceOf(copy) == Presence::Removed;
        byEdit[{game.tables().cellOf(copy).name(), isRemoved ? "original" : NewValue::of(edits.datumOf(copy)).text()}]
            .push_back(copy);
    }

    std::map<std::vector<std::string>, std::vector<std::string>> editsByOptions;
    for (const auto& [edit, group] : byEdit) {
        const Datum value = edits.datumOf(group[0]);
        const auto staysOther = [&](const Copy& copy) { return edits.datumOf(copy) != value; };
        const bool isForSome = std::ranges::any_of(game.tables().cellOf(group[0]).copies(), staysOther);
        std::vector<std::string> own;
        if (edits.presenceOf(group[0]) == Presence::Added)
            own = {"--add", containerOfLanguageFile(group[0].file->name)};
        for (const Copy& copy : group) {
            if (isForSome) own.insert(own.end(), {"--only", "./" + copy.file->name});
        }
        const auto isRetyped = [&](const Copy& copy) { return copy.use->value.kind() != value.number().kind(); };
        if (std::ranges::any_of(group, isRetyped)) own.emplace_back("--retype");
        editsByOptions[own].push_back(fmt::format("{}={}", edit.first, edit.second));
    }

    std::vector<std::string> lines;
    for (const auto& [own, assignments] : editsByOptions) {
        std::string line = "lupatch set " + quoteArgument(pathText(game.scope().path()), shell);
        for (const auto* words : {&assignments, &own, &options}) {
            for (const std::string& word : *words) line += " " + quoteArgument(word, shell);
        }
        lines.push_back(std::move(line));
    }
    return join(lines, "\n");
}

}  // namespace lupatch::gui
