// A row's stamp records what each of its cells held when the sheet was written, and which game folder that was. So a
// cell that was not edited is known even once the game has moved on, however the sheet was sorted or trimmed.
#pragma once

#include "tables/tables.h"

namespace lupatch {

/// It starts with a letter, so a spreadsheet keeps it as text.
std::string stampStart(const Game& game);
/// The part of the stamp for one cell that holds this value.
std::string stampPart(const Cell& cell, const Datum& value);
std::string stampPartOfNoValue(const Cell& cell);
bool stampHas(std::string_view stamp, std::string_view part);
bool isStamp(std::string_view text);

}  // namespace lupatch
