// Finds a mention in the text of a script, and who wrote it.
#pragma once

#include "checks/check_code.h"

namespace lupatch::checks {

class WrittenScript {
public:
    /// Reads the script's file.
    WrittenScript(const Game& game, const ScriptCopy& copy);

    const std::set<std::string>& localNames() const { return localNames_; }
    CodeLocation locate(const Mention& mention) const;

private:
    ScriptCopy copy_;
    std::string text_;
    std::vector<MentionAtLine> mentions_;
    std::set<std::string> localNames_;
};

std::set<std::string> localNamesIn(const lua::Chunk& chunk);

}  // namespace lupatch::checks
