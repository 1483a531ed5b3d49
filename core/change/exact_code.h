// The stored form of ExactCode: how to get an author's very bytes from the script that the author started with.
#pragma once

#include "change/change_set.h"
#include "change/follow.h"

namespace lupatch {

struct ExactScript {
    Payload payload;
    Origins origins;
};

/// About as large as what differs between the two.
Bytes exactRecipe(const Payload& from, const ExactScript& script);
ExactScript followRecipe(const Payload& from, ByteView recipe);

}  // namespace lupatch
