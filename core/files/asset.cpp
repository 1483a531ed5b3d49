#include "files/asset.h"

#include "lu/text_record.h"
#include "mesh/mesh.h"
#include "texture/record.h"

namespace lupatch {

std::string AssetId::name() const {
    if (texture::isTextureType(type)) return fmt::format("texture.{:08x}", hash);
    if (mesh::isMeshType(type)) return fmt::format("mesh.{:08x}", hash);
    switch (type) {
        case 0x04000001: return fmt::format("skeleton.{:08x}", hash);
        case 0x04300000: return fmt::format("animation.{:08x}", hash);
        case 0x04C00008: return fmt::format("sound.{:08x}", hash);
        case 0x04D00001: return fmt::format("movie.{:08x}", hash);
        default: return fmt::format("record.{:08x}.{:08x}", type, hash);
    }
}

bool isAssetType(uint32_t type) {
    return type != lu::kScriptType && !lu::holdsText({.type = type, .size = 1});
}

std::optional<uint32_t> AssetReader::locate(AssetId id, uint32_t index) const {
    const std::vector<lu::Record>& records = header_.records;
    const auto isIt = [&](const lu::Record& record) {
        return !record.isExternal() && (id == AssetId() || AssetId::of(record) == id);
    };
    if (index < records.size() && isIt(records[index])) return index;
    if (id == AssetId() || std::ranges::count_if(records, isIt) != 1) return std::nullopt;
    return static_cast<uint32_t>(std::ranges::find_if(records, isIt) - records.begin());
}

Bytes AssetReader::read(uint32_t index) const {
    return image_.read(header_.records.at(index).offset, header_.records.at(index).size);
}

std::optional<Bytes> AssetReader::read(AssetId id, uint32_t index) const {
    const std::optional<uint32_t> found = locate(id, index);
    return found ? std::optional(read(*found)) : std::nullopt;
}

}  // namespace lupatch
