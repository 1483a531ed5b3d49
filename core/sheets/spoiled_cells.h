// Tells cells that a program spoiled from cells that a person edited, by comparing them with the game's words. A
// spoiled sheet is refused and never mended, since its edited cells are spoiled too, and nothing says what they held.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "game/game.h"

namespace lupatch {

/// Raises an Error for what a spreadsheet shows in place of a formula that failed, such as `#NAME?`.
void requireNoFormulaError(std::string_view cell);

[[noreturn]] void failGarbled(std::string_view sign);

class SpoiledCells {
public:
    /// Takes each cell of words in the sheet. Raises an Error if this one alone shows that the sheet is spoiled.
    /// `isUnedited` is what the stamp says.
    void add(const Copy& copy, const std::string& words, bool isUnedited);
    /// Raises an Error if a letter has become another all through the sheet. In one cell, that would be an edit.
    void requireLettersKept() const;

private:
    struct Letter {
        size_t cells = 0;
        /// The cells that differ only in their letters outside ASCII, this one among them.
        size_t cellsWithAnother = 0;
        std::string example;
    };

    std::map<std::string, Letter> letters_;
};

}  // namespace lupatch
