#pragma once

#include <string_view>
#include <vector>

namespace lupatch {

/// A file that the build put into the program; see scripts/cmake/Embed.cmake.
struct EmbeddedFile {
    std::string_view path;
    std::string_view text;
};

}  // namespace lupatch
