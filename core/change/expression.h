#pragma once

#include <string>
#include <vector>

#include "base/number.h"

namespace lupatch {

/// A new value: a number, `original`, or arithmetic on `old` and `original` with + - * /, brackets and round().
/// `+50%`, `-10%`, `*2` and `/2` are short for arithmetic on `old`, and round a whole number. `#Name` is that hash.
class Expression {
public:
    explicit Expression(std::string_view text);
    explicit Expression(Number number);

    /// With any short form written out.
    const std::string& text() const { return text_; }
    bool usesOriginal() const;
    bool usesOld() const;

    /// The result in the kind of `old`; a fraction for an integer is an Error. With `retype`, a plain number has the
    /// kind that it is written with, and a fraction makes a decimal. A bare `original` brings its own kind back.
    Number evaluate(Number old, std::optional<Number> original, bool retype = false) const;
    /// The same, but a fraction for an integer is rounded. A mod's author cannot know what `old` will be.
    Number evaluateRounding(Number old, Number original) const;

private:
    class Parser;

    struct Step {
        enum class Type : uint8_t { Number, Old, Original, Negate, Round, Add, Subtract, Multiply, Divide };

        Type type = Type::Number;
        Number number;
    };

    Number compute(Number old, Number original) const;

    std::string text_;
    bool rounds_ = false;
    /// In postfix order.
    std::vector<Step> steps_;
};

}  // namespace lupatch
