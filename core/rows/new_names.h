// How a copy of a row spells its key and its variables: as the user typed the key, in the style of the model.
#pragma once

#include <string>
#include <string_view>

namespace lupatch::rows {

/// Raises an Error unless the key is fit for a name, a string and a comment in any script.
void requirePlainKey(std::string_view typed);

/// `bruno` becomes `Bruno` beside `Curly`, and `BRUNO` beside `CURLY`. A word with capitals of its own keeps them.
std::string styledLike(std::string_view model, std::string_view typed);

/// A whole key. It keeps what the table's `shorten` takes off the model's key, such as `FEAR_`, and the model's signs
/// between the words that both start with: `default_pick` beside `default:axe` is `default:pick`.
std::string keyLike(std::string_view model, const std::string& shorten, std::string_view typed);

/// `text` with `typed` in place of `part`, which is found in any letter case. Empty if it is not there.
std::string withPartReplaced(std::string_view text, std::string_view part, std::string_view typed);

}  // namespace lupatch::rows
