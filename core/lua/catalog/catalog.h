// The catalog says what the numbers of known calls and fields mean. It is data, so that a newly understood call needs
// no code: builtin.toml holds the entries for the games, and users can add their own. docs/names.md describes the TOML.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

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

class Catalog {
public:
    static Catalog builtIn();
    /// The built-in one, then catalog.toml and catalogs/*.toml of the configuration folder, then these files.
    static Catalog load(const std::vector<std::filesystem::path>& files = {});

    /// Adds the entries of a TOML text in front of the present ones, so that they win. `source` names it in errors.
    void add(std::string_view toml, std::string_view source);

    const std::vector<CatalogEntry>& entries() const { return entries_; }
    /// The name of a script whose record has only its hash; empty where the catalog knows none.
    std::string scriptNamed(uint32_t hash) const;
    /// The order in which groups are shown; those that no catalog lists come last.
    size_t rankOfGroup(std::string_view group) const;
    /// Changes whenever the entries do.
    const Digest& digest() const { return digest_; }

private:
    std::vector<CatalogEntry> entries_;
    std::vector<std::string> scriptNames_;
    std::vector<std::string> groups_;
    Digest digest_;
};

}  // namespace lupatch
