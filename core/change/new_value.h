// Values as people type and read them.
#pragma once

#include "base/datum.h"
#include "change/expression.h"

namespace lupatch {

/// In UTF-8, though a script's string may be in Latin-1.
std::string shownText(const Datum& value);

/// The words between double quotes, where `\n`, `\r`, `\t`, `\"`, `\\` and `\123` are understood. None if `text` is
/// not one quoted string.
std::optional<std::string> unquote(std::string_view text);
/// The length of the quoted string that `text` starts with, or zero.
size_t quotedLength(std::string_view text);

/// What is typed after NAME=. Its meaning depends on the type of the value that gets it: `old*2` is arithmetic for a
/// number, and five letters for a string.
class NewValue {
public:
    /// Bare, or in double quotes. A bare `original` means the original value, whatever the type.
    explicit NewValue(std::string_view typed);
    NewValue(Expression expression) : text_(expression.text()), expression_(std::move(expression)) {}
    /// Exactly this value.
    static NewValue of(const Datum& value);

    /// As it was typed, or as it must be typed.
    const std::string& text() const { return text_; }
    /// Whether it makes sense for a value of this type. Anything does for a string.
    bool suits(DatumType type) const;
    bool usesOriginal(DatumType type) const;
    /// A bare `nil` takes a cell out of the script. In game text it is only a word.
    bool isNil() const { return text_ == "nil"; }
    bool isQuoted() const { return quoted_.has_value(); }
    /// Without the quotes.
    const std::string& words() const { return quoted_ ? *quoted_ : text_; }

    /// A value of the type of `old`. A string is still in UTF-8, and a symbol is not checked against the game.
    Datum evaluate(const Datum& old, const std::optional<Datum>& original, bool retype = false) const;

private:
    std::string text_;
    std::optional<std::string> quoted_;
    std::optional<Expression> expression_;
};

}  // namespace lupatch
