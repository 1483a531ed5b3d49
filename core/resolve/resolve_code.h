// Finds the scripts that a mod's code is for.
#pragma once

#include "base/encoding.h"
#include "resolve/originals.h"
#include "resolve/remarks.h"

namespace lupatch {

/// The mod's patches, and what Seam Ripper's line edits come to. Raises an Error for a hunk of those that has no place.
ChangeSet resolveCode(Originals& originals, const Mod& mod, Remarks& remarks);

/// Keeps those of the copies that lie in these containers, and notes a mismatch for each container that has none.
template <class Copies>
Copies keepOnly(const Copies& copies, const std::vector<std::string>& only, const std::string& subject,
                std::vector<std::string>& mismatches) {
    if (only.empty()) return copies;
    Copies kept;
    for (const std::string& file : only) {
        const size_t before = kept.size();
        std::ranges::copy_if(copies, std::back_inserter(kept),
                             [&](const auto& copy) { return copy.file->name == file; });
        if (kept.size() == before)
            std::ranges::copy_if(copies, std::back_inserter(kept),
                                 [&](const auto& copy) { return namesSameFile(file, copy.file->name); });
        if (kept.size() == before)
            mismatches.push_back(fmt::format("{} in {}, which this game does not have", subject, printable(file)));
    }
    return kept;
}

}  // namespace lupatch
