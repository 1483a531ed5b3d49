// A script has two texts in the editor: the one that lupatch makes of it, in which the place of every value is known,
// and the one that the user has typed, which has their own layout, comments and names. These lead from one to the
// other.
#pragma once

#include "decompiler/decompile.h"

#include "game/game.h"

namespace lupatch::gui {

using decompiler::Decompiled;
using decompiler::Span;

/// The text in UTF-8 and without a byte order mark. A script gets its own encoding back when text is put into it.
Decompiled inUtf8(Decompiled made);

/// Where each literal of `made` is in `typed`. The span is empty for one that is not there as it was.
std::vector<Span> spansIn(std::string_view typed, const Decompiled& made);

/// The same for two texts of this script if, and only if, nothing that the script keeps differs but its values.
std::string codeWithoutValues(const Decompiled& made, const Script& script);

/// `typed`, with each value changed that differs between `before` and `after`, which must have the same code. None if
/// one of those values is not in `typed` as it was.
std::optional<std::string> withChangedValues(std::string_view typed, const Decompiled& before, const Decompiled& after);

}  // namespace lupatch::gui
