// The values in one script, whatever its language.
#pragma once

#include "files/script_file.h"
#include "lua/chunk.h"
#include "lua/constant_use.h"

namespace lupatch {

class ScriptReader;

/// Lua source as the Lua library takes it: its own bytes, unless an editor saved it as UTF-16. And the way back.
std::string sourceText(ByteView bytes);
Bytes sourceBytes(std::string_view text, ByteView model);

ScriptValues analysePayload(const Payload& payload, const Catalog& catalog);
/// The same, for a script that the reader may have parsed already.
ScriptValues analysePayload(const Payload& payload, const Catalog& catalog, ScriptReader& reader);

/// Every value that a layer can set, in the order that a Use's `literal` counts. No change of values alters that order.
/// The numbers come first, and then the words of lua/words.h. Empty for bytecode or JSON that cannot be read.
std::vector<Datum> valuesIn(const Payload& payload);
std::vector<Datum> valuesIn(const lua::Chunk& chunk);

/// The script with these values. The result has been read back and compared with them.
Bytes withValues(const Payload& payload, const std::vector<Datum>& values, ScriptReader& reader);
Bytes withValues(const Payload& payload, const std::vector<Datum>& values);
/// The same for some of its numbers.
Bytes editPayload(const Payload& payload, const lua::NumberEdits& edits);

}  // namespace lupatch
