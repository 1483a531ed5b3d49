#pragma once

#include "decompiler/decompile.h"

namespace lupatch {

/// `authored`, a text of change/authored_text.h, as it is shown in place of `plain`. It has its HASH calls again, each
/// other hash is described as `plain` describes it, and the spans of the values are those in the new text.
decompiler::Decompiled restyled(const decompiler::Decompiled& plain, std::string_view authored);

}  // namespace lupatch
