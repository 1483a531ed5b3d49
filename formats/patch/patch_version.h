// The first line of a code patch, which gives its version.
#pragma once

#include <string>
#include <string_view>

namespace lupatch::patch {

bool isOfFirstVersion(std::string_view patch);
/// The same hunks under the newest heading.
std::string inNewestVersion(std::string patch);

}  // namespace lupatch::patch
