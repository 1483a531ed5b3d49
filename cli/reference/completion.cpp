#include "base/text.h"
#include "command.h"
#include "reference/reference.h"

namespace lupatch::cli {
namespace {

// Value names come from a game, so they are only ever compared and quoted, never expanded.
constexpr std::string_view kBashScript = R"bash(# bash completion for lupatch
_lupatch() {
    local word=${COMP_WORDS[COMP_CWORD]} before="${COMP_WORDS[*]:1:COMP_CWORD-1} " words='' options='' name
    case $before in
@CASES@    esac
    [[ $word != -* ]] || words="$options --help"
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    [[ -z $words && $COMP_CWORD -gt 2 && ${COMP_WORDS[COMP_CWORD-1]} != [-=]* ]] || return 0
    [[ $before =~ ^(list|get|set|score|balance)\  ]] || return 0
    while read -r name _; do
        [[ $name != "$word"* || $name == NAME ]] || COMPREPLY+=("$(printf %q "$name")")
    done < <("$1" list "${COMP_WORDS[2]/#\~/$HOME}" 2>/dev/null)
    [[ $before != set* ]] || compopt -o nospace 2>/dev/null || true
}
complete -o default -F _lupatch lupatch
)bash";

}  // namespace

std::string bashCompletion() {
    std::map<std::string, std::vector<std::string>> wordsAfter;
    std::string cases;
    for (const Command& command : allCommands()) {
        const std::vector<std::string_view> words = split(command.name, ' ');
        std::vector<std::string> before;
        for (const std::string_view word : words) {
            std::vector<std::string>& next = wordsAfter[join(before, " ")];
            if (std::ranges::count(next, word) == 0) next.emplace_back(word);
            before.emplace_back(word);
        }
        std::vector<std::string> options;
        for (const Parameter& parameter : command.parameters) {
            if (parameter.isOption()) options.emplace_back(parameter.name);
        }
        cases += fmt::format("    '{} '*) options='{}' ;;\n", command.name, join(options, " "));
    }
    for (const auto& [family, words] : wordsAfter)
        cases += fmt::format("    '{} ') words='{}' ;;\n", family, join(words, " "));
    return replaceAll(std::string(kBashScript), "@CASES@", cases);
}

}  // namespace lupatch::cli
