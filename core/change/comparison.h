// How a game differs from another, or from its own original.
#pragma once

#include "change/change.h"
#include "game/game.h"
#include "game/game_assets.h"

namespace lupatch {

/// One copy of a script whose statements differ.
struct CodeDifference {
    ScriptCopy before;
    ScriptCopy after;
    /// Where each value of the later script is in the earlier one.
    Places places;

    std::string text() const;
};

/// One copy of an asset whose bytes differ.
struct AssetDifference {
    AssetCopy before;
    AssetCopy after;
    /// That of the later bytes.
    Digest digest;

    std::string text() const;
};

/// Points into both games.
struct Comparison {
    /// One for each copy. Its script name is that of the later game, if that has it.
    std::vector<Change> values;
    std::vector<CodeDifference> code;
    std::vector<AssetDifference> assets;
    /// Each script, and each file's text, that differs in any way: the later game's copy, by the earlier one's key.
    std::map<ScriptKey, ScriptCopy> scripts;
    /// Whatever else differs, in words: records, scripts or files that only one side has.
    std::vector<std::string> others;
};

/// One copy of a value in two games. A copy has no Use where its game has no such value.
Change changeBetween(const Game& before, const Copy& was, const Game& after, const Copy& now);

/// A value is compared with itself, even where added code has shifted its name.
Comparison compareGames(const Game& before, const Game& after);

}  // namespace lupatch
