// Follows the literals and names of a script through an edit of its code.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace lupatch::patch {

/// The byte offsets of two tokens, as lua::tokenize gives them.
struct TokenPair {
    size_t before;
    size_t after;

    bool operator==(const TokenPair&) const = default;
};

/// What becomes of a statement or field that has got exact copies right beside it.
enum class Repeated : uint8_t {
    /// The first is the old one, and the others are new.
    FirstIsOld,
    /// The places of what a patch of version 1 adds are counted this way.
    AllAreNew,
};

/// Pairs each number, string, `true`, `false` and name of `after` with the token of `before` that is the same use,
/// though its value may differ. A negative number is paired by its digits. A token is left out if it is new, or if
/// the evidence is ambiguous. The pairs are sorted by `after`. Both texts must be valid Lua 5.1.
std::vector<TokenPair> alignTokens(std::string_view before, std::string_view after,
                                   Repeated repeated = Repeated::FirstIsOld);

}  // namespace lupatch::patch
