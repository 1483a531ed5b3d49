// A texture record: its shape, and its levels as ordinary blocks. docs/reference/formats.md has the layout.
#pragma once

#include <optional>
#include <string_view>

#include "texture/picture.h"

namespace lupatch::texture {

/// The record's type in Naughty Bear, and in Panic in Paradise.
constexpr uint32_t kFirstGameType = 0x14200007;
constexpr uint32_t kSequelType = 0x34200007;
/// All that `shapeOf` reads.
constexpr size_t kHeadBytes = 0x40;

constexpr bool isTextureType(uint32_t type) {
    return type == kFirstGameType || type == kSequelType;
}

enum class Format : uint8_t { Dxt1, Dxt3, Dxt5, Argb8 };

/// DXT1, DXT3, DXT5 or ARGB8.
std::string_view formatName(Format format);

struct Shape {
    uint32_t width = 0;
    uint32_t height = 0;
    Format format = Format::Dxt1;
    /// The base included.
    uint32_t levels = 1;

    bool operator==(const Shape&) const = default;
};

/// From the start of a record that has `recordSize` bytes in all. None for one that is not understood.
std::optional<Shape> shapeOf(ByteView head, uint64_t recordSize);

// The rest raises an Error for a record that is not understood.

Picture pictureOf(ByteView record, uint32_t level = 0);
/// With every level, and the blocks unchanged.
Bytes ddsOf(ByteView record);
/// Whether taking the levels out and laying them into an empty record gives the same bytes.
bool rebuildsExactly(ByteView record);
/// A new record, for sample games, tests and benchmarks. The picture has the shape's size.
Bytes buildRecord(const Shape& shape, const Picture& picture);

}  // namespace lupatch::texture
