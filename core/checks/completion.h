// The game's vocabulary, arranged for an editor to complete names and to tell what a function takes.
#pragma once

#include <map>
#include <set>

#include "game/game.h"

namespace lupatch::checks {

class Completion {
public:
    /// It reads all that the scripts mention, and keeps no pointer into the game.
    explicit Completion(const Game& game);

    /// The names that start with the typed letters, and then those that hold them, in any letter case. `owner` is the
    /// path before the dot or colon, and none for a global. Any table's fields do for an owner that is not known.
    std::vector<std::string> namesFor(const std::optional<std::string>& owner, std::string_view typed,
                                      size_t most) const;

    /// A few words for each argument that the game's scripts give the function. None if they never call or define it.
    std::optional<std::vector<std::string>> argumentsOf(const std::optional<std::string>& owner,
                                                        const std::string& name, bool isMethod) const;

private:
    struct Name {
        std::string lower;
        /// As in Mention.
        std::set<std::string> argumentLists;
    };
    using Names = std::map<std::string, Name>;

    const Names& namesOf(const std::optional<std::string>& owner) const;
    /// What the catalog calls it. It counts from 1, without a method's object.
    std::string meaningOfArgument(const std::string& function, size_t position) const;

    Catalog catalog_;
    Names globals_;
    Names allFields_;
    std::map<std::string, Names> fieldsByOwner_;
};

}  // namespace lupatch::checks
