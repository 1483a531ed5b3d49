// Makes mods of edited scripts and merges them, by the functions that the commands use.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "files/script_file.h"

namespace lupatch::test {

Payload scriptIn(Language language, const std::string& source);

/// The script with a mod for each edited text, in this order. None if any code is left out or any value has no place.
std::optional<Payload> mergeMods(const Payload& original, const std::vector<std::string>& editedTexts);

/// Every call that the script makes, with its arguments. Each global that it does not define is a stand-in, whose
/// fields and results are more stand-ins.
std::vector<double> callsMadeBy(const Payload& script);

}  // namespace lupatch::test
