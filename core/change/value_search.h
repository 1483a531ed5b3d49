// Finds cells of every type by their names, their labels, their words and the words of their rows.
#pragma once

#include "change/edits.h"

namespace lupatch {

/// Every number, and every cell with a flag, word or text of its own. The numbers come first, in the game's order.
std::vector<Cell> allCells(const Game& game);

class ValueSearch {
public:
    /// The game must outlive it.
    explicit ValueSearch(const Game& game);

    /// Each word must occur, and a word with `*` must match a whole name. The best match is first: a full name, then
    /// names before labels before the rest of the row, with scoring values first and hashes last.
    std::vector<Cell> find(std::string_view words, const Edits& edits) const;

private:
    /// All its strings are in lower case.
    struct Entry {
        Cell cell;
        std::string name;
        /// Empty if it is the same as the name.
        std::string scriptName;
        std::string label;
        /// The position of its row's words.
        size_t row = 0;
    };

    /// Lower is better, and none is no match.
    std::optional<int> rankOf(const Entry& entry, const std::string& word, const Edits& edits) const;

    const Game& game_;
    std::vector<Entry> entries_;
    std::vector<std::string> wordsOfRows_ = {""};
};

}  // namespace lupatch
