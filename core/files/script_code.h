// A script as code: its text for machines to compare and patch, and the way from edited text back to a script.
#pragma once

#include "files/script_file.h"

namespace lupatch {

/// Valid Lua, with nothing added for people to read.
struct CodeText {
    std::string text;
    /// Where the token of each of the script's values starts. None for a value that the text does not show.
    std::vector<std::optional<size_t>> offsets;
};

/// None for a script that is not Lua, or that cannot be parsed or decompiled.
std::optional<CodeText> codeTextOf(const Payload& payload);

/// The same text in UTF-8, as patches are, whatever the script's own encoding is.
std::optional<std::string> textForPatches(const Payload& payload);

/// Makes the script that `saved` describes, in the form of `model`: compiled if that is bytecode, and otherwise in its
/// encoding, with its line ends and, where it must, at its size. Without `force`, an edit inside a function that was
/// not decompiled exactly is refused.
Payload scriptFromText(const Payload& model, ByteView saved, bool force);

}  // namespace lupatch
