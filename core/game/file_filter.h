#pragma once

#include "game/game.h"

namespace lupatch {

/// `--only` and `--except`: each a name in any case, with or without its folder and extension, or a pattern. A leading
/// `./` means that very path.
struct FileFilter {
    std::vector<std::string> only;
    std::vector<std::string> except;

    bool admits(std::string_view fileName) const;
    /// Raises an Error for a name that matches none of the files: a typing mistake would change the wrong copies.
    void requireKnown(const std::vector<std::string_view>& fileNames) const;
    void requireKnown(const Game& game) const;
};

}  // namespace lupatch
