// A changed record as its difference from the original, so that a mod holds only what its author made.
#pragma once

#include "base/bytes.h"

namespace lupatch::lu {

/// Runs of the original are only referred to, wherever they have moved.
Bytes differenceOf(ByteView original, ByteView changed);

/// Raises an Error if the difference is damaged, is of a newer version, or was made from another original.
Bytes withDifference(ByteView original, ByteView difference);
/// Whether it was made from this original. Raises an Error if its header is damaged.
bool isDifferenceFrom(ByteView original, ByteView difference);

}  // namespace lupatch::lu
