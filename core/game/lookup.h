// From what the user typed to values, cells and containers.
#pragma once

#include "tables/tables.h"

namespace lupatch {

inline bool isPattern(std::string_view name) {
    return name.find('*') != std::string_view::npos;
}

/// What a name stands for: a number under the name that it has in its script, or a cell of a table.
struct Match {
    std::string name;
    /// Never empty.
    std::span<const Copy> copies;
    /// Present if it was reached as a cell.
    std::optional<Cell> cell;
};

/// As findValue, and also finds a cell of any type. An inherited cell gives the copies that it shows.
Match findName(const Game& game, std::string_view name, bool all = false);
/// As matchValues. A pattern reaches cells only if it matches no value by the name in its script.
std::vector<Match> matchNames(const Game& game, std::string_view pattern, bool all = false);

/// The copies of the same number, or of the same cell, in every file.
std::span<const Copy> copiesLike(const Game& game, const Copy& copy);
/// The name that stored changes and JSON use: a number's name in its script, and otherwise the cell's.
std::string nameOf(const Game& game, const Copy& copy);

/// By its full name or its cell's, or a short name with exactly one below it. Short names reach other than scoring
/// values only with `all`. The Error for an unknown name suggests near ones.
const Value& findValue(const Game& game, std::string_view name, bool all = false);

/// The values that a pattern matches, or a name and all below it. Raises an Error where there are none.
std::vector<const Value*> matchValues(const Game& game, std::string_view pattern, bool all = false);

/// " Did you mean a or b?", or nothing where no candidate is near.
std::string suggestFrom(std::string_view typed, const std::vector<std::string_view>& candidates);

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
