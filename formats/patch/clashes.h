// Finds where a patch defines something that an earlier patch has defined otherwise.
#pragma once

#include "patch/woven_script.h"

namespace lupatch::patch {

struct Clash {
    const Fit* fit = nullptr;
    std::string cause;
};

/// `before` is what earlier patches have made of `original`, and `after` is what this patch makes of that.
std::vector<Clash> findClashes(std::string_view original, const Script& before, const WovenScript& after);

}  // namespace lupatch::patch
