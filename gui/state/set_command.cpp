#include "state/set_command.h"

#include "base/text.h"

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

std::string setCommand(const Game& game, const std::vector<Change>& changes, const std::vector<std::string>& options,
                       Shell shell) {
    std::map<std::pair<std::string, std::string>, std::vector<const Change*>> byEdit;
    for (const Change& change : changes)
        byEdit[{game.tables().cellOf(change.copy).name(), NewValue::of(change.value).text()}].push_back(&change);

    std::map<std::vector<std::string>, std::vector<std::string>> editsByOptions;
    for (const auto& [edit, group] : byEdit) {
        const std::span<const Copy> copies = game.tables().cellOf(group[0]->copy).copies();
        const Datum& value = group[0]->value;
        const auto datumInFile = [](const Copy& copy) { return copy.use->datum(); };
        const size_t reached = static_cast<size_t>(std::ranges::count(copies, value, datumInFile)) + group.size();
        std::vector<std::string> own;
        for (const Change* change : group) {
            if (reached != copies.size()) own.insert(own.end(), {"--only", "./" + change->copy.file->name});
        }
        const auto isRetyped = [&](const Change* change) {
            return change->copy.use->value.kind() != value.number().kind();
        };
        if (std::ranges::any_of(group, isRetyped)) own.emplace_back("--retype");
        editsByOptions[own].push_back(fmt::format("{}={}", edit.first, edit.second));
    }

    std::vector<std::string> lines;
    for (const auto& [own, edits] : editsByOptions) {
        std::string line = "lupatch set " + quoteArgument(pathText(game.scope().path()), shell);
        for (const auto* words : {&edits, &own, &options}) {
            for (const std::string& word : *words) line += " " + quoteArgument(word, shell);
        }
        lines.push_back(std::move(line));
    }
    return join(lines, "\n");
}

}  // namespace lupatch::gui
