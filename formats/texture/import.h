// From a picture that somebody saved to a texture record.
#pragma once

#include <string>
#include <vector>

#include "base/bytes.h"

namespace lupatch::texture {

struct Imported {
    /// Of the same size, format and number of levels, with every byte that is no texel kept.
    Bytes record;
    /// What the user should know: that the picture was scaled, or that alpha was lost.
    std::vector<std::string> notes;
};

/// The record with the PNG or DDS `file` in all its levels. The same input always gives the same bytes.
Imported importPicture(ByteView record, ByteView file);

/// Whether the file shows just what the record does, as one that was exported and not painted on does.
bool showsTheSame(ByteView record, ByteView file);

}  // namespace lupatch::texture
