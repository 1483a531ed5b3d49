// Follows each value of a script through a change of its code.
#pragma once

#include <set>

#include "files/script_code.h"
#include "files/script_reader.h"
#include "patch/align.h"

namespace lupatch {

/// For each value of the later script, its position in the earlier one. None for a value that is new, or whose origin
/// is not certain.
using Origins = std::vector<std::optional<uint32_t>>;

/// A value is followed even if it was changed.
Origins followValues(const Payload& before, const Payload& after, ScriptReader& reader,
                     patch::Repeated repeated = patch::Repeated::FirstIsOld);

/// Whether the scripts have the same values in the same order, given how many the earlier one has.
bool keepsEveryPosition(const Origins& origins, size_t countBefore);

struct MergedScript {
    Payload payload;
    /// The positions, in the present script, of the values that were kept against the edited one's.
    std::vector<uint32_t> kept;
};

/// For a script that `edited` was made from, and that has since become `present`: gives everything that the author did
/// not touch its present value. Values at the `replaceable` positions of `present` are not kept.
MergedScript keepLaterValues(const Payload& madeFrom, const Payload& edited, const Payload& present,
                             ScriptReader& reader, const std::set<uint32_t>& replaceable = {});

}  // namespace lupatch
