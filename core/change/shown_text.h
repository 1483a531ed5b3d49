// A script's text as people see it: in its authors' words, and with any pending values.
#pragma once

#include "decompiler/decompile.h"

#include "change/edits.h"

namespace lupatch {

/// As scriptText gives it, unless its authors have written it otherwise. See change/authored_text.h.
decompiler::Decompiled shownScript(const Game& game, const ScriptCopy& copy, const Payload& payload);
/// For a script that has no text, the result is a comment that gives the cause.
decompiler::Decompiled shownScript(const Game& game, const ScriptCopy& copy);

/// The same, except that `literals` goes on with the script's flags, strings and symbols.
decompiler::Decompiled textWithAllValues(const Game& game, const ScriptCopy& copy);

/// The text with the values that the edits give this script. A literal whose span is empty is passed over.
decompiler::Decompiled withEdits(decompiler::Decompiled text, const ScriptCopy& copy, const Edits& edits);

}  // namespace lupatch
