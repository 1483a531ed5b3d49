#pragma once

#include <optional>

#include "lu/image.h"
#include "lu/layout.h"
#include "lzx/lzx.h"

namespace lupatch::lu {

/// How to store a changed slice: none stores it as is.
using Compression = std::optional<lzx::Level>;

/// What about this rewrite nobody has tried in the game. Raises an Error where the rewrite is impossible.
std::vector<std::string> findUntriedForms(const Container& container, const Replacements& replacements,
                                          Compression compression, const RecordListEdits& list = {});

/// Writes the container with some records replaced, a slice at a time. Unchanged slices keep their stored bytes, except
/// that without `compression`, an LUH container that changes has every slice stored as is.
void rewrite(const Image& old, const Replacements& replacements, Compression compression, ByteSink& out,
             const RecordListEdits& list = {});

/// Reads `written` afresh, and raises an Error unless each record is its replacement or else as it was in `old`.
void confirmRewrite(const Image& old, const Replacements& replacements, const ByteSource& written,
                    const RecordListEdits& list = {});

/// The slice as a segment: compressed where that is asked for and makes it smaller.
Bytes storeSlice(Bytes slice, uint32_t window, Compression compression);

}  // namespace lupatch::lu
