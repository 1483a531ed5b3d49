// From a mod's pictures, records and containers to the bytes that each copy is to have.
#pragma once

#include "resolve/originals.h"
#include "resolve/remarks.h"

namespace lupatch {

/// `earlier` is what the mod came to before. A picture takes long to encode, so a result from there is used again if it
/// was made from the same file and the same original.
std::map<RecordKey, RecordChange> resolveArt(Originals& originals, const Mod& mod,
                                             const std::map<RecordKey, RecordChange>& earlier, Remarks& remarks);

}  // namespace lupatch
