// The pages of a game in the order of the tree: scoring, the game's tables, those found by shape, and other numbers.
#pragma once

#include "state/page.h"

namespace lupatch::gui {

struct PageNode {
    /// None for a heading.
    std::optional<PageKey> key;
    std::string label;
    std::string help;
    std::optional<size_t> rowCount;
    /// The same page for each of its scripts, if it has several.
    std::vector<PageNode> children;
};

std::vector<PageNode> pageTreeOf(const Game& game);

}  // namespace lupatch::gui
