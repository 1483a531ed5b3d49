#include "change/script_search.h"

#include "base/encoding.h"
#include "base/text.h"
#include "change/shown_text.h"
#include "game/load.h"

namespace lupatch {

std::vector<ScriptMatch> searchScripts(const Game& game, const std::vector<ScriptVersion>& versions,
                                       std::string_view text, const Feedback& feedback) {
    const std::string wanted = lowerCase(text);
    std::vector<std::vector<ScriptMatch>> found(versions.size());
    std::vector<ScriptCopy> copies;
    for (const ScriptVersion& version : versions) copies.push_back(version.copies[0]);
    forEachPayload(game, copies, "Searching", feedback, [&](size_t i, const Payload& payload) {
        if (!copies[i].script->hasText()) return;
        const std::string source = shownScript(game, copies[i], payload).text;
        size_t number = 0;
        for (const std::string_view line : splitLines(source)) {
            const std::string shown = printable(replaceAll(std::string(trim(line)), "\t", " "));
            ++number;
            if (lowerCase(shown).find(wanted) != std::string::npos) found[i].push_back({i, number, shown});
        }
    });
    std::vector<ScriptMatch> matches;
    for (std::vector<ScriptMatch>& some : found) std::ranges::move(some, std::back_inserter(matches));
    return matches;
}

}  // namespace lupatch
