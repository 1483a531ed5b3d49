// The findings about one script's code, at their places in the text that is being typed.
#pragma once

#include "state/script_document.h"

namespace lupatch::gui {

struct PlacedFinding {
    const score::Finding* finding = nullptr;
    /// The offsets of the name that is wrong or, where that is not spelled out, of the line's code.
    size_t from = 0;
    size_t to = 0;
    /// What would take the place of that name. Empty if nothing is known to.
    std::string fix;
};

/// The gravest come first. While text is untaken, a finding stays only if its name is still near its line.
std::vector<PlacedFinding> findingsIn(const Session& session, const ScriptDocument& document);

}  // namespace lupatch::gui
