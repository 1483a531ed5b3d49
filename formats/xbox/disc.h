// XDVDFS, the file system of Xbox discs. docs/reference/formats.md has the layout.
#pragma once

#include <memory>
#include <optional>

#include "xbox/file_system.h"

namespace lupatch::xbox {

constexpr std::string_view kDiscMark = "MICROSOFT*XBOX*MEDIA";

/// The byte at which the file system starts, or none if the file has none.
std::optional<uint64_t> findDiscStart(const ByteSource& image);

std::unique_ptr<FileSystem> openDisc(const ByteSource& image);

}  // namespace lupatch::xbox
