// What a plan does to a game, for people to read before or after it is shipped.
#pragma once

#include "change/compute.h"
#include "score/check.h"

namespace lupatch {

/// One copy of a value that changes, appears or goes.
struct ValueEffect {
    std::string name;
    /// Empty for a value that is in no table.
    std::string cell;
    std::string file;
    std::string script;
    /// Absent for a value that is added.
    std::optional<Datum> before;
    /// Absent for a value that is removed.
    std::optional<Datum> after;
    /// As the script spells them.
    std::string beforeText;
    std::string afterText;
    /// Whose the value was: a mod's name, "your own edit" or "another program". Empty for the game's own.
    std::string holder;
};

struct CodeEffect {
    std::string script;
    std::vector<std::string> files;
    /// The hunks of a unified diff.
    std::string diff;
};

struct Effects {
    /// The changed ones first, in the game's order.
    std::vector<ValueEffect> values;
    std::vector<CodeEffect> code;
    /// What `check` says of the values that change, or would newly say of the code.
    std::vector<score::Finding> findings;
    /// What else the user should know, such as changes that cannot be placed.
    std::vector<std::string> notes;
};

/// Effects that differ only in their file, as one.
struct EffectSummary {
    ValueEffect effect;
    std::vector<std::string> files;
};

std::vector<EffectSummary> summarise(const std::vector<ValueEffect>& effects);

/// One script of a game, and what it is to become.
struct ScriptTransition {
    ScriptCopy copy;
    const ScriptClaims* claimsBefore = nullptr;
    const ScriptClaims* claimsAfter = nullptr;
    std::shared_ptr<const ComputedScript> after;
};

Effects effectsOf(const Game& game, const std::vector<ScriptTransition>& transitions);

}  // namespace lupatch
