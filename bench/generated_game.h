#pragma once

#include "base/bytes.h"

namespace lupatch::bench {

/// A container of `segments` MiB of asset-like filler. Nine in ten have scripts at a random place in their first
/// segment: one of their own, with 60 numbers, and one that many share. The first twelve also have `finishingscare`.
Bytes generatedContainer(int number, int segments);

/// That container's words in one language: `count` strings, each of which ends in "NUMBER-POSITION".
Bytes generatedLanguageFile(int number, std::string_view language, int count);

}  // namespace lupatch::bench
