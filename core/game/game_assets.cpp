#include "game/game_assets.h"

#include "texture/record.h"

namespace lupatch {

std::vector<AssetCopy> assetsIn(const GameFile& file, const lu::Container& header) {
    std::vector<AssetCopy> copies;
    for (uint32_t i = 0; i < header.records.size(); ++i) {
        const lu::Record& record = header.records[i];
        if (record.hasBytes() && isAssetType(record.type) &&
            !std::ranges::binary_search(file.scripts, i, {}, &Script::slot))
            copies.push_back({AssetId::of(record), &file, i, record.offset});
    }
    return copies;
}

GameAssets::GameAssets(const Game& game) {
    for (const GameFile& file : game.files()) {
        if (file.kind != FileKind::Container || !file.isReadable()) continue;
        const lu::Container header = within(file.name, [&] { return lu::readContainer(*file.openBytes()); });
        formats_.insert(header.format);
        std::ranges::copy(assetsIn(file, header), std::back_inserter(copies_));
    }
    std::ranges::stable_sort(copies_, {}, &AssetCopy::id);
}

std::vector<AssetCopy> GameAssets::copiesOf(AssetId id) const {
    std::vector<AssetCopy> found;
    auto copy = std::ranges::lower_bound(copies_, id, {}, &AssetCopy::id);
    for (; copy != copies_.end() && copy->id == id; ++copy) found.push_back(*copy);
    return found;
}

std::vector<AssetCopy> GameAssets::copiesOfTexture(uint32_t hash) const {
    std::vector<AssetCopy> found = copiesOf({texture::kFirstGameType, hash});
    std::ranges::copy(copiesOf({texture::kSequelType, hash}), std::back_inserter(found));
    std::ranges::stable_sort(found, {}, &AssetCopy::file);
    return found;
}

void forEachAsset(const std::vector<AssetCopy>& copies, std::string_view stage, const Feedback& feedback,
                  const std::function<void(size_t, Bytes)>& work) {
    // Neighbours share segments, so one thread takes each stretch of an image. A stretch is short enough that one large
    // container still keeps every core busy.
    constexpr uint32_t kStretchBytes = 4 << 20;
    std::map<std::pair<const GameFile*, uint32_t>, std::multimap<uint32_t, size_t>> byStretch;
    for (size_t i = 0; i < copies.size(); ++i)
        byStretch[{copies[i].file, copies[i].offset / kStretchBytes}].emplace(copies[i].offset, i);
    std::vector<const std::multimap<uint32_t, size_t>*> stretches;
    for (const auto& entry : byStretch) stretches.push_back(&entry.second);

    forEachIndex(stretches.size(), stage, feedback, [&](size_t turn) {
        const GameFile& file = *copies[stretches[turn]->begin()->second].file;
        const std::unique_ptr<ByteSource> bytes = within(file.name, [&] { return file.openBytes(); });
        const AssetReader reader = within(file.name, [&] { return AssetReader(*bytes); });
        for (const auto& entry : *stretches[turn]) {
            const AssetCopy& copy = copies[entry.second];
            work(entry.second, within(file.name, [&] {
                     if (reader.locate(copy.id, copy.index) != copy.index) failAsChangedSinceRead();
                     return reader.read(copy.index);
                 }));
        }
    });
}

}  // namespace lupatch
