// What a player can choose in a mod, and the mod that a choice makes of it. docs/mods.md describes options.
#pragma once

#include <map>

#include "mods/mod.h"

namespace lupatch {

/// By the option's name, as `Datum::text` gives them.
using ChosenOptions = std::map<std::string, std::string>;

/// It is built in, and has the name of the game's edition.
constexpr const char* kGameOption = "game";

/// Those that it declares, and then the constants that its code starts with.
std::vector<ModOption> optionsOf(const Mod& mod);
/// The Error for an unknown name lists the mod's options.
const ModOption& optionNamed(const std::vector<ModOption>& options, std::string_view name);
/// Raises an Error that says what the option takes.
Datum parseOptionValue(const ModOption& option, std::string_view typed);
/// The chosen value, or else the default.
Datum valueOfOption(const ModOption& option, const ChosenOptions& chosen);
/// Such as "1 to 5" or "easy, hard". Empty for any value of its type.
std::string valuesTakenBy(const ModOption& option);

/// `options/NAME/VALUE/`, or an empty string for a path that is in no such folder.
std::string optionFolderOf(std::string_view path);
/// Raises an Error with the file and line if a formula, code or a folder names an option that the mod lacks.
void requireKnownOptions(const Mod& mod);

/// The mod with these values written into it, and with only the folders that count.
Mod withOptions(Mod mod, const ChosenOptions& chosen, const std::string& edition);

}  // namespace lupatch
