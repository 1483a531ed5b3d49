// The names that a script sets and reads, and what it does with each. Those of all scripts are a game's vocabulary.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace lupatch {

namespace lua {
struct Chunk;
}
namespace analysis {
struct Flow;
}

struct Mention {
    enum class Type : uint8_t {
        Global,
        Field,
        /// A hash as the key of a table that a global leads to.
        Key,
        /// A hash that is passed to a function.
        Hash,
        /// A string that could be a name. Code may make a global or a field of it when it runs.
        Text,
    };

    enum class Role : uint8_t {
        /// It is asked whether there is such a thing.
        Tested,
        /// Its value is only kept in a variable.
        Held,
        Passed,
        /// It is indexed or computed with, which is an error if it is nil.
        Needed,
        Called,
        SetToLiteral,
        SetToFunction,
        SetToOther,
    };

    /// These are in `arguments`: the object of a method, a value of unknown kind, and any number of further ones.
    static constexpr char kObject = ':';
    static constexpr char kAnyKind = '?';
    static constexpr char kMore = '+';

    /// For a hash, what `nameOfHash` gives. For a key that is worked out, "#".
    std::string name;
    Type type = Type::Global;
    /// For a field or a key, the path from a global to its table, such as `engine`. Empty if there is none.
    std::string owner;
    Role role = Role::Held;
    /// For a call, or a function's parameters, one letter each: Number, String, Boolean, Table or Function.
    std::string arguments;
    /// True if it is read while the script loads, and the script sets it only further down.
    bool isEarly = false;

    bool isWrite() const { return role >= Role::SetToLiteral; }
    /// As code spells it, as far as that is known: `engine.AddCombo`.
    std::string path() const;
    /// Lua's name for the type that these lists of arguments all have at a position. Empty if there is no such type.
    static std::string_view typeOfArgument(const std::set<std::string_view>& lists, size_t position);
    static std::string nameOfHash(uint32_t hash);
    /// For a key or a hash.
    uint32_t hash() const;

    auto operator<=>(const Mention&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 bug
};

struct MentionAtLine {
    Mention mention;
    /// Zero where the script has no line numbers.
    uint32_t line = 0;
};

/// Sorted, and each once, with the first line that has it.
std::vector<MentionAtLine> findMentions(const analysis::Flow& flow, const lua::Chunk& chunk);

}  // namespace lupatch
