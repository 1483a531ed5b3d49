// New values seen on top of a loaded game, in the form that is quick to look up while scores are worked out and tables
// are drawn. To be kept or shipped they become a change set.
#pragma once

#include <map>

#include "change/assignment.h"
#include "change/change_set.h"
#include "game/file_filter.h"
#include "tables/names.h"

namespace lupatch {

struct Change {
    Copy copy;
    Datum value;
    /// Its script name. Only `Edits::changes` fills it in.
    std::string name;

    /// As the script will write it.
    std::string text() const;
};

class Edits {
public:
    /// Setting a copy to what its file has drops the edit.
    void set(const Copy& copy, const Datum& value);
    bool has(const Copy& copy) const { return values_.contains(keyOf(copy)); }
    Datum datumOf(const Copy& copy) const;
    /// For a copy that is a number.
    Number valueOf(const Copy& copy) const { return datumOf(copy).number(); }
    bool empty() const { return values_.empty(); }

    /// One for each copy of each name that would change, the numbers first and in the game's order. A literal with two
    /// names gives two.
    std::vector<Change> changes(const Game& game) const;

    /// The edits that only one of the two has, or that they have with other values.
    Edits differencesFrom(const Edits& other) const;

    bool operator==(const Edits&) const = default;

    using Key = std::pair<const Script*, uint32_t>;
    static Key keyOf(const Copy& copy) { return {copy.script, copy.use->literal}; }

private:
    std::map<Key, Datum> values_;
};

ScriptKey keyOf(const ScriptCopy& copy);
ValueKey keyOf(const Copy& copy);

/// Finds the values of a game by their keys. Each script is looked through once.
class ValuesByKey {
public:
    explicit ValuesByKey(const Game& game) : game_(game) {}

    /// The copy has no `original`.
    std::optional<Copy> findCopy(const ValueKey& key);
    std::optional<Datum> find(const ValueKey& key);

private:
    const Game& game_;
    std::map<const Script*, std::map<Place, const Use*>> uses_;
};

ChangeSet changeSetOf(const std::vector<Change>& changes);
/// The change set's values, on top of the game. `unplaced` gets those that the game has no place for.
Edits editsOf(const Game& game, const ChangeSet& changes, ChangeSet& unplaced);

struct AssignOptions {
    FileFilter files;
    bool all = false;
    bool retype = false;
};

/// The copies that `assign` would set, each literal once. It raises the same Error where there are none. The conditions
/// are tested on the game with `edits`.
std::vector<Copy> copiesReached(const Game& game, const Assignment& assignment, const AssignOptions& options,
                                const Edits& edits = {});

/// Applies all of the assignments or, with an Error, none. `old` is a copy's value before any of them, and the last
/// assignment to a name wins. Returns what the user should know.
std::vector<std::string> assign(const Game& game, const std::vector<Assignment>& assignments,
                                const AssignOptions& options, Edits& edits);

}  // namespace lupatch
