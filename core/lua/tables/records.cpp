#include "lua/tables/records.h"

#include "base/encoding.h"
#include "base/text.h"

namespace lupatch {

std::string tableWord(std::string_view text) {
    constexpr size_t kLongestTableWord = 64;
    std::string word;
    bool followsSign = false;
    for (const char c : printable(text.substr(0, kLongestTableWord))) {
        const bool isSign = !isWordPart(c) && (c & 0x80) == 0;
        if (!isSign && followsSign && !word.empty()) word += '_';
        if (!isSign) word += lowerCase(c);
        followsSign = isSign;
    }
    return word;
}

}  // namespace lupatch
