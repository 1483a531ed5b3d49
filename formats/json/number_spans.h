// Where the numbers of a JSON text are, so that an edit changes their characters and no others.
#pragma once

#include <string>
#include <vector>

#include "base/number.h"

namespace lupatch::json {

struct NumberSpan {
    size_t at = 0;
    size_t size = 0;
    uint32_t line = 1;
    Number value;
};

/// In the order of the text, which must be valid JSON.
std::vector<NumberSpan> findNumbers(std::string_view text);

/// The text with each span replaced by the spelling at the same position.
std::string replaceNumbers(std::string_view text, const std::vector<NumberSpan>& spans,
                           const std::vector<std::string>& spellings);

}  // namespace lupatch::json
