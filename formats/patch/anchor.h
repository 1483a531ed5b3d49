// Anchors let a mod's value find its literal in another edition of a script. See docs/reference/patches.md.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lupatch::patch {

/// One anchor for each number, string, `true`, `false` or name at these byte offsets. An anchor is a short line that
/// holds no text of the script. A negative number is known by the offset of its digits.
std::vector<std::string> anchorsOf(std::string_view source, const std::vector<size_t>& tokenOffsets);

/// The byte offset of each anchor's token. None where it is gone, its place is uncertain or the anchor is malformed.
std::vector<std::optional<size_t>> findAnchors(std::string_view source, const std::vector<std::string>& anchors);

}  // namespace lupatch::patch
