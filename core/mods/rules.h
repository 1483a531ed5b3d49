// A mod's lines as changes: one line for the copies that it reaches, and the rules that reach many.
#pragma once

#include "change/compute.h"
#include "change/edits.h"
#include "change/script_words.h"

namespace lupatch {

/// What a line of a mod reaches. A mod has no switch for reaching beyond the scoring values, so a pattern that matches
/// none of those reaches the other numbers.
std::vector<Copy> copiesOfLine(const Game& game, const Assignment& line, const Edits& edits = {});

/// Arithmetic on `old` stays a formula, so that it builds on whatever lies below the mod.
ValueChange changeOfLine(const Game& game, const Assignment& line, const Copy& copy, bool retype, ScriptWords& words);

/// The original game with the code of these layers, and the original's values.
GamePointer gameWithCodeOf(const GamePointer& original, const Stack& stack, ScriptComputer& computer);

/// A rule that reaches nothing.
struct IdleRule {
    /// The id of its mod.
    std::string mod;
    std::string cause;
};

/// Works out afresh, from the bottom up, what the rules of each enabled mod change. A rule sees the game with the
/// layers below its mod and with the mod's own code, so it also reaches rows that those have added.
std::vector<IdleRule> applyRules(Stack& stack, const GamePointer& original, ScriptComputer& computer);

bool hasRules(const Stack& stack);

}  // namespace lupatch
