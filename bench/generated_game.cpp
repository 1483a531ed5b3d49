#include "generated_game.h"

#include <bit>
#include <cmath>
#include <random>

#include "base/hash.h"
#include "lu/build.h"
#include "sample_games.h"
#include "texture/record.h"

namespace lupatch::bench {
namespace {

constexpr uint32_t kSlice = 1 << 20;
constexpr uint32_t kAssetType = 0x14200007;
constexpr uint32_t kAssetFlags = 0x0CF000EF;

/// Stretches like compressed textures, vertex buffers and sound.
Bytes assetFiller(size_t size, std::mt19937& random) {
    Bytes bytes;
    uint32_t colour = 0;
    for (size_t i = 0; bytes.size() < size; ++i) {
        const auto draw = static_cast<uint32_t>(random());
        switch (bytes.size() / 40000 % 5) {
            case 0:
                appendU32be(bytes,
                            std::bit_cast<uint32_t>(std::round(std::sin(static_cast<float>(i) / 97) * 2000) / 64));
                break;
            case 1: appendU16be(bytes, static_cast<uint16_t>(i / 3 + draw % 7)); break;
            case 2: appendU32be(bytes, draw & 0x7F3F7F3F); break;
            default:
                colour += draw % 4 == 0 ? draw >> 8 & 0x08210821 : 0;
                appendU32be(bytes, colour);
                appendU32be(bytes, draw % 3 == 0 ? 0xAAAAAAAA : static_cast<uint32_t>(random()) & 0xF5FAF5FA);
        }
    }
    bytes.resize(size);
    return bytes;
}

std::string awardCall(std::string_view event, int points) {
    return fmt::format("engine.HazingScoreMgr_AddScoreWithComboSettings(GROUP, {}, PLAYER, {}.0, false, false)\n",
                       event, points);
}

lu::NewRecord generatedScript(const std::string& name, int seed) {
    std::string source = "Thing = {}\nfunction Thing:OnUsed()\n" + awardCall("SCORE_USED", seed) + "end\n";
    for (int i = 0; i < 20; ++i) {
        source += fmt::format(
            "function Thing:Step{0}(other) if self.state == {0} then other:Push{0}({1}.5, self.size * {2}) end end\n",
            i, seed + i, i + 2);
    }
    return lu::newScript(name, samples::compileLikeRetail(source));
}

std::string generatedBears() {
    constexpr int kRetailBears = 116;
    std::string source;
    for (int i = 0; i < kRetailBears; ++i) {
        source += fmt::format(
            "BEAR{0} = NPCDef('bear{0}', {1}, CLASS_JOCK, THREAT_LOW, FACTION_COP, 1, false, {{0.5, 0.25, 1.0}}, {2}, "
            "500, 1.5, 0.25, 0.5, 0.75, 'voice', 'uzi01')\n",
            i, nameHash(fmt::format("npc_names_bear{}", i)), 100 + i);
    }
    return source;
}

}  // namespace

Bytes generatedContainer(int number, int segments) {
    std::mt19937 random(number);
    std::vector<lu::NewRecord> first = {
        {1, kAssetType, kAssetFlags, assetFiller(4096 + random() % (kSlice - 131072), random)}};
    if (number < 12)
        first.push_back(lu::newScript("finishingscare", samples::compileLikeRetail(awardCall("SCORE_SCARE", 500))));
    if (number == 12)
        first.push_back(lu::newScript("naughtyisland_npcs", samples::compileLikeRetail(generatedBears())));
    if (number % 10 != 9) {
        first.push_back(generatedScript(fmt::format("thing{}", number), number));
        first.push_back(generatedScript(fmt::format("shared{}", number % 16), 1));
    }
    static const Bytes kTexture =
        texture::buildRecord({64, 64, texture::Format::Dxt1, 7}, texture::blankPicture({64, 64}));
    first.push_back({static_cast<uint32_t>(1000 + number), kAssetType, lu::kScriptFlags, kTexture});
    std::vector<lu::Record> records;
    Bytes slice;
    for (const lu::NewRecord& given : first) {
        slice.resize(alignUp(slice.size(), 16), lu::kGapByte);
        records.push_back({given.hash, given.type, static_cast<uint32_t>(given.bytes.size()),
                           static_cast<uint32_t>(slice.size()), given.flags});
        append(slice, given.bytes);
    }
    slice.resize(alignUp(slice.size(), 4096), lu::kGapByte);
    const auto imageSize = static_cast<uint32_t>(segments) * kSlice;
    records.push_back({2, kAssetType, imageSize - static_cast<uint32_t>(slice.size()),
                       static_cast<uint32_t>(slice.size()), kAssetFlags});
    append(slice, assetFiller(kSlice - slice.size(), random));

    // Segments without scripts are never decoded, so one serves for all.
    static const Bytes kFiller = lu::storeSlice(assetFiller(kSlice, random), kSlice, lzx::Level::Fast);
    const Bytes stored = lu::storeSlice(std::move(slice), kSlice, lzx::Level::Fast);
    std::vector<ByteView> views(segments, kFiller);
    views[0] = stored;
    return lu::assembleContainer(records, imageSize, views, {});
}

Bytes generatedLanguageFile(int number, std::string_view language, int count) {
    constexpr std::array<std::string_view, 8> kWords = {"bear", "the",   "naughty", "scare",
                                                        "île",  "party", "points",  "überall"};
    std::mt19937 random(nameHash(language) + number);
    lu::Strings strings;
    for (int i = 0; i < count; ++i) {
        // Every fifth string is in all containers, as the words of shared screens are.
        std::string& words = strings[nameHash(fmt::format("line_{}_{}", i % 5 == 0 ? 0 : number, i))];
        for (size_t left = 2 + random() % 12; left > 0; --left) words.append(kWords[random() % 8]).append(" ");
        words += fmt::format("{}-{}", number, i);
    }
    return lu::buildContainer(lu::newStrings(strings));
}

}  // namespace lupatch::bench
