// Options in a mod's code: calls of OPTION, and constants that need no declaration.
#pragma once

#include <map>

#include "mods/mod.h"

namespace lupatch {

/// The globals in capitals that its code sets to a literal at a script's top level, and never to anything else.
std::vector<ModOption> constantsOf(const Mod& mod);
/// The name in each call of OPTION, with its file and line.
std::vector<std::pair<std::string, std::string>> optionsCalledIn(const Mod& mod);
/// Gives those calls and constants these values, each as one literal.
void writeOptionsIntoCode(Mod& mod, const std::map<std::string, Datum>& values);

}  // namespace lupatch
