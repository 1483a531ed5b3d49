// Pending changes to a loaded game. Nothing here touches the disk.
#pragma once

#include <map>

#include "change/expression.h"
#include "game/lookup.h"

namespace lupatch {

struct Change {
    Copy copy;
    Number value;

    /// As the script will write it.
    std::string text() const;
};

class Edits {
public:
    /// Setting a copy to what its file has drops the edit.
    void set(const Copy& copy, Number value);
    bool has(const Copy& copy) const { return numbers_.contains(keyOf(copy)); }
    Number valueOf(const Copy& copy) const;
    bool empty() const { return numbers_.empty(); }

    /// One for each copy of each name that would change, in the game's order. A literal with two names gives two.
    std::vector<Change> changes(const Game& game) const;

    bool operator==(const Edits&) const = default;

    using Key = std::pair<const Script*, uint32_t>;
    static Key keyOf(const Copy& copy) { return {copy.script, copy.use->literal}; }

private:
    std::map<Key, Number> numbers_;
};

struct Assignment {
    /// A name or a pattern.
    std::string target;
    Expression value;
    /// Where it was written, for errors.
    std::string place;
    /// Only the copies in this file; empty for all.
    std::string file;

    /// From NAME=VALUE.
    static Assignment parse(std::string_view text);
};

struct AssignOptions {
    FileFilter files;
    bool all = false;
    bool retype = false;
};

/// Applies all of the assignments or, with an Error, none. `old` is a copy's value before any of them, and the last
/// assignment to a name wins. Returns what the user should know.
std::vector<std::string> assign(const Game& game, const std::vector<Assignment>& assignments,
                                const AssignOptions& options, Edits& edits);

}  // namespace lupatch
