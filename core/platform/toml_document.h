#pragma once

#include "platform/document.h"

namespace lupatch {

/// TOML as JSON with the same keys. Dates and times become text, and so do decimals, as they are written: the version
/// 1.10 is not 1.1. An Error gives the line of a syntax error.
Json parseToml(std::string_view text);

/// In double quotes, with what needs it escaped.
std::string tomlString(std::string_view text);

}  // namespace lupatch
