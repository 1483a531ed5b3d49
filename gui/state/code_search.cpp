#include "state/code_search.h"

#include "base/text.h"
#include "change/edits.h"
#include "change/script_search.h"

namespace lupatch::gui {
namespace {

constexpr size_t kFewestLetters = 3;

}  // namespace

void CodeSearch::start(const GamePointer& game, const std::string& words) {
    game_ = game;
    searched_ = words;
    found_.clear();
    problem_.clear();
    task_.start("Searching the scripts", true, [this, game, words](const Feedback& feedback) -> Task::Finish {
        const std::vector<ScriptVersion> versions = scriptVersions(*game);
        std::vector<Line> lines;
        for (ScriptMatch& match : searchScripts(*game, versions, words, feedback)) {
            const ScriptCopy& copy = versions[match.version].copies[0];
            lines.push_back({{keyOf(copy), std::nullopt, match.line}, copy.script->name, std::move(match.text)});
        }
        return [this, lines = std::move(lines)](const std::vector<std::string>& /*warnings*/) { found_ = lines; };
    });
}

void CodeSearch::follow(const GamePointer& game, std::string_view words) {
    const std::string wanted = lowerCase(trim(words));
    try {
        task_.poll();
    } catch (const Error& error) {
        problem_ = error.what();
    }
    const bool isCovered = game_ == game && wanted.find(searched_) != std::string::npos;
    if (!isCovered || task_.isRunning()) {
        shown_.clear();
        shownFor_.reset();
        if (isCovered) return;
        game_.reset();
        if (task_.isRunning()) return task_.cancel();
        if (wanted.size() >= kFewestLetters) start(game, wanted);
        return;
    }
    if (shownFor_ == wanted) return;
    shownFor_ = wanted;
    shown_.clear();
    for (const Line& line : found_) {
        if (lowerCase(line.text).find(wanted) != std::string::npos) shown_.push_back(&line);
    }
}

}  // namespace lupatch::gui
