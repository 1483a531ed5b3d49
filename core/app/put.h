// Turns edited scripts into pending changes.
#pragma once

#include "app/ship.h"
#include "game/script_text.h"

namespace lupatch {

struct EditedScript {
    /// Names it in errors.
    std::string source;
    /// The copies that it is for.
    std::vector<ScriptKey> copies;
    Bytes saved;
    /// The text that the author started from, if that is known. Then only what the author changed is taken.
    std::optional<Bytes> startedFrom;
    /// What was last shipped from the same file. Its numbers are the author's own, who may take them back.
    std::optional<Bytes> shippedEarlier;
    /// True if the author has seen the code that the script has gained since, and has chosen the text over it.
    bool replacesLaterCode = false;
};

std::vector<ScriptKey> keysOf(const ScriptVersion& version);

/// Changes `pending` so that the scripts become what was saved. Returns what the user should know. `force` accepts an
/// empty text, an edit in a function that was not decompiled exactly, and one that overlaps later code.
std::vector<std::string> putScripts(const Workspace& workspace, ChangeSet& pending,
                                    const std::vector<EditedScript>& scripts, bool force);

/// In words, the copies of these scripts that the filter admits but that the edits are not for, because they differ.
std::vector<std::string> copiesLeftAlone(const Game& game, const std::vector<EditedScript>& scripts,
                                         const FileFilter& filter);

/// The scripts that the changes are for, each name once.
std::vector<std::string> scriptNamesIn(const Game& game, const ChangeSet& changes);

}  // namespace lupatch
