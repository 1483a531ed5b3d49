#include "game/texture_list.h"

#include <charconv>

#include "base/text.h"
#include "game/index.h"
#include "lua/analysis/packing.h"
#include "mesh/mesh.h"

namespace lupatch {
namespace {

/// A texture with its shape, or a mesh with its textures.
struct ArtRecord {
    AssetCopy copy;
    texture::Shape shape;
    std::vector<uint32_t> textures;
};

void transferArt(auto& codec, auto& art) {
    transfer(codec, art.copy.id.type, art.copy.id.hash, art.copy.index, art.copy.offset, art.shape.width,
             art.shape.height, art.shape.format, art.shape.levels, art.textures);
}

/// In the form that the index keeps.
Bytes packedArtOf(const GameFile& file) {
    const std::unique_ptr<ByteSource> bytes = file.openBytes();
    const lu::Container header = lu::readContainer(*bytes);
    std::vector<AssetCopy> copies = assetsIn(file, header);
    std::erase_if(copies, [](const AssetCopy& copy) {
        return !texture::isTextureType(copy.id.type) && !mesh::isMeshType(copy.id.type);
    });
    std::ranges::stable_sort(copies, {}, &AssetCopy::offset);
    const auto wantedOf = [&](const AssetCopy& copy) -> uint64_t {
        const uint32_t size = header.records[copy.index].size;
        return mesh::isMeshType(copy.id.type) ? size : std::min<uint64_t>(size, texture::kHeadBytes);
    };
    std::vector<size_t> wanted(header.segments.size());
    for (const AssetCopy& copy : copies) {
        const uint64_t end = copy.offset + wantedOf(copy);
        for (uint64_t i = copy.offset / header.window; i < wanted.size() && i * header.window < end; ++i)
            wanted[i] = std::max<size_t>(wanted[i], std::min<uint64_t>(header.window, end - i * header.window));
    }
    lu::Image image(*bytes, header);
    image.expectOnly(std::move(wanted));

    Packer out;
    for (const AssetCopy& copy : copies) {
        const Bytes start = image.read(copy.offset, wantedOf(copy));
        ArtRecord art{copy};
        if (mesh::isMeshType(copy.id.type)) {
            art.textures = mesh::texturesOf(start);
        } else if (const std::optional<texture::Shape> shape =
                       texture::shapeOf(start, header.records[copy.index].size)) {
            art.shape = *shape;
        } else {
            continue;
        }
        transferArt(out, art);
    }
    return std::move(out.bytes);
}

}  // namespace

std::vector<std::string> ListedTexture::containers() const {
    std::vector<std::string> names;
    for (const AssetCopy& copy : copies) names.emplace_back(stemOf(copy.file->name));
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

TextureList listTextures(const Game& game, const Feedback& feedback) {
    const std::vector<GameFile>& files = game.files();
    Index index(game.scope(), game.catalog(), "-textures");
    std::vector<Bytes> packed(files.size());
    std::vector<std::string> failures(files.size());
    forEachIndex(files.size(), "Listing textures", feedback, [&](size_t i) {
        const GameFile& file = files[i];
        if (file.kind != FileKind::Container || !file.isReadable()) return;
        try {
            packed[i] = file.content ? packedArtOf(file) : index.notesOn(file.path, [&] { return packedArtOf(file); });
        } catch (const Error& error) {
            failures[i] = error.what();
        }
    });
    index.save();

    TextureList list;
    std::map<uint32_t, ListedTexture> byHash;
    for (size_t i = 0; i < files.size(); ++i) {
        if (!failures[i].empty()) list.problems.push_back({files[i].name, failures[i]});
        for (Unpacker in{{packed[i], "the index"}}; in.reader.remaining() != 0;) {
            ArtRecord art{{.file = &files[i]}};
            transferArt(in, art);
            for (const uint32_t hash : art.textures) byHash[hash].meshes.insert(art.copy.id.hash);
            if (mesh::isMeshType(art.copy.id.type)) continue;
            ListedTexture& listed = byHash[art.copy.id.hash];
            listed.hash = art.copy.id.hash;
            if (listed.copies.empty()) listed.shape = art.shape;
            listed.copies.push_back(art.copy);
        }
    }
    for (auto& entry : byHash) {
        if (!entry.second.copies.empty()) list.textures.push_back(std::move(entry.second));
    }
    return list;
}

std::optional<uint32_t> hashAtStartOf(std::string_view name) {
    constexpr ptrdiff_t kDigits = 8;
    if (name.starts_with("0x") || name.starts_with("0X")) name.remove_prefix(2);
    uint32_t hash = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), hash, 16);
    return error == std::errc() && end - name.data() == kDigits ? std::optional(hash) : std::nullopt;
}

}  // namespace lupatch
