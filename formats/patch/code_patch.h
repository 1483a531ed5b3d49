// Code patches: the statements that an author wrote, and fingerprints of where they go. See docs/patches.md.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lupatch::patch {

/// A hunk of a patch that has no certain place in a script.
struct Misfit {
    /// In words, such as "the code that it replaces has been changed or removed".
    std::string cause;
    /// The hunk's own lines, as the patch has them.
    std::string hunk;
};

struct Patched {
    /// Must not be used if there is any misfit.
    std::string text;
    std::vector<Misfit> misfits;
};

/// Empty if the two differ only in comments, layout and names of locals. Both must be valid Lua 5.1.
std::string makePatch(std::string_view before, std::string_view after);

/// Keeps every byte of `source` that the patch does not touch. Raises an Error where checkPatch would.
Patched applyPatch(std::string_view patch, std::string_view source);

/// Raises an Error with the line for a patch that is malformed or of a newer version.
void checkPatch(std::string_view patch);

}  // namespace lupatch::patch
