#include "rows/new_names.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"
#include "lua/tables/records.h"
#include "tables/row_names.h"

namespace lupatch::rows {

void requirePlainKey(std::string_view typed) {
    constexpr size_t kLongestKey = 48;
    const auto isPlain = [](char c) { return isWordPart(c) || std::string_view("-:/. ").find(c) != std::string::npos; };
    if (tableWord(typed).empty() || typed.size() > kLongestKey || !std::ranges::all_of(typed, isPlain))
        fail(
            "'{}' cannot be a key. Use up to {} letters from a to z, digits, spaces and _ - : / . Any other words go "
            "in "
            "its label",
            printable(typed), kLongestKey);
}

std::string styledLike(std::string_view model, std::string_view typed) {
    const bool hasCapitals = lowerCase(model) != model;
    if (hasCapitals && upperCase(model) == model) return upperCase(typed);
    std::string styled(typed);
    if (lowerCase(typed) != typed || model.empty() || lowerCase(model[0]) == model[0]) return styled;
    for (size_t i = 0; i < styled.size(); ++i) {
        if (i == 0 || styled[i - 1] == '_' || styled[i - 1] == ' ') styled[i] = upperCase(styled.substr(i, 1))[0];
    }
    return styled;
}

std::string keyLike(std::string_view model, const std::string& shorten, std::string_view typed) {
    const std::string part = partUnderStar(shorten, model);
    const size_t start = part == model ? 0 : shorten.find('*');
    size_t shared = 0;
    size_t sharedTyped = 0;
    for (size_t i = 0; i + 1 < part.size(); ++i) {
        const std::string words = tableWord(part.substr(0, i)) + "_";
        const bool isSign = !isWordPart(part[i]);
        if (!isSign || typed.size() <= words.size() || !lowerCase(typed).starts_with(words)) continue;
        shared = i + 1;
        sharedTyped = words.size();
    }
    return fmt::format("{}{}{}", model.substr(0, start + shared),
                       styledLike(part.substr(shared), typed.substr(sharedTyped)), model.substr(start + part.size()));
}

std::string withPartReplaced(std::string_view text, std::string_view part, std::string_view typed) {
    const size_t at = part.empty() ? std::string::npos : lowerCase(text).find(lowerCase(part));
    if (at == std::string::npos) return {};
    return fmt::format("{}{}{}", text.substr(0, at), styledLike(text.substr(at, part.size()), typed),
                       text.substr(at + part.size()));
}

}  // namespace lupatch::rows
