// The parts of one script that may be rows of a table. They are found with no catalog and no other script, so the index
// can keep them. Which of them make a table, and under which names, is decided for a whole game in
// tables/tables.h.
#pragma once

#include "lua/analysis/use.h"

namespace lupatch {

/// Something that a record could be named after.
struct RowKey {
    enum class Type : uint8_t {
        /// A string, a key of a Lua table, or the name of a global that is written in capitals.
        Word,
        /// `text` is the name that a comment gives it, or empty.
        Hash,
        /// The name of a variable or a function, which is used where there is nothing better.
        Variable,
    };

    Type type = Type::Word;
    /// Where the record has it: `arg1`, `name`, `key`, `variable`.
    std::string source;
    std::string text;
    uint32_t hash = 0;
    /// Its position among the script's values, if it is one.
    uint32_t literal = Use::kComputed;
};

struct RecordField {
    /// Parts joined by dots, such as `bonus.hp`. An argument is `arg` and its position, not counting a method's object.
    std::string path;
    /// Its position among the script's values. A field that has none is shown as `expression`, and cannot be set.
    uint32_t literal = Use::kComputed;
    std::string expression;
    /// True if it is only written when a test holds that the record itself does not depend on.
    bool isConditional = false;

    bool isComputed() const { return literal == Use::kComputed; }
};

struct Record {
    enum class Shape : uint8_t {
        /// One call. `group` is the function as the script writes it.
        Call,
        /// One of several like tables in a table. `group` names the table around them.
        Entry,
        /// One branch of an `if` chain. `group` is what the chain compares.
        Case,
        /// What one function writes into one object.
        Fields,
    };

    static constexpr uint32_t kNoTarget = UINT32_MAX;

    Shape shape = Shape::Call;
    std::string group;
    /// The function that it is written in. Empty at the top level.
    std::string function;
    /// The global, with any path after it, by which other scripts reach it. Empty if there is none.
    std::string variable;
    /// The most likely first. Empty if only its position tells it from the others.
    std::vector<RowKey> keys;
    /// For a method call, the strings and hashes in the calls that its object is handed to.
    std::vector<RowKey> related;
    std::vector<RecordField> fields;
    /// For later assignments to a record of the same script, the position of that record.
    uint32_t target = kNoTarget;
    bool isMethod = false;
    /// True for a call whose arguments are also fields of a record around it.
    bool isNested = false;
};

/// What a function calls its parameters. A name is empty where the script gives no hint.
struct Signature {
    std::string function;
    std::vector<std::string> parameters;
};

struct ScriptRecords {
    std::vector<Record> records;
    std::vector<Signature> signatures;
    /// The globals that are set to a hash. `text` is the global's name.
    std::vector<RowKey> heldHashes;
    /// The flags, strings and symbols that are fields or keys of records, in the order of their `literal`.
    std::vector<Use> wordUses;
};

/// One part of the name of a table, row or column: lower case, with `_` for each run of other signs.
std::string tableWord(std::string_view text);

}  // namespace lupatch
