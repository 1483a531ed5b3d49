#include "mods/make_art.h"

#include "base/text.h"
#include "lu/difference.h"
#include "mods/mod_art.h"
#include "platform/memo.h"
#include "platform/whole_file.h"
#include "texture/import.h"
#include "texture/record.h"

namespace lupatch {
namespace {

/// None if no picture gives these very bytes, as when the header has changed.
std::optional<Bytes> pictureGiving(ByteView original, const Bytes& changed, std::optional<Bytes> imported) {
    const std::optional<texture::Shape> shape = texture::shapeOf(original, original.size());
    if (!shape || shape != texture::shapeOf(changed, changed.size())) return std::nullopt;
    const auto givesIt = [&](ByteView file) {
        return !texture::showsTheSame(original, file) && texture::importPicture(original, file).record == changed;
    };
    if (imported && givesIt(*imported)) return imported;
    if (Bytes png = texture::pngOf(texture::pictureOf(changed)); givesIt(png)) return png;
    if (Bytes dds = texture::ddsOf(changed); givesIt(dds)) return dds;
    return std::nullopt;
}

ModAsset assetFor(AssetId id, ByteView original, const Bytes& changed, std::optional<Bytes> imported) {
    std::optional<Bytes> picture =
        texture::isTextureType(id.type) ? pictureGiving(original, changed, std::move(imported)) : std::nullopt;
    if (picture) return {.id = {texture::kFirstGameType, id.hash}, .content = Blob::of(std::move(*picture))};
    return {.form = ModAsset::Form::Difference, .id = id, .content = Blob::of(lu::differenceOf(original, changed))};
}

}  // namespace

void addChangedAssets(const Game& original, const std::vector<AssetDifference>& differences, const PictureOf& pictureOf,
                      Mod& mod) {
    std::vector<AssetCopy> copies;
    for (const AssetDifference& difference : differences) copies.push_back(difference.before);
    Memo<ModAsset> memo;
    std::vector<std::shared_ptr<const ModAsset>> made(copies.size());
    forEachAsset(copies, "Comparing", {}, [&](size_t i, const Bytes& before) {
        const AssetDifference& difference = differences[i];
        made[i] = memo.get(difference.after.id.name() + digestOf(before) + difference.digest, [&] {
            const Bytes after = AssetReader(*difference.after.file->openBytes()).read(difference.after.index);
            return assetFor(difference.before.id, before, after, pictureOf(difference.digest));
        });
    });

    std::map<std::pair<AssetId, Digest>, ModAsset> distinct;
    for (size_t i = 0; i < copies.size(); ++i) {
        ModAsset& asset = distinct.try_emplace({made[i]->id, made[i]->content.digest}, *made[i]).first->second;
        asset.only.push_back(copies[i].file->name);
    }
    for (auto& [key, asset] : distinct) {
        const GameAssets& assets = original.assets();
        const bool isPicture = asset.form == ModAsset::Form::Picture;
        if (asset.only.size() == (isPicture ? assets.copiesOfTexture(asset.id.hash) : assets.copiesOf(asset.id)).size())
            asset.only.clear();
        asset.file = pathForAsset(mod, asset);
        mod.assets.push_back(std::move(asset));
    }
}

void addNewContainers(const Game& original, const Game& modded, Mod& mod) {
    if (!original.scope().file.empty() || !modded.scope().file.empty()) return;
    std::set<std::string> known;
    for (const GameFile& file : original.files()) known.insert(lowerCase(stemOf(file.name)));
    for (const GameFile& file : modded.files()) {
        if (file.kind != FileKind::Container || !known.insert(lowerCase(stemOf(file.name))).second) continue;
        // What mods and edits have changed in it since travels by name, as it does for every other container.
        const fs::path first = file.addedAs.empty() ? file.path : file.originalPath.value_or(file.path);
        const fs::path beside = fs::path(file.path).replace_extension(".cu");
        for (const auto& [path, content] : {std::pair(file.path, first), std::pair(beside, beside)}) {
            const std::string name = "files/lu/" + pathText(path.filename());
            if (pathExists(content))
                within(file.name,
                       [&, &from = content] { addArtFile(name, readFile(from, limits::kModFileBytes), {}, mod); });
        }
    }
}

}  // namespace lupatch
