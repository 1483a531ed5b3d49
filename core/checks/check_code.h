// Checks the code that layers have changed, against the game as they leave it. Nothing is run.
#pragma once

#include "change/change_set.h"
#include "game/game.h"

namespace lupatch::checks {

/// Where a finding about code is, in the text that its author sees.
struct CodeLocation {
    ScriptKey key;
    std::string script;
    /// From 1, in the script as lupatch shows it.
    size_t lineInScript = 1;
    /// A mod's name, or words such as "your own edit". Empty for the game's own code.
    std::string layer;
    /// For a mod's code, its file and the line there. Otherwise `line` is the line in the script.
    std::string file;
    size_t line = 1;
    /// True if the mistake is in the code of a mod, and not that something which it uses was taken away.
    bool isModsMistake = false;
    /// The name that is wrong, and the known one that was probably meant, if there is one.
    std::string word;
    std::string fix;
    /// The same for the same mistake, wherever its line has moved to.
    std::string subject;

    auto operator<=>(const CodeLocation&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 bug
};

struct CodeFinding {
    CodeLocation location;
    bool isHang = false;
    std::string text;
};

/// With the game as it was `before`, it also finds the users of what only added code or containers had defined.
std::vector<CodeFinding> checkCode(const Game& game, const Game* before = nullptr);

}  // namespace lupatch::checks
