#pragma once

#include "platform/paths.h"
#include "widgets/dialogs.h"

namespace lupatch::gui {

struct PathRequest {
    enum class Want : uint8_t { Folder, File, NewFile };

    std::string title;
    Want want = Want::File;
    /// For a new file, with the extension that it should have, or for a new folder.
    std::string suggestedName;
};

/// `take` is not called if the user cancels. Replacing a file needs a second yes.
void pickPath(Dialogs& dialogs, const PathRequest& request, std::function<void(const fs::path&)> take);

}  // namespace lupatch::gui
