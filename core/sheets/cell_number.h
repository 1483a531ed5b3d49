#pragma once

#include <string>

#include "base/number.h"

namespace lupatch {

/// What a sheet as a whole says about its numbers.
struct SheetStyle {
    char separator = ',';
    /// Some cell has a point that can only be a decimal point.
    bool hasDecimalPoints = false;
    bool hasDecimalCommas = false;

    void learnFrom(std::string_view cell);
};

/// A spreadsheet saves a long number rounded.
bool isSameOrRounded(Number cell, Number number);

/// Excel saves a number of twelve digits or more as 1.23457E+11.
bool isShortened(std::string_view cell, Number number);

/// The cell with a decimal point and no separator of thousands. Raises an Error where it could be two numbers. Anything
/// that is no plain number comes back as it is.
std::string plainCell(std::string_view cell, const SheetStyle& style);

}  // namespace lupatch
