// Code patches: the statements that an author wrote, and fingerprints of where they go. See docs/reference/patches.md.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lupatch::patch {

/// A hunk of a patch that has no certain place in a script.
struct Misfit {
    /// In words, such as "the code that it replaces has been changed or removed".
    std::string cause;
    /// The hunk as Lua, with the function that it is in.
    std::string hunk;
    /// Which hunk of the patch it is. Absent if only all of them together are to blame.
    std::optional<size_t> index;
};

struct Patched {
    /// Must not be used if there is any misfit.
    std::string text;
    std::vector<Misfit> misfits;
};

/// Empty if the two differ only in comments, layout and names of locals. Both must be valid Lua 5.1.
std::string makePatch(std::string_view before, std::string_view after);

/// Keeps every byte of `source` that the patch does not touch. Raises an Error where checkPatch would. If
/// `source` is what other patches have made of `original`, a hunk must not define what they have defined otherwise.
Patched applyPatch(std::string_view patch, std::string_view source,
                   std::optional<std::string_view> original = std::nullopt);

/// Raises an Error with the line for a patch that is malformed or of a newer version.
void checkPatch(std::string_view patch);

/// For people: the written code, under the name of each function that it goes into.
std::string patchAsLua(std::string_view patch);

}  // namespace lupatch::patch
