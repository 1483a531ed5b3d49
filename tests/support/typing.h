#pragma once

#include "app/inputs.h"

namespace lupatch::test {

/// The session's edits once the text is typed into each of these values or cells. Raises an Error if one refuses it.
inline Edits editsTyping(const Session& session, const std::vector<std::string>& names, const std::string& text) {
    std::vector<Input> inputs;
    for (const std::string& name : names) inputs.push_back({requireCell(session.game(), name), text});
    const Trial trial = tryInputs(session, inputs);
    if (const std::optional<size_t> refused = trial.firstRefused()) fail("{}", trial.outcomes[*refused].why);
    return trial.edits;
}

}  // namespace lupatch::test
