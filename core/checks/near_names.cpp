#include "checks/near_names.h"

#include <algorithm>

#include "base/text.h"

namespace lupatch::checks {
namespace {

constexpr size_t kFewestTellingLetters = 5;
constexpr size_t kFewestLettersOfAPart = 3;

bool isSameLetter(char a, char b) {
    return lowerCase(a) == lowerCase(b);
}

bool isSameInAnyCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, isSameLetter);
}

bool isCapital(char c) {
    return lowerCase(c) != c;
}

/// True for the X of `getX`, `pos_x` and `X_SPEED`.
bool isWordOfOneLetter(std::string_view name, size_t at) {
    const bool isLast = at + 1 == name.size() || name[at + 1] == '_';
    if (at == 0 || name[at - 1] == '_') return isLast || (!isCapital(name[at]) && isCapital(name[at + 1]));
    return isCapital(name[at]) && !isCapital(name[at - 1]) && isLast;
}

bool isSiblingByReplacing(std::string_view a, std::string_view b, size_t at) {
    const auto areBothIn = [&](std::string_view letters) {
        return letters.find(lowerCase(a[at])) != std::string_view::npos &&
               letters.find(lowerCase(b[at])) != std::string_view::npos;
    };
    const bool isAxis = areBothIn("xyz") && (at == 0 || at + 1 == a.size());
    return (areBothIn("gs") && isSameInAnyCase(a.substr(at + 1, 2), "et")) || isDigit(a[at]) || isDigit(b[at]) ||
           isAxis || (isWordOfOneLetter(a, at) && isWordOfOneLetter(b, at));
}

bool isSiblingByAdding(std::string_view longer, size_t at) {
    const bool isPlural = lowerCase(longer[at]) == 's' && at + 1 == longer.size();
    const bool isPrivate = longer[at] == '_' && longer.find_first_not_of('_') > at;
    return isPlural || isPrivate || isDigit(longer[at]) || isWordOfOneLetter(longer, at);
}

Nearness nearnessByOneEdit(std::string_view a, std::string_view b) {
    if (a.size() < b.size()) std::swap(a, b);
    if (a.size() - b.size() > 1) return Nearness::Far;
    const auto at = static_cast<size_t>(std::ranges::mismatch(a, b, isSameLetter).in1 - a.begin());
    if (at == a.size()) return Nearness::OtherCase;
    const auto verdict = [](bool isSibling) { return isSibling ? Nearness::Sibling : Nearness::Slip; };
    if (a.size() > b.size())
        return isSameInAnyCase(a.substr(at + 1), b.substr(at)) ? verdict(isSiblingByAdding(a, at)) : Nearness::Far;
    if (isSameInAnyCase(a.substr(at + 1), b.substr(at + 1))) return verdict(isSiblingByReplacing(a, b, at));
    const bool isSwap = isSameLetter(a[at], b[at + 1]) && isSameLetter(a[at + 1], b[at]) &&
                        isSameInAnyCase(a.substr(at + 2), b.substr(at + 2));
    return isSwap ? verdict(isDigit(a[at]) && isDigit(b[at])) : Nearness::Far;
}

Nearness unlessShort(std::string_view typed, Nearness nearness) {
    return typed.size() < kFewestTellingLetters ? std::min(nearness, Nearness::Sibling) : nearness;
}

}  // namespace

Nearness nearnessOf(std::string_view typed, std::string_view known) {
    return typed == known ? Nearness::Far : unlessShort(typed, nearnessByOneEdit(typed, known));
}

Nearness nearnessAsPart(std::string_view typed, std::string_view known) {
    // A known name that is much longer has more to it than was left out by a slip.
    if (typed.size() < kFewestLettersOfAPart || known.size() <= typed.size() + 1 || known.size() > 2 * typed.size())
        return Nearness::Far;
    if (known.ends_with(typed)) return unlessShort(typed, Nearness::Slip);
    return known.starts_with(typed) ? Nearness::Sibling : Nearness::Far;
}

}  // namespace lupatch::checks
