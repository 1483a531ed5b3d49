// Makes added code short, for a script that must keep its size.
#pragma once

#include <string>
#include <string_view>

namespace lupatch::patch {

/// `edited` without the comments that `original` lacks, and with each run of added code on one line and with no spare
/// space. The original's own comments and lines stay, since dropping them has hung the game. So does a comment that
/// names a hash.
std::string squeezeAddedCode(std::string_view original, std::string_view edited);

}  // namespace lupatch::patch
