#pragma once

#include "game/script_text.h"

namespace lupatch {

struct ScriptMatch {
    size_t version = 0;
    size_t line = 0;
    std::string text;
};

/// Finds plain text in any letter case. Scripts that have no text are passed over.
std::vector<ScriptMatch> searchScripts(const Game& game, const std::vector<ScriptVersion>& versions,
                                       std::string_view text, const Feedback& feedback);

}  // namespace lupatch
