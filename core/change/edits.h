// The pending layer, as it lies on a loaded game. Scores, checks and the editor all read the game through one of these.
#pragma once

#include "change/change.h"
#include "change/new_value.h"
#include "game/file_filter.h"
#include "tables/names.h"

namespace lupatch {

/// It points into the game, which has the layer's code and added strings in it already.
class Edits {
public:
    Edits() = default;
    /// `unplaced` gets the values that the game has no place for.
    Edits(const Game& game, ChangeSet layer, ChangeSet& unplaced);

    /// What there is to keep, or to ship.
    const ChangeSet& layer() const { return layer_; }

    /// Setting a copy to what its file has drops the edit.
    void set(const Copy& copy, const Datum& value);
    /// The edit stays even if the file has that value, so that the value is the user's own whatever mods do.
    void put(const Copy& copy, const ValueChange& change);
    void drop(const Copy& copy);

    bool has(const Copy& copy) const { return values_.contains(keyOf(copy)); }
    Datum datumOf(const Copy& copy) const;
    /// None unless the script's value at this position is edited.
    std::optional<Datum> datumAt(const Script& script, uint32_t literal) const;
    /// For a copy that is a number.
    Number valueOf(const Copy& copy) const { return datumOf(copy).number(); }
    /// Whether the copy is a string that comes or goes.
    Presence presenceOf(const Copy& copy) const;
    /// True if no value is edited.
    bool empty() const { return values_.empty(); }

    /// Each edited copy of each name, the numbers first and in the game's order. A literal with two names gives two.
    std::vector<Copy> copies(const Game& game) const;
    /// The same for the edits that only one of the two has, or that they have with other values.
    std::vector<Copy> copiesThatDiffer(const Game& game, const Edits& other) const;

    bool operator==(const Edits& other) const { return layer_ == other.layer_; }

    using Key = std::pair<const Script*, uint32_t>;
    static Key keyOf(const Copy& copy) { return {copy.script, copy.use->literal}; }

private:
    ChangeSet layer_;
    /// The layer's values again, by a key that is quick to look up.
    std::map<Key, Datum> values_;
};

/// As the script writes it, or will, in UTF-8.
std::string shownText(const Copy& copy, const Edits& edits);

/// What the edits make of this copy. With no edit of it, both sides are the same.
Change changeOf(const Game& game, const Copy& copy, const Edits& edits = {});

ScriptKey keyOf(const ScriptCopy& copy);
ValueKey keyOf(const Copy& copy);

/// Finds the values of a game by their keys. Each script is looked through once.
class ValuesByKey {
public:
    explicit ValuesByKey(const Game& game) : game_(game) {}

    /// The copy has no `original`.
    std::optional<Copy> findCopy(const ValueKey& key);
    std::optional<Datum> find(const ValueKey& key);
    /// The name of its cell or, if the game has no such value, the name that the change was stored with.
    std::string nameOf(const ValueKey& key, const ValueChange& change);

private:
    const Game& game_;
    std::map<const Script*, std::map<Place, const Use*>> uses_;
};

}  // namespace lupatch
