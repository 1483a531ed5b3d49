#pragma once

#include "patch/weave.h"

namespace lupatch::patch {

/// The tree of a patched script, which knows the hunk that wrote each part of it.
struct WovenScript {
    explicit WovenScript(const Woven& text) : woven(text), script(text.text) {}

    /// For an element, a name or a literal.
    size_t offsetOf(NodeId id) const { return script[id].isElement() ? script[id].begin : script[id].token; }
    /// Null for the script's own code.
    const Fit* writerOf(NodeId id) const { return woven.stretchAt(offsetOf(id)).fit; }

    const Woven& woven;
    const Script script;
};

}  // namespace lupatch::patch
