#include "json/number_spans.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace lupatch::json {

std::vector<NumberSpan> findNumbers(std::string_view text) {
    std::vector<NumberSpan> spans;
    uint32_t line = 1;
    bool inString = false;
    for (size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '\n' || (c == '\r' && text.substr(at + 1, 1) != "\n")) ++line;
        if (c == '"') inString = !inString;
        if (inString && c == '\\') ++at;
        if (inString || (c != '-' && !isDigit(c))) continue;

        const size_t size = std::min(text.find_first_not_of("0123456789+-.eE", at), text.size()) - at;
        const auto value = Number::parse(text.substr(at, size));
        if (!value) fail("line {}: '{}' is not a number", line, text.substr(at, size));
        spans.push_back({at, size, line, *value});
        at += size - 1;
    }
    return spans;
}

std::string replaceNumbers(std::string_view text, const std::vector<NumberSpan>& spans,
                           const std::vector<std::string>& spellings) {
    std::string out;
    size_t done = 0;
    for (size_t i = 0; i < spans.size(); ++i) {
        out.append(text.substr(done, spans[i].at - done)).append(spellings[i]);
        done = spans[i].at + spans[i].size;
    }
    return out.append(text.substr(done));
}

}  // namespace lupatch::json
