// Where `list` and `table` send a sheet.
#pragma once

#include <string>

#include "commands/common.h"

namespace lupatch::cli {

constexpr Parameter kCsv{"--csv", "Print a sheet that 'set --from' reads back"};
constexpr Parameter kSheetOut{"--out", "Write that sheet to this file, with its letters safe from the shell", "FILE"};

/// Refuses a call that also asks for JSON.
bool wantsSheet(const Call& call);
void outputSheet(Call& call, const std::string& sheet);

}  // namespace lupatch::cli
