#pragma once

#include "base/text.h"
#include "platform/whole_file.h"

namespace lupatch::test {

/// Copies the program of tests/stand_in to this path, which on Windows gains `.exe`, and returns the copy's path.
inline fs::path putStandIn(fs::path path) {
    const fs::path original = toPath(LUPATCH_STAND_IN);
    path += original.extension();
    makeFolders(path.parent_path());
    fs::copy_file(original, path);
    return path;
}

/// The working folder that the stand-in last had, and then its arguments. Empty if it has not been started.
inline std::vector<std::string> lastStartOf(fs::path standIn) {
    standIn += ".started";
    if (!pathExists(standIn)) return {};
    const std::string text = readTextFile(standIn);
    const std::vector<std::string_view> lines = split(text, '\n');
    return {lines.begin(), lines.end() - 1};
}

}  // namespace lupatch::test
