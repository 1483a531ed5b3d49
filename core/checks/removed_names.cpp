#include "checks/removed_names.h"

#include <algorithm>

#include "tables/catalog_tables.h"

namespace lupatch::checks {
namespace {

bool usesValueOf(const Vocabulary::Entry& entry) {
    return entry.source->isPresent && !entry.mention->isWrite() && !testsFor(entry.source->values, *entry.mention);
}

/// A plain field that is not set is only nil, as it is in many objects of the game.
bool isMissedBy(const Mention& definition, const Mention& user) {
    if (definition.type == Mention::Type::Global) return true;
    const bool isOfSameTable = !user.owner.empty() && user.owner == definition.owner;
    // A method is called through any object of its class.
    if (definition.role == Mention::Role::SetToFunction)
        return isOfSameTable || (user.role == Mention::Role::Called &&
                                 (user.owner.empty() || user.arguments.starts_with(Mention::kObject)));
    return isOfSameTable && (definition.type == Mention::Type::Key || user.role >= Mention::Role::Needed);
}

/// The symbol or hash by which other code refers to a row that a call makes.
std::optional<std::string> referenceTo(const Record& row) {
    if (row.shape != Record::Shape::Call || row.keys.empty() || row.keys[0].source != "arg1") return std::nullopt;
    const RowKey& key = row.keys[0];
    if (key.type == RowKey::Type::Hash) return Mention::nameOfHash(key.hash);
    return key.type == RowKey::Type::Word ? std::optional(key.text) : std::nullopt;
}

/// The rows of one function that a script has, by their references. An empty one stands for a key that is worked out.
std::set<std::string> rowsMadeBy(const std::string& function, const SharedValues& script) {
    std::set<std::string> rows;
    for (const Record& record : script.records().records) {
        if (record.shape == Record::Shape::Call && record.group == function)
            rows.insert(referenceTo(record).value_or(""));
    }
    return rows;
}

struct RemovalChecker {
    void checkDefinition(const Mention& definition) {
        const KnownName& name = known.of(definition.type, definition.name);
        const auto isStillThere = [&](const Vocabulary::Entry& entry) {
            // What the game reads before it sets it comes from the engine.
            if (entry.source->isOriginal && entry.mention->isEarly) return true;
            return entry.source->isPresent && entry.mention->isWrite() &&
                   (definition.type != Mention::Type::Key || entry.mention->owner == definition.owner);
        };
        if (name.isEngines() || std::ranges::any_of(name.entries, isStillThere)) return;
        for (const Vocabulary::Entry& user : name.entries) {
            if (usesValueOf(user) && isMissedBy(definition, *user.mention)) report(user, "its definition");
        }
    }

    void checkRow(const std::string& row, const std::string& function, const TableDefinition& table) {
        const Mention::Type type = row.starts_with('#') ? Mention::Type::Hash : Mention::Type::Global;
        const std::vector<Vocabulary::Entry>& entries = known.of(type, row).entries;
        const auto stillHasRow = [&](const Vocabulary::Entry& entry) {
            return entry.source->isPresent && rowsMadeBy(function, entry.source->values).contains(row);
        };
        if (std::ranges::any_of(entries, stillHasRow)) return;
        for (const Vocabulary::Entry& user : entries) {
            if (usesValueOf(user)) report(user, "its row of the table " + table.name);
        }
    }

    void report(const Vocabulary::Entry& user, std::string_view what) {
        mistakes.push_back(
            {user.source, *user.mention, true,
             fmt::format("{} is still used here, and {} is removed", spelled(*user.mention, nameOfHash), what)});
    }

    KnownNames& known;
    const NameOfHash& nameOfHash;
    std::vector<Mistake> mistakes;
};

}  // namespace

std::vector<Mistake> checkRemovedNames(KnownNames& known, const SharedValues& earlier, const SharedValues& present,
                                       const Catalog& catalog, const NameOfHash& nameOfHash) {
    RemovalChecker checker{known, nameOfHash};
    std::vector<Mention> gone;
    std::ranges::set_difference(earlier.mentions(), present.mentions(), std::back_inserter(gone));
    for (const Mention& mention : gone) {
        if (mention.isWrite() && mention.name != "#") checker.checkDefinition(mention);
    }
    std::set<std::string> functions;
    for (const Record& record : earlier.records().records) {
        // A row with a variable is used through that.
        if (!referenceTo(record) || !record.variable.empty() || !functions.insert(record.group).second) continue;
        const auto table = std::ranges::find_if(
            catalog.tables(), [&](const TableDefinition& definition) { return fitsSubject(definition, record); });
        if (table == catalog.tables().end()) continue;
        const std::set<std::string> before = rowsMadeBy(record.group, earlier);
        const std::set<std::string> now = rowsMadeBy(record.group, present);
        // The rows may have moved into a loop.
        if (now.contains("") && !before.contains("")) continue;
        for (const std::string& row : before) {
            if (!row.empty() && !now.contains(row)) checker.checkRow(row, record.group, *table);
        }
    }
    return std::move(checker.mistakes);
}

}  // namespace lupatch::checks
