// Shows pending values in a script's text, without computing the script again.
#pragma once

#include "decompiler/decompile.h"

#include "change/edits.h"

namespace lupatch {

/// The text with the numbers that the edits give this script.
decompiler::Decompiled withEdits(decompiler::Decompiled text, const ScriptCopy& copy, const Edits& edits);

}  // namespace lupatch
