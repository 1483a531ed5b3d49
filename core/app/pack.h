// From an unpacked folder back to a container.
#pragma once

#include "app/deliver.h"

namespace lupatch {

struct Packed {
    /// The folder's files that differ from what was unpacked.
    std::vector<std::string> editedFiles;
    Effects effects;
};

/// Over the file that was unpacked, the folder's edits are a change like any other, and all else that has been shipped
/// to that file stays. Any other file is replaced as a whole, and a new one is simply written.
Packed packContainer(const fs::path& folder, const fs::path& container, const Delivery& delivery,
                     const Feedback& feedback = {});

}  // namespace lupatch
