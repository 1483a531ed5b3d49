// The history's files as text. docs/reference/stored-formats.md describes them.
#pragma once

#include "platform/document.h"
#include "store/history.h"

namespace lupatch {

constexpr DocumentType kHistoryType{"lupatch-history", 3, true};

std::string historyText(const History& history);
/// From an opened document of version 2 or later.
History historyFrom(const Json& json);

/// An entry of a ship's `values`, in any version.
Change shippedChangeFrom(const Json& json);
std::string shipRecordText(const ShipRecord& ship);
ShipRecord parseShipRecord(std::string_view text);

/// The second list of which kept version is which file's original.
std::string originalsText(const Ledger& ledger);
std::map<std::string, TrackedFile> parseOriginals(std::string_view text);

}  // namespace lupatch
