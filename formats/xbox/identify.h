// Tells from its content what a file is, among the things that people have a console game in.
#pragma once

#include <string>

#include "base/stream.h"

namespace lupatch::xbox {

enum class Medium : uint8_t {
    /// None of the others.
    Other,
    Disc,
    Package,
    GamesOnDemand,
    Ps3Disc,
    Ps3Package,
    /// An ISO 9660 image with no Xbox file system in it.
    OtherDisc,
    ZipWithImage,
    /// RAR, 7z, tar and the like, which lupatch cannot look into.
    OtherArchive,
};

struct Identity {
    Medium medium = Medium::Other;
    /// For a zip, the name of the image in it.
    std::string inner;

    bool isReadable() const { return medium == Medium::Disc || medium == Medium::Package; }
    /// A sentence that says what the file is and, unless it is readable, what to do with it. Empty for Medium::Other.
    std::string description() const;
};

/// Reads only a few small parts of the file.
Identity identify(const ByteSource& file);

}  // namespace lupatch::xbox
