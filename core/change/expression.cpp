#include "change/expression.h"

#include <algorithm>
#include <cmath>

#include "base/encoding.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/text.h"

namespace lupatch {
namespace {

/// Drops the noise of binary arithmetic, so that 1000 * 1.1 is 1100 and not 1100.0000000000002.
double withoutNoise(double value) {
    if (value == std::floor(value) || !std::isfinite(value)) return value + 0.0;
    return Number::parse(fmt::format("{:.15g}", value)).value().asDouble();
}

/// Empty unless the text is short for arithmetic on `old`.
std::string arithmeticMeantBy(std::string_view text) {
    if (text.starts_with('*') || text.starts_with('/')) return fmt::format("old{}", text);
    if (text.size() <= 2 || !text.ends_with('%') || (text[0] != '+' && text[0] != '-')) return {};
    return fmt::format("old*(100{})/100", text.substr(0, text.size() - 1));
}

/// A spreadsheet's error, such as `#NAME?`, is none.
bool isHashName(std::string_view text) {
    return text.size() > 1 && text[0] == '#' && isWordPart(text[1]) && !text.ends_with('?') && !text.ends_with('!');
}

}  // namespace

class Expression::Parser {
public:
    Parser(std::string_view text, std::vector<Step>& steps) : rest_(text), steps_(steps) {}

    void run() {
        sum(0);
        if (!trim(rest_).empty()) unexpected("an operator");
    }

private:
    using Type = Step::Type;

    bool accept(std::string_view symbol) {
        rest_ = trim(rest_);
        if (!rest_.starts_with(symbol)) return false;
        rest_.remove_prefix(symbol.size());
        return true;
    }

    [[noreturn]] void unexpected(std::string_view wanted) const {
        if (trim(rest_).empty()) fail("expected {} at the end", wanted);
        fail("expected {} at '{}'", wanted, printable(trim(rest_)));
    }

    void sum(uint64_t depth) {
        product(depth);
        for (bool plus = accept("+"); plus || accept("-"); plus = accept("+")) {
            product(depth);
            steps_.push_back({plus ? Type::Add : Type::Subtract});
        }
    }

    void product(uint64_t depth) {
        factor(depth);
        for (bool times = accept("*"); times || accept("/"); times = accept("*")) {
            factor(depth);
            steps_.push_back({times ? Type::Multiply : Type::Divide});
        }
    }

    void bracketed(uint64_t depth) {
        sum(depth + 1);
        if (!accept(")")) unexpected("')'");
    }

    void factor(uint64_t depth) {
        if (depth > limits::kNesting) fail("it is nested more than {} deep", limits::kNesting);
        if (accept("(")) return bracketed(depth);
        if (accept("+")) return factor(depth + 1);
        const bool negative = accept("-");
        rest_ = trim(rest_);
        if (!rest_.empty() && (isDigit(rest_[0]) || rest_[0] == '.')) return number(negative);
        if (negative) {
            factor(depth + 1);
            return steps_.push_back({Type::Negate});
        }
        const std::string word =
            lowerCase(std::string_view(rest_.begin(), std::ranges::find_if_not(rest_, isWordPart)));
        if (word == "nan" || word == "inf" || word == "infinity") fail("it is not a finite number");
        if (word != "old" && word != "original" && word != "round") unexpected("a number, old, original or round()");
        rest_.remove_prefix(word.size());
        if (word != "round") return steps_.push_back({word == "old" ? Type::Old : Type::Original});
        if (!accept("(")) unexpected("'('");
        bracketed(depth);
        steps_.push_back({Type::Round});
    }

    void number(bool negative) {
        const bool hexadecimal = rest_.size() > 1 && lowerCase(rest_[1]) == 'x';
        size_t end = 1;
        const auto signsExponent = [&] {
            return !hexadecimal && lowerCase(rest_[end - 1]) == 'e' && (rest_[end] == '-' || rest_[end] == '+');
        };
        while (end < rest_.size() && (isWordPart(rest_[end]) || rest_[end] == '.' || signsExponent())) ++end;
        const auto value = Number::parse((negative ? "-" : "") + std::string(rest_.substr(0, end)));
        if (!value) unexpected("a number");
        if (!std::isfinite(value->asDouble())) fail("it is not a finite number");
        steps_.push_back({Type::Number, *value});
        rest_.remove_prefix(end);
    }

