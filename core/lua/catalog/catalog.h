// The catalog says what the numbers of known calls and fields mean. It is data, so that a newly understood call needs
// no code: builtin.toml holds the entries for the games, and users can add their own. docs/reference/catalogs.md
// describes the TOML.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <map>
#include "base/hash.h"
#include "lua/catalog/name_template.h"
#include "lua/catalog/role.h"

namespace lupatch {

/// The sensible amounts for a value. One outside this range gets a warning.
struct Range {
    double low = 0;
    double high = 0;
};

struct CatalogEntry {
    /// These three are patterns for names. An entry has either a call or a field.
    std::string call;
    std::string field;
    std::string script = "*";
    /// Counts from 1, without a method's object. Zero takes every number of a call that no other entry knows.
    int argument = 0;
    /// True if the call's first argument is its object, even where the script writes a dot and not a colon.
    bool method = false;
    /// Other arguments, and the patterns that their names must match.
    std::vector<std::pair<int, std::string>> where;

    /// If this is empty, the number keeps the name that the code around it gives it.
    NameTemplate name;
    NameTemplate label;
    std::string group;
    Role role = Role::Setting;
    std::optional<Range> range;
};

/// One column of a table that the catalog defines.
struct ColumnDefinition {
    /// `*` makes a column of each field that `from` matches, named by the part under the star.
    std::string name;
    /// Patterns for the fields that fill it.
    std::vector<std::string> from;
    std::string label;
    std::string help;
    /// What the retail game has.
    std::optional<Range> range;
    /// The lowest amount that is known to hang the game.
    std::optional<double> hangsAt;
    /// For a string that must be the name of something that the game has, what that is: "weapon".
    std::string names;
};

/// Gives a name and meaning to records that the analysis finds by their shape. docs/reference/catalogs.md describes the
/// TOML.
struct TableDefinition {
    enum class Rows : uint8_t { Calls, Entries, Cases, Functions, Values };
    enum class Naming : uint8_t { Key, Text, Level };

    std::string name;
    std::string label;
    Rows rows = Rows::Calls;
    /// A pattern for the called function, the table, the compared thing or the function. For `Values`, the first part
    /// of the names of scoring values.
    std::string subject;
    std::vector<std::string> scripts = {"*"};
    /// If not empty, only groups of records in which some record has this field are taken.
    std::string has;
    /// The argument or field that holds a row's key. If empty, the most likely one is taken.
    std::string key;
    /// A row's name is the part of its key under this pattern's star.
    std::string shorten;
    Naming naming = Naming::Key;
    std::vector<ColumnDefinition> columns;
    /// Patterns for fields that get no column. Any other field gets one under its own name.
    std::vector<std::string> skip;
    /// Patterns for columns whose fields the game does not use, and is known to hang on.
    std::vector<std::string> hangsWith;
    /// The columns that the editor shows before the others.
    std::vector<std::string> first;
    /// By their names, the labels of columns that have no definition.
    std::map<std::string, std::string> labels;
};

class Catalog {
public:
    static Catalog builtIn();
    /// The built-in one, then catalog.toml and catalogs/*.toml of the configuration folder, then these files.
    static Catalog load(const std::vector<std::filesystem::path>& files = {});

    /// Adds the entries of a TOML text in front of the present ones, so that they win. `source` names it in errors.
    void add(std::string_view toml, std::string_view source);

    const std::vector<CatalogEntry>& entries() const { return entries_; }
    /// No two have the same name: a later catalog's table replaces an earlier one's.
    const std::vector<TableDefinition>& tables() const { return tables_; }
    /// Names that the games hash, such as `npc_names_{word}`. `{level}` is a level, and `#` a small number.
    const std::vector<std::string>& hashPatterns() const { return hashPatterns_; }
    /// More of them, which name hashes for people and never name a row.
    const std::vector<std::string>& furtherHashPatterns() const { return furtherHashPatterns_; }
    /// Every spelling of the level that this word spells, the one for output first. Empty if it spells no level.
    std::vector<std::string> spellingsOfLevel(std::string_view word) const;
    /// The name of a script whose record has only its hash; empty where the catalog knows none.
    std::string scriptNamed(uint32_t hash) const;
    /// The order in which groups are shown; those that no catalog lists come last.
    size_t rankOfGroup(std::string_view group) const;
    /// Changes whenever the entries do.
    const Digest& digest() const { return digest_; }

private:
    std::vector<CatalogEntry> entries_;
    std::vector<TableDefinition> tables_;
    std::vector<std::string> hashPatterns_;
    std::vector<std::string> furtherHashPatterns_;
    /// For each kind of level, its spellings. Each # is a number.
    std::vector<std::vector<std::string>> levelForms_;
    std::vector<std::string> scriptNames_;
    std::vector<std::string> groups_;
    Digest digest_;
};

}  // namespace lupatch
