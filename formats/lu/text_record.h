// The two kinds of record that hold the game's words: one string to a record in Naughty Bear, and a table of strings in
// Panic in Paradise. docs/reference/formats.md gives their fields.
#pragma once

#include <map>
#include <optional>

#include "lu/container.h"

namespace lupatch::lu {

constexpr uint32_t kStringType = 0x04D00002;
constexpr uint32_t kStringTableType = 0x04D00013;

/// Words in UTF-8, by their hash.
using Strings = std::map<uint32_t, std::string>;
/// New words by their hash, or none to remove a string.
using StringEdits = std::map<uint32_t, std::optional<std::string>>;

struct DamagedString {
    /// For a table that is damaged as a whole, the hash of its record.
    uint32_t hash = 0;
    std::string cause;
};

struct FoundStrings {
    Strings strings;
    std::vector<DamagedString> damaged;
};

inline bool holdsText(const Record& record) {
    return record.hasBytes() && (record.type == kStringType || record.type == kStringTableType);
}

/// Damage raises no Error: each string that it reaches is listed as damaged, and the others are read.
FoundStrings readTextRecord(const Record& record, ByteView body);

/// Raises an Error unless a record can hold these words.
void requireStorable(std::string_view words);

/// A record of one string, with other words. All else in it keeps its bytes.
Bytes editStringRecord(ByteView body, const std::string& words);
/// A table with the edits, where a hash that it lacks is added. It keeps its size if the strings still fit.
Bytes editStringTable(ByteView body, const StringEdits& edits);

Bytes buildStringRecord(uint32_t hash, const std::string& words);
Bytes buildStringTable(const Strings& strings);

}  // namespace lupatch::lu
