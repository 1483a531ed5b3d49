#pragma once

#include <string>
#include <vector>

namespace lupatch {

/// " Did you mean a or b?", or nothing where no candidate is near.
std::string suggestFrom(std::string_view typed, const std::vector<std::string_view>& candidates);
/// Whether a message has those words in it.
bool hasSuggestion(std::string_view message);

}  // namespace lupatch
