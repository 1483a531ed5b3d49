// Writing the files of a disc image or an Xbox package into a folder.
#pragma once

#include <vector>

#include "platform/file.h"
#include "platform/parallel.h"

namespace lupatch {

struct ImageInfo {
    bool isPackage = false;
    /// The name that a package gives itself, made safe to show. Empty for a disc image.
    std::string displayName;

    std::string_view kindText() const { return isPackage ? "package" : "disc image"; }
};

struct ImageFile {
    /// With forward slashes.
    std::string path;
    uint64_t size = 0;
};

struct ImageListing {
    ImageInfo info;
    /// Sorted by path.
    std::vector<ImageFile> files;
    uint64_t totalBytes = 0;

    /// "12 files (3.4 MB)".
    std::string amountText() const;
};

/// Writes nothing. Refuses all that extracting would, but for damage inside a package's files.
ImageListing listImage(const fs::path& image);

struct Extraction {
    ImageListing listing;
    /// The folder to open, as a full path.
    fs::path folder;
    /// `nb1` or `pip`, and the game's title. Both are empty if the files are of neither game.
    std::string edition;
    std::string title;
    /// Whether it has a `default.xex` that an emulator can start.
    bool hasProgram = false;
};

/// The folder must be new or empty, and gets the files only once all are written. Progress is in megabytes, and is not
/// always reported on the calling thread. It may throw to cancel, which leaves nothing behind.
Extraction extractImage(const fs::path& image, const fs::path& folder, const Feedback& feedback = {},
                        Disk& disk = Disk::real());

}  // namespace lupatch
