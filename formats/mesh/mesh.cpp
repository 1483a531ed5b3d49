#include "mesh/mesh.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <set>

#include "base/limits.h"
#include "mesh/half_float.h"

namespace lupatch::mesh {
namespace {

constexpr std::string_view kMeshSubject = "the mesh";
constexpr uint32_t kShadowModel = 2;
constexpr uint32_t kPartTag = 0x34200001;
constexpr uint32_t kTextureTag = 0x04200007;
constexpr uint32_t kBuffersMark = 0xAABBCCDD;
constexpr uint32_t kEndOfElements = 0xFFFFFFFF;

// From the start of a part.
constexpr size_t kSphereAt = 0x20;
constexpr size_t kRadiusAt = 0x2C;
constexpr size_t kMarkOffsetAt = 0x40;
constexpr size_t kDescriptionOffsetAt = 0x4C;

struct MeshPart {
    size_t at = 0;
    bool isShadow = false;
};

struct ElementType {
    uint32_t code;
    size_t numbers;
    bool isHalf;

    size_t numberBytes() const { return isHalf ? 2 : 4; }
};
constexpr uint32_t kThreeFloats = 0x2A23B9;
constexpr uint32_t kTwoHalves = 0x2C235F;
constexpr std::array<ElementType, 6> kElementTypes = {{{0x2C83A4, 1, false},
                                                       {0x2C23A5, 2, false},
                                                       {kThreeFloats, 3, false},
                                                       {0x1A23A6, 4, false},
                                                       {kTwoHalves, 2, true},
                                                       {0x1A2360, 4, true}}};

/// What an element of a vertex is for.
struct ElementUsage {
    uint8_t code;
    std::string_view name;
    /// An element may have room for more, which then keep their values unless a row gives them.
    size_t usualNumbers;
};
constexpr ElementUsage kPositionUsage = {0, "position", 3};
constexpr ElementUsage kNormalUsage = {3, "normal", 3};
constexpr ElementUsage kUvUsage = {5, "UV", 2};

struct VertexBuffer {
    size_t at = 0;
    size_t stride = 0;
    uint32_t vertices = 0;
    size_t elementsAt = 0;
    uint32_t elements = 0;
};

/// Where one element of each vertex lies in the record.
struct VertexColumn {
    size_t at;
    size_t stride;
    ElementType type;

