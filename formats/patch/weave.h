// Puts the text of a script and the written code of a patch together.
#pragma once

#include "patch/fit.h"

namespace lupatch::patch {

/// Where a stretch of woven text came from. It reaches to the next stretch.
struct Stretch {
    size_t at = 0;
    /// None for text of the script.
    const Fit* fit = nullptr;
    /// For text of the script, its offset there.
    size_t sourceAt = 0;
};

/// Written code still has its author's names for locals.
struct Woven {
    std::string text;
    std::vector<Stretch> stretches;

    const Stretch& stretchAt(size_t offset) const;
};

Woven weave(const Script& script, const std::vector<Fit>& fits);

}  // namespace lupatch::patch
