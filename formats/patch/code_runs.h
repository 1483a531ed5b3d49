// The written code of a patch, taken as text. All else of the patch stays as it is.
#pragma once

#include <functional>
#include <string>

namespace lupatch::patch {

/// Neighbouring `+` lines. They are one piece of code, since a string or a comment may span them.
struct CodeRun {
    /// Without the marks, and with a line end in front of each line.
    std::string code;
    /// The patch's line before the first one, from 1.
    size_t lineBefore = 0;
    bool isAtTopLevel = false;
};

/// `rewrite` gives each run's new code, in the same form.
std::string rewriteWrittenCode(std::string_view patch, const std::function<std::string(const CodeRun&)>& rewrite);

}  // namespace lupatch::patch
