#pragma once

#include <functional>
#include <string>
#include <vector>

namespace lupatch {

/// Text with placeholders, such as `rules.{script:*_rules}.{arg2:SCORE_*}`. Where a placeholder's identifier matches
/// the pattern after its colon, only the part under the star is kept.
class NameTemplate {
public:
    struct Placeholder {
        enum class Type : uint8_t { Script, Function, Call, Field, Object, Count, Position, Argument, FirstName };

        Type type = Type::Script;
        /// For the type Argument, which one, counting from 1.
        int argument = 0;
        std::string pattern;

        /// The part of the identifier under the pattern's star, or all of it if the pattern does not match.
        std::string shorten(std::string_view identifier) const;
    };

    NameTemplate() = default;
    explicit NameTemplate(std::string_view text);

    bool empty() const { return texts_.empty(); }
    const std::vector<Placeholder>& placeholders() const { return placeholders_; }
    std::string fill(const std::function<std::string(const Placeholder&)>& textFor) const;

private:
    /// One more than there are placeholders, which stand between them.
    std::vector<std::string> texts_;
    std::vector<Placeholder> placeholders_;
};

}  // namespace lupatch
