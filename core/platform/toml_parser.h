// toml++, made safe for strangers' files. A file that includes this cannot share a unity batch.
#pragma once

// toml++ 3.3 asserts, or in a release build assumes, that a table's header is well formed, and only then checks it.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

namespace lupatch {

/// toml++ 3.3 has undefined behaviour on some letters outside ASCII, so they pass through it as %XX. Every key and
/// string of the result must go through `unescapeToml`.
toml::table parseEscapedToml(std::string_view text);
std::string unescapeToml(std::string_view parsed);

}  // namespace lupatch
