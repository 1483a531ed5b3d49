// The folder that an image is extracted into. Files are written to a hidden folder first, so that the target never
// looks like a game before it is a whole one.
//
// For a new target the hidden folder lies beside it, and one rename makes it the target. A target that exists may be a
// drive or someone's current folder, so it is not replaced. The hidden folder then lies inside it, is renamed to show
// that it is complete, and is emptied into it. No command opens the target until the hidden folder is gone.
#pragma once

#include "platform/file.h"
#include "platform/parallel.h"

namespace lupatch {

class ExtractionFolder {
public:
    /// Refuses a target that holds anything. Waits for another extraction into it, and clears what a killed one left.
    ExtractionFolder(const fs::path& target, const Feedback& feedback, Disk& disk);
    /// Removes all that was written, unless it is complete.
    ~ExtractionFolder();
    ExtractionFolder(const ExtractionFolder&) = delete;
    ExtractionFolder& operator=(const ExtractionFolder&) = delete;

    /// Where to write the files.
    const fs::path& hidden() const { return hidden_; }
    void publish();

    /// If an extraction stopped after it had written everything, moves the rest of its files into the target and
    /// returns true.
    static bool finishInterrupted(const fs::path& target, Disk& disk);

private:
    void requireEmptyTarget() const;

    Disk& disk_;
    fs::path target_;
    fs::path hidden_;
    std::optional<FolderLock> lock_;
    bool isComplete_ = false;
};

}  // namespace lupatch
