// Who wrote which code of a script.
#pragma once

#include "app/workspace.h"
#include "change/authored_text.h"
#include "change/change.h"

namespace lupatch {

/// For Script::authored, with the way to each mod's own files.
std::shared_ptr<const AuthoredCode> authoredCodeOf(const ScriptClaims& claims, const ReadBlob& readBlob);

/// What these claims make of a script, in its authors' words, in UTF-8 and with LF.
std::string textOfScript(const Payload& original, const ScriptClaims& claims, ScriptComputer& computer);

/// What a mod of the workspace's stack does to each script, as a diff from what the mods below it make of that.
std::vector<Change> codeOfInstalledMod(const Workspace& workspace, const Layer& mod);

}  // namespace lupatch
