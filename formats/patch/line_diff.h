// Compares two texts line by line. Lines may end with LF, CRLF or CR.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lupatch::patch {

/// The hunks of a unified diff with three lines of context, for showing to people. Line ends are not compared.
std::string unifiedDiff(std::string_view before, std::string_view after);

/// Replaces `removed` bytes at the offset `at`.
struct Splice {
    size_t at;
    size_t removed;
    std::string inserted;
};

/// What turns `before` into `after`, byte for byte. The splices are in order, and their offsets are those of `before`.
std::vector<Splice> lineSplices(std::string_view before, std::string_view after);

/// Both changes of `common` in one text. None if both have changed one line.
std::optional<std::string> mergeLines(std::string_view common, std::string_view edited, std::string_view present);

}  // namespace lupatch::patch
