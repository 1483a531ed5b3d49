// A mesh record: the textures that it uses, and moving its vertices. docs/reference/formats.md has the layout.
#pragma once

#include <map>
#include <vector>

#include "base/bytes.h"

namespace lupatch::mesh {

/// The record's type in Naughty Bear, and in Panic in Paradise.
constexpr uint32_t kFirstGameType = 0x04000007;
constexpr uint32_t kSequelType = 0x34000007;

constexpr bool isMeshType(uint32_t type) {
    return type == kFirstGameType || type == kSequelType;
}

/// The hashes of its parts' textures, sorted and each once. Empty for a record that is not understood.
std::vector<uint32_t> texturesOf(ByteView record);

/// New values for some vertices of one part. Each list of rows is empty, or has a row for each id.
struct VertexEdit {
    /// How many vertices the part has.
    uint32_t vertices = 0;
    std::vector<uint32_t> ids;
    std::vector<std::vector<double>> positions;
    std::vector<std::vector<double>> normals;
    std::vector<std::vector<double>> uvs;
};

/// The edits are by the parts' numbers. Raises an Error where one does not fit.
Bytes withVertices(ByteView record, const std::map<uint32_t, VertexEdit>& edits);

/// A new record with one part, for sample games and tests. Each position has three numbers.
Bytes buildRecord(const std::vector<std::vector<double>>& positions, const std::vector<uint32_t>& textures);

}  // namespace lupatch::mesh