    size_t offsetOf(size_t vertex, size_t number) const { return at + vertex * stride + number * type.numberBytes(); }
};

std::vector<MeshPart> meshPartsOf(ByteView record) {
    Reader models(record, kMeshSubject);
    const uint32_t modelsAt = models.u32be();
    const uint32_t modelCount = models.u32be();
    models.seek(modelsAt);
    std::vector<MeshPart> parts;
    for (uint32_t model = 0; model < modelCount; ++model) {
        const uint32_t id = models.u32be();
        models.u32be();  // its hash
        Reader list(record, kMeshSubject);
        list.seek(models.u32be());
        const uint32_t count = models.u32be();
        limits::require(parts.size() + uint64_t{count}, limits::kMeshParts, "the number of the mesh's parts");
        for (uint32_t i = 0; i < count; ++i) {
            if (list.u32be() != kPartTag) fail("the mesh has a part of a kind that lupatch does not understand");
            parts.push_back({list.u32be(), id == kShadowModel});
        }
    }
    return parts;
}

/// The mark ends a part's textures, and the places of its buffers follow it.
size_t markOf(ByteView record, const MeshPart& part) {
    Reader in(record, kMeshSubject);
    const uint32_t at = in.seek(part.at + kMarkOffsetAt).u32be();
    if (in.seek(at).u32be() != kBuffersMark) fail("its vertices are not where lupatch expects them");
    return at;
}

VertexBuffer vertexBufferOf(ByteView record, const MeshPart& part) {
    Reader in(record, kMeshSubject);
    VertexBuffer buffer;
    buffer.at = in.seek(markOf(record, part) + 4).u32be();
    const uint32_t bytes = in.u32be();
    in.seek(buffer.at).take(bytes);

    const size_t descriptionAt = in.seek(part.at + kDescriptionOffsetAt).u32be();
    buffer.stride = in.seek(descriptionAt).u32be();
    buffer.elementsAt = in.seek(descriptionAt + 16).u32be();
    buffer.elements = in.u32be();
    buffer.vertices = in.seek(descriptionAt + 28).u32be();
    if (uint64_t{buffer.vertices} * buffer.stride > bytes)
        fail("its {} vertices of {} bytes do not fit in their {} bytes", buffer.vertices, buffer.stride, bytes);
    return buffer;
}

VertexColumn vertexColumnOf(ByteView record, const VertexBuffer& buffer, const ElementUsage& usage) {
    Reader in(record, kMeshSubject);
    in.seek(buffer.elementsAt);
    for (uint32_t i = 0; i < buffer.elements; ++i) {
        const uint16_t stream = in.u16be();
        const uint16_t offset = in.u16be();
        const uint32_t code = in.u32be();
        if (code == kEndOfElements) break;
        const ByteView methodUsageAndIndex = in.take(4);
        if (stream != 0 || methodUsageAndIndex[1] != usage.code || methodUsageAndIndex[2] != 0) continue;
        for (const ElementType& type : kElementTypes) {
            if (type.code != code) continue;
            if (offset + type.numbers * type.numberBytes() > buffer.stride)
                fail("its {} lies outside the vertex", usage.name);
            return {buffer.at + offset, buffer.stride, type};
        }
        fail("its {} is of type 0x{:X}, which lupatch cannot write", usage.name, code);
    }
    fail("its vertices have no {}", usage.name);
}

double meshNumberAt(ByteView record, size_t at, bool isHalf = false) {
    Reader in(record, kMeshSubject);
    in.seek(at);
    return isHalf ? valueOfHalf(in.u16be()) : std::bit_cast<float>(in.u32be());
}

void storeMeshNumber(Bytes& record, size_t at, double value, bool isHalf = false) {
    if (!std::isfinite(value)) fail("{} is not a finite number", value);
    if (std::abs(value) > (isHalf ? kLargestHalf : std::numeric_limits<float>::max()))
        fail("{} is too large for the mesh's {}-bit numbers", value, isHalf ? 16 : 32);
    if (!isHalf) return storeU32be(record, at, std::bit_cast<uint32_t>(static_cast<float>(value)));
    const uint16_t half = halfOf(value);
    record.at(at) = static_cast<uint8_t>(half >> 8);
    record.at(at + 1) = static_cast<uint8_t>(half);
}

void storeVertexRows(Bytes& record, const VertexBuffer& buffer, const ElementUsage& usage,
                     const std::vector<uint32_t>& ids, const std::vector<std::vector<double>>& rows) {
    if (rows.empty()) return;
    if (rows.size() != ids.size()) fail("the edit has {} ids, but {} {} rows", ids.size(), rows.size(), usage.name);
    const VertexColumn column = vertexColumnOf(record, buffer, usage);
    for (size_t i = 0; i < ids.size(); ++i) {
        const std::vector<double>& row = rows[i];
        if (row.size() > column.type.numbers || row.size() < std::min(usage.usualNumbers, column.type.numbers))
            fail("the {} of vertex {} has {} numbers, and the mesh stores {}", usage.name, ids[i], row.size(),
                 column.type.numbers);
        for (size_t number = 0; number < row.size(); ++number)
            storeMeshNumber(record, column.offsetOf(ids[i], number), row[number], column.type.isHalf);
    }
}

/// The game does not draw a part whose sphere is out of view, so the sphere has to hold every vertex.
void growSphere(Bytes& record, const MeshPart& part, const VertexBuffer& buffer) {
    const VertexColumn positions = vertexColumnOf(record, buffer, kPositionUsage);
    double farthest = 0;
    for (uint32_t vertex = 0; vertex < buffer.vertices; ++vertex) {
        double squares = 0;
        for (size_t axis = 0; axis < std::min<size_t>(3, positions.type.numbers); ++axis) {
            const double apart = meshNumberAt(record, positions.offsetOf(vertex, axis), positions.type.isHalf) -
                                 meshNumberAt(record, part.at + kSphereAt + 4 * axis);
            squares += apart * apart;
        }
        farthest = std::max(farthest, std::sqrt(squares));
    }
    const size_t radiusAt = part.at + kRadiusAt;
    if (farthest <= meshNumberAt(record, radiusAt)) return;
    storeMeshNumber(record, radiusAt, farthest);
    const auto nearest = static_cast<float>(farthest);
    if (nearest < farthest)
        storeMeshNumber(record, radiusAt, std::nextafter(nearest, std::numeric_limits<float>::infinity()));
}

void editMeshPart(Bytes& record, const MeshPart& part, const VertexEdit& edit) {
    if (part.isShadow) fail("it belongs to the shadow, which cannot be edited");
    const VertexBuffer buffer = vertexBufferOf(record, part);
    if (edit.vertices != buffer.vertices)
        fail("it has {} vertices, but the edit is for one with {}", buffer.vertices, edit.vertices);
    for (const uint32_t id : edit.ids) {
        if (id >= buffer.vertices) fail("it has {} vertices, so there is no vertex {}", buffer.vertices, id);
    }
    storeVertexRows(record, buffer, kPositionUsage, edit.ids, edit.positions);
    storeVertexRows(record, buffer, kNormalUsage, edit.ids, edit.normals);
    storeVertexRows(record, buffer, kUvUsage, edit.ids, edit.uvs);
    if (!edit.positions.empty()) growSphere(record, part, buffer);
}

std::vector<uint32_t> texturesOfParts(ByteView record, std::vector<MeshPart> parts) {
    std::set<uint32_t> textures;
    Reader in(record, kMeshSubject);
    // In the order of their places, so that nothing is searched twice where a damaged record's parts overlap.
    std::ranges::sort(parts, {}, &MeshPart::at);
    size_t at = 0;
    for (const MeshPart& part : parts) {
        const size_t mark = markOf(record, part);
        for (at = std::max(at, part.at); at + 8 <= mark; at += 4) {
            const uint32_t hash = in.seek(at).u32be();
            if (in.u32be() == kTextureTag) textures.insert(hash);
        }
    }
    return {textures.begin(), textures.end()};
}

}  // namespace

std::vector<uint32_t> texturesOf(ByteView record) {
    try {
        return texturesOfParts(record, meshPartsOf(record));
    } catch (const Error&) {
        return {};
    }
}

Bytes withVertices(ByteView record, const std::map<uint32_t, VertexEdit>& edits) {
    const std::vector<MeshPart> parts = meshPartsOf(record);
    Bytes changed = toBytes(record);
    for (const auto& numbered : edits) {
        const uint32_t number = numbered.first;
        if (number >= parts.size()) fail("the mesh has no part {}; it has {}, counted from 0", number, parts.size());
        within(fmt::format("part {}", number), [&] { editMeshPart(changed, parts[number], numbered.second); });
    }
    return changed;
}

Bytes buildRecord(const std::vector<std::vector<double>>& positions, const std::vector<uint32_t>& textures) {
    constexpr uint32_t kModelAt = 0x20;
    constexpr uint32_t kPartListAt = 0x30;
    constexpr uint32_t kPartAt = 0x40;
    constexpr uint32_t kTexturesAt = 0xA0;
    // A position and a normal as floats, and a UV as halves.
    constexpr uint32_t kStride = 28;
    const auto vertices = static_cast<uint32_t>(positions.size());
    const auto markAt = static_cast<uint32_t>(kTexturesAt + 8 * textures.size());
    const uint32_t descriptionAt = markAt + 20;
    const uint32_t elementsAt = descriptionAt + 36;
    const uint32_t verticesAt = elementsAt + 4 * 12;

    Bytes record(verticesAt + size_t{vertices} * kStride);
    const auto put = [&](size_t at, std::initializer_list<uint32_t> words) {
        for (const uint32_t word : words) storeU32be(record, std::exchange(at, at + 4), word);
    };
    put(0, {kModelAt, 1});
    put(kModelAt, {1, 0, kPartListAt, 1});
    put(kPartListAt, {kPartTag, kPartAt});
    put(kPartAt + kMarkOffsetAt, {markAt});
    put(kPartAt + kDescriptionOffsetAt, {descriptionAt});
    for (size_t i = 0; i < textures.size(); ++i) put(kTexturesAt + 8 * i, {textures[i], kTextureTag});
    put(markAt, {kBuffersMark, verticesAt, vertices * kStride, static_cast<uint32_t>(record.size()), 0});
    put(descriptionAt, {kStride, 0, 0, 0, elementsAt, 4, 0, vertices, 0});
    put(elementsAt, {0, kThreeFloats, uint32_t{kPositionUsage.code} << 16});
    put(elementsAt + 12, {12, kThreeFloats, uint32_t{kNormalUsage.code} << 16});
    put(elementsAt + 24, {24, kTwoHalves, uint32_t{kUvUsage.code} << 16});
    put(elementsAt + 36, {0xFF0000, kEndOfElements, 0});

    VertexEdit edit{.vertices = vertices, .positions = positions};
    for (uint32_t id = 0; id < vertices; ++id) edit.ids.push_back(id);
    return withVertices(record, {{0, edit}});
}

}  // namespace lupatch::mesh
