// A script as code: its text for machines to compare and patch, and the way from edited text back to a script.
#pragma once

#include "files/script_file.h"
#include "files/script_reader.h"

namespace lupatch {

/// Its code text in UTF-8, as patches are, whatever the script's own encoding is.
std::optional<std::string> textForPatches(const Payload& payload, ScriptReader& reader);

/// Makes the script that `saved` describes, in the form of `model`: compiled if that is bytecode, and otherwise in its
/// encoding, with its line ends and, where it must, at its size. Without `force`, an edit inside a function that was
/// not decompiled exactly is refused.
Payload scriptFromText(const Payload& model, ByteView saved, bool force, ScriptReader& reader);

}  // namespace lupatch
