// Anchors of a script's values: fingerprints by which each is found again in another version of that script.
#pragma once

#include "files/script_file.h"

namespace lupatch {

/// One for each of the values at these positions. It is empty for a value that the script's text does not show.
std::vector<std::string> anchorsOfValues(const Payload& script, const std::vector<uint32_t>& positions);

/// The position of each anchor that has a certain one. Every call reads the whole script, so ask for all at once.
std::map<std::string, uint32_t> findAnchoredValues(const Payload& script, const std::vector<std::string>& anchors);

}  // namespace lupatch
