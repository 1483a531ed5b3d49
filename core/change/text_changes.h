// Game text in the change set. A string is a value whose place is its hash, in the script that stands for all the text
// of one language file. That script has no code, so computing and comparing it is a matter of looking up hashes.
#pragma once

#include "change/comparison.h"
#include "change/take_script.h"
#include "game/game_text.h"

namespace lupatch {

/// The key of a string in a language file, whether or not the file has it.
ValueKey keyOfString(const GameFile& file, uint32_t hash);
/// The change that adds a string to a language file, or rewords it if it is there. Raises an Error for words that a
/// record cannot hold.
std::pair<ValueKey, ValueChange> stringAddition(const GameFile& file, uint32_t hash, std::string words);
/// The language files of a container, given as `global`, `global.lu` or `lu/global.lu` in any letter case. With a
/// language, only that file.
std::vector<const GameFile*> languageFilesOf(const Game& game, std::string_view container,
                                             std::string_view language = {});

/// Puts a change into a layer. A string that the layer has added stays added when it is reworded, and leaves no trace
/// when it is removed.
void putValue(ChangeSet& layer, const ValueKey& key, const ValueChange& change);

/// These two are what `ScriptComputer::compute` and `takeScript` do for text.
ComputedScript computeText(const Payload& original, const ScriptClaims& claims);
ComputedScript takeText(Stack& stack, LayerKind kind, const ScriptKey& key, const Payload& original,
                        const WantedScript& wanted);

/// The strings that would change, come or go if this text became `after`.
std::set<StringName> changedStrings(const Script& text, const Payload& after);

/// Adds the strings in which two versions of a file differ.
void compareText(const Game& before, const GameFile& oldFile, const Game& after, const GameFile& newFile,
                 Comparison& comparison);

}  // namespace lupatch
