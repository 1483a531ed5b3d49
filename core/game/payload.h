// The numbers in one script, whatever its language.
#pragma once

#include "game/script_file.h"
#include "lua/constant_use.h"

namespace lupatch {

/// Lua source as the Lua library takes it: its own bytes, unless an editor saved it as UTF-16. And the way back.
std::string sourceText(ByteView bytes);
Bytes sourceBytes(std::string_view text, ByteView model);

ScriptValues analysePayload(const Payload& payload, const Catalog& catalog);

/// The script with these literals changed. The result has been read back and compared with the edits.
///
/// Where the script is `original` with earlier edits of ours, the result is made from `original` again. The same
/// values then always give the same bytes, and setting all of them back gives the original's.
Bytes editPayload(const Payload& payload, const lua::NumberEdits& edits, const Payload* original = nullptr);

/// Whether the two differ in nothing but numbers.
bool differOnlyInNumbers(const Payload& original, const Payload& payload);

}  // namespace lupatch