    std::string_view rest_;
    std::vector<Step>& steps_;
};

Expression::Expression(std::string_view text) : text_(trim(text)) {
    within(fmt::format("'{}' is no value", printable(text_)), [&] {
        if (isHashName(text_)) text_ = std::to_string(nameHash(text_.substr(1)));
        if (std::string arithmetic = arithmeticMeantBy(text_); !arithmetic.empty()) {
            text_ = std::move(arithmetic);
            rounds_ = true;
        }
        if (text_.find(',') != std::string::npos) {
            fail("a comma could separate decimals or thousands. Write 1.5 with a point, and 2500 with no separator");
        }
        Parser(text_, steps_).run();
    });
}

Expression::Expression(Number number) : text_(number.text()), steps_{{Step::Type::Number, number}} {}

bool Expression::usesOriginal() const {
    return std::ranges::count(steps_, Step::Type::Original, &Step::type) != 0;
}

bool Expression::usesOld() const {
    return std::ranges::count(steps_, Step::Type::Old, &Step::type) != 0;
}

Number Expression::compute(Number old, Number original) const {
    using Type = Step::Type;
    if (steps_.size() == 1) return steps_[0].type == Type::Number ? steps_[0].number : old;
    std::vector<double> stack;
    bool rounded = false;
    for (const Step& step : steps_) {
        if (step.type <= Type::Original) {
            stack.push_back((step.type == Type::Number ? step.number
                             : step.type == Type::Old  ? old
                                                       : original)
                                .asDouble());
        } else if (step.type <= Type::Round) {
            stack.back() = step.type == Type::Negate ? -stack.back() : std::round(withoutNoise(stack.back()));
        } else {
            const double right = stack.back();
            stack.pop_back();
            double& left = stack.back();
            if (step.type == Type::Divide && right == 0) fail("{} divides by zero", text_);
            left = step.type == Type::Add        ? left + right
                   : step.type == Type::Subtract ? left - right
                   : step.type == Type::Multiply ? left * right
                                                 : left / right;
        }
        if (!std::isfinite(stack.back())) fail("{} is not a finite number", text_);
        rounded = rounded || std::abs(stack.back()) >= 0x1p53;
    }
    if (rounded && old.kind() == Kind::Integer)
        fail("{} is too large to work out exactly; give the number itself", text_);
    return Number::decimal(stack.back() == old.asDouble() ? old.asDouble() : withoutNoise(stack.back()));
}

Number Expression::evaluate(Number old, std::optional<Number> original, bool retype) const {
    if (usesOriginal() && !original) fail("it has no original value");
    if (steps_.size() == 1 && usesOriginal()) return *original;
    Number result = compute(old, original.value_or(old));
    if (rounds_ && !retype && old.kind() == Kind::Integer) result = Number::decimal(std::round(result.asDouble()));
    if (retype && steps_.size() == 1) return result;
    if (const auto kept = result.as(old.kind())) return kept->sameAmount(old) ? old : *kept;
    if (retype) return result;
    if (result.asDouble() == std::floor(result.asDouble()))
        fail("{} is too large for a whole number of 64 bits", result.text());
    failWith(Remedy::Retype, "{} is a fraction, but the script has the whole number {} there. Use round()",
             result.text(), old.text());
}

Number Expression::evaluateRounding(Number old, Number original) const {
    const Number exact = evaluate(old, original, true);
    if (exact.kind() == old.kind() || (steps_.size() == 1 && usesOriginal())) return exact;
    const bool isWhole = old.kind() == Kind::Integer;
    return Expression(isWhole ? Number::decimal(std::round(exact.asDouble())) : exact).evaluate(old, original);
}

}  // namespace lupatch
