// What lupatch refuses to open. Each bound is far above retail, and docs/reference/limits.md states them.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/error.h"

namespace lupatch::limits {

constexpr uint64_t kMiB = uint64_t{1} << 20;

constexpr uint64_t kImageBytes = 2048 * kMiB;  // the console has 512 MiB of memory in all
constexpr uint64_t kHeaderBytes = 16 * kMiB;
constexpr uint64_t kRecords = 200'000;  // retail: about 2,800
constexpr uint64_t kScriptBytes = 16 * kMiB;
constexpr uint64_t kSourceBytes = 4 * kMiB;
// A script's memory goes mostly by these three: up to 600 bytes a token, or 800 an instruction.
constexpr uint64_t kScriptTokens = 400'000;
constexpr uint64_t kScriptLines = 400'000;
constexpr uint64_t kInstructions = 200'000;
constexpr uint64_t kScriptBytesPerFile = 256 * kMiB;
constexpr uint64_t kStringUnits = 100'000;  // of game text, in UTF-16; a screenful is about 1,000
constexpr uint64_t kTextBytesPerFile = 64 * kMiB;
constexpr uint64_t kPictureSide = 8192;       // the most that the console can draw
constexpr uint64_t kRecordBytes = 64 * kMiB;  // of a record that is kept as a difference
constexpr uint64_t kMeshParts = 10'000;
constexpr uint64_t kConstants = 262'143;  // in a script; as many as an instruction can address
constexpr uint64_t kFunctions = 100'000;
constexpr uint64_t kNesting = 200;              // Lua's own compiler stops here
constexpr uint64_t kModBytes = 32 * kMiB;       // of text
constexpr uint64_t kModFileBytes = 512 * kMiB;  // with pictures and containers: 500 photographs of 1 MiB
constexpr uint64_t kArchiveBytes = 512 * kMiB;
constexpr uint64_t kArchiveEntries = 100'000;
constexpr uint64_t kDiscEntries = 200'000;  // of a disc image or a package; retail: a few thousand
constexpr uint64_t kDiscPathBytes = 2048;   // half of what Linux allows, to leave room for the target folder
constexpr uint64_t kDiscPathsBytes = 16 * kMiB;
constexpr uint64_t kJsonKeys = 10'000;       // in one object
constexpr uint64_t kJsonValues = 1'500'000;  // as many as the largest mod has
constexpr uint64_t kCatalogBytes = kMiB;
constexpr uint64_t kSheetRows = 1'048'576;  // as in spreadsheet programs
constexpr uint64_t kSheetColumns = 16'384;
constexpr uint64_t kSheetCells = 10'000'000;
constexpr uint64_t kLineBytes = kMiB;
constexpr uint64_t kTextFileBytes = 64 * kMiB;

// The analysis of a script may take this many steps, so its time stays in step with the script's size.
constexpr uint64_t kAnalysisSteps = 2'000'000;
constexpr uint64_t kAnalysisStepsPerInstruction = 100;

constexpr uint64_t kDecompileStepsPerInstruction = 2000;
constexpr uint64_t kDecompiledNesting = 1000;  // levels of the syntax tree; an `elseif` is two

inline void require(uint64_t amount, uint64_t limit, std::string_view what) {
    if (amount > limit) fail("{} is {}, past lupatch's limit of {}; the file is probably damaged", what, amount, limit);
}

}  // namespace lupatch::limits
