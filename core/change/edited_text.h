// Shows pending values in a script's text, without computing the script again.
#pragma once

#include "decompiler/decompile.h"

#include "change/edits.h"

namespace lupatch {

/// As scriptText gives it, except that `literals` goes on with the script's flags, strings and symbols.
decompiler::Decompiled textWithAllValues(const Game& game, const ScriptCopy& copy);

/// The text with the values that the edits give this script. A literal whose span is empty is passed over.
decompiler::Decompiled withEdits(decompiler::Decompiled text, const ScriptCopy& copy, const Edits& edits);

}  // namespace lupatch
