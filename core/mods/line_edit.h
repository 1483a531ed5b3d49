// Places Seam Ripper's hunks in a script, by the fingerprints of the lines around them.
#pragma once

#include <functional>

#include "mods/mod.h"

namespace lupatch {

/// Raises an Error that shows a hunk which fits nowhere, or in several places.
std::string applyLineEdit(std::string_view script, const LineEdit& edit);

/// For a script that both tools have decompiled, each in its own way. A hunk is only taken where its place is certain,
/// and where each name that it uses is a global or is known from the lines that placed it. `isAuthorsScript` says that
/// the author had these very bytes, which places a hunk at the very start or end.
std::string applyLineEditToDecompiled(std::string_view script, const LineEdit& edit, bool isAuthorsScript,
                                      const std::function<bool(const std::string&)>& isGlobal);

}  // namespace lupatch
