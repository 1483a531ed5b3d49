// Cuts the lines of a hunk out of the script that its author wrote.
#pragma once

#include <unordered_set>

#include "patch/patch_file.h"

namespace lupatch::patch {

/// An element or list of the new script for which the patch keeps the old script's text.
struct KeptPart {
    NodeId node = kNoNode;
    Kept kept;
};

/// The lines of some code as a patch can hold them.
std::vector<WrittenLine> linesOfCode(std::string_view code);

class WrittenCode {
public:
    WrittenCode(const Tree& before, const Tree& after);

    /// The lines for a run of sibling elements, with their new comments, and without their common indentation.
    std::vector<WrittenLine> linesOf(std::span<const NodeId> elements, const std::vector<KeptPart>& keptParts) const;

private:
    std::string_view gapBefore(const Node& list, size_t position) const;
    std::string leadingComments(const Node& first) const;
    std::string trailingComment(const Node& last) const;

    const Tree& after_;
    std::unordered_set<std::string_view> oldComments_;
};

}  // namespace lupatch::patch
