// Changes numbers and words in Lua source and nothing else.
#pragma once

#include "base/encoding.h"
#include "lua/words.h"

namespace lupatch::lua {

/// How new text is to be stored in this script. One that is all ASCII does not show its encoding: it counts as UTF-8,
/// unless it has a fixed size, since those are the sequel's, which are all Latin-1.
TextForm sourceForm(ByteView source, bool fixedSize);

/// The number in the style of `model`: its base, its decimal places, its exponent.
std::string spellLike(std::string_view model, Number number);

/// With `keepSize`, the text is padded with spaces or gives up spare ones; the Error says how many bytes are missing.
std::string editSource(std::string_view source, const NumberEdits& numbers, bool keepSize, const WordEdits& words = {});

/// How many bytes `fitSource` can take from the text and leave every line where it is.
size_t spareSpacesIn(std::string_view text);
/// Those of them that are at the ends of lines.
size_t spacesAtLineEndsIn(std::string_view text);
/// Whether two tokens stay two with nothing between them.
bool canTouch(std::string_view left, std::string_view right);

/// The text at exactly `size` bytes: padded at its end, or less the spare spaces and tabs nearest to the `anchors`.
/// Where those are too few, runs of empty lines get shorter. New code needs more room than a number, and would squeeze
/// the lines around it, so with `lineEndsFirst` the blanks at the ends of lines go before any others.
std::string fitSource(std::string text, size_t size, const std::vector<size_t>& anchors, bool lineEndsFirst = false);

}  // namespace lupatch::lua
