// What a cell's words or flag were, before a spreadsheet program saved them in its own way.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "csv/csv.h"

namespace lupatch {

/// A spreadsheet saves a flag in the language of its user.
std::optional<bool> flagInCell(std::string_view cell);

/// The words of a cell whose value in the game is `present`, with the line ends that it has there. `isStamped` says
/// whether the sheet was written with some words in this cell.
std::string wordsInCell(const csv::Row& row, size_t column, const std::string& present,
                        const std::function<bool(const std::string&)>& isStamped);

/// Whether `wordsInCell` gave these words for a cell that holds others, as it gives `007` for `7`.
bool wasRetyped(const csv::Row& row, size_t column, const std::string& words);
std::string noteOnRetyped(const std::vector<std::string>& names);

}  // namespace lupatch
