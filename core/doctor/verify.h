#pragma once

#include "files/source.h"
#include "lua/catalog/catalog.h"
#include "platform/parallel.h"

namespace lupatch {

struct Verdict {
    std::string file;
    size_t scripts = 0;
    /// Empty for a file that follows its format.
    std::vector<std::string> faults;
};

/// Decodes every segment, checks the layout rules and reads every script.
std::vector<Verdict> verifyFiles(const Scope& scope, const Catalog& catalog, const Feedback& feedback = {});

}  // namespace lupatch
