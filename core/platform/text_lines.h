#pragma once

#include <functional>

#include "platform/paths.h"

namespace lupatch {

/// Hands over each line as UTF-8 with its number, whatever the file was saved as, and holds only a piece of the file at
/// a time. "-" is standard input. Errors get the file's name.
void forEachLine(const fs::path& path, const std::function<void(std::string_view line, size_t number)>& take);

}  // namespace lupatch
