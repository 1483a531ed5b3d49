// Finds the mistakes in the names that one script has gained.
#pragma once

#include "checks/known_name.h"

namespace lupatch::checks {

struct ChangedScript {
    const Vocabulary::Source* source = nullptr;
    /// What it has in common with its original is not checked.
    SharedValues original;
    /// The names of its locals, as its author wrote them. Slow, so it is only called for a global that nothing sets.
    std::function<std::set<std::string>()> localNames;
};

std::vector<Mistake> checkNewNames(KnownNames& known, const ChangedScript& script, const NameOfHash& nameOfHash);

}  // namespace lupatch::checks
