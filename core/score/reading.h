// One number for each name, which is all that the score engine sees of a game.
#pragma once

#include <set>

#include "change/edits.h"

namespace lupatch::score {

class Reading {
public:
    /// The game as it would be with the edits. Where copies differ, the commonest of those that `prefer` admits counts.
    Reading(const Game& game, const Edits& edits, FileFilter prefer = {})
        : game_(&game), edits_(&edits), prefer_(std::move(prefer)) {}

    /// The same copies as they first were. Where the originals are not known, as they are on disk.
    Reading original() const;

    const Game& game() const { return *game_; }
    const Copy& copyOf(const Cell& cell) const;
    /// None for a computed value, or one that the original did not have.
    std::optional<double> of(const Cell& cell) const;
    std::optional<double> of(std::string_view scriptName) const;

    /// Which copy was used, for each value read so far whose copies differ.
    std::vector<std::string> notes() const { return {notes_.begin(), notes_.end()}; }

private:
    const Game* game_;
    const Edits* edits_;
    FileFilter prefer_;
    bool isOriginal_ = false;
    mutable std::set<std::string> notes_;
};

}  // namespace lupatch::score
