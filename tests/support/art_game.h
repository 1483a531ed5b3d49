// The sample game, with ways to paint its textures, to change its other records and to look at both.
#pragma once

#include "files/asset.h"
#include "support/pictures.h"
#include "support/sandbox.h"

namespace lupatch::test {

class ArtGame : public SampleGame {
protected:
    static std::string hashOf(std::string_view name) { return fmt::format("{:08x}", nameHash(name)); }

    /// A square PNG in one colour, which every format holds exactly if each part is 0 or 255.
    static std::string plainPng(const Bytes& rgba, uint32_t side = 64) {
        return std::string(asText(texture::pngOf(plainPicture(side, side, rgba))));
    }

    /// A container with one script, which no game has.
    static std::string newContainer(int size) {
        return std::string(asText(containerWith({{"costume", fmt::format("size = {}", size)}})));
    }

    fs::path pathOf(const std::string& container) const { return game / "lu" / (container + ".lu"); }

    Bytes recordIn(const std::string& container, std::string_view name) const {
        const InputFile input(pathOf(container));
        const AssetReader assets(input);
        return assets.read(indexIn(assets.header(), name));
    }

    /// That of its first texel.
    Bytes colourIn(const std::string& container, std::string_view name = "fur") const {
        const Bytes texels = texture::pictureOf(recordIn(container, name)).rgba;
        return {texels.begin(), texels.begin() + 4};
    }

    /// As another modding tool would.
    void replaceRecord(const std::string& container, std::string_view name, const Bytes& bytes) const {
        const Bytes content = readFile(pathOf(container));
        const MemorySource before(content);
        const AssetReader assets(before);
        std::vector<lu::NewRecord> records;
        for (uint32_t i = 0; i < assets.header().records.size(); ++i) {
            const lu::Record& record = assets.header().records[i];
            records.push_back(
                {record.hash, record.type, record.flags, i == indexIn(assets.header(), name) ? bytes : assets.read(i)});
        }
        writeFile(pathOf(container), lu::buildContainer(records, {.format = assets.header().format}));
    }

    /// Writes a mod's source folder anew, and returns its path.
    std::string modWith(const std::string& name, const std::map<std::string, std::string>& files) const {
        fs::remove_all(root / name);
        file(name + "/mod.toml", fmt::format("name = '{}'\n", name));
        for (const auto& [path, content] : files) file(fmt::format("{}/{}", name, path), content);
        return at(name);
    }

    const std::string fur = hashOf("fur");
    const Bytes red = {255, 0, 0, 255};
    const Bytes green = {0, 255, 0, 255};
    const Bytes blue = {0, 0, 255, 255};

private:
    static uint32_t indexIn(const lu::Container& header, std::string_view name) {
        return static_cast<uint32_t>(std::ranges::find(header.records, nameHash(name), &lu::Record::hash) -
                                     header.records.begin());
    }
};

}  // namespace lupatch::test
