// Names the locals of a patched script, so that every name means what its author meant by it.
#pragma once

#include "patch/weave.h"

namespace lupatch::patch {

struct NamedText {
    std::string text;
    /// If a name cannot be made to mean what it should: the cause, and the hunk that is to blame if that is known.
    std::string misfit;
    const Fit* culprit = nullptr;
};

/// Raises an Error if the woven text is not Lua.
NamedText nameLocals(const Woven& woven, const Script& script, const std::vector<Fit>& fits);

}  // namespace lupatch::patch
