#include "sample_games.h"

#include <random>

#include "base/encoding.h"
#include "base/hash.h"
#include "base/text.h"
#include "embedded/samples.h"
#include "lu/build.h"
#include "lua/compiler.h"
#include "platform/whole_file.h"
#include "sample_art.h"
#include "sample_text.h"

namespace lupatch::samples {
namespace {

std::string_view sampleText(std::string_view path) {
    const auto file = std::ranges::find(embedded::samples(), path, &EmbeddedFile::path);
    if (file == embedded::samples().end()) fail("there is no sample named {}", path);
    return file->text;
}

void addTexts(std::string_view folder, std::string_view as, Files& files) {
    for (const EmbeddedFile& file : embedded::samples()) {
        if (file.path.starts_with(folder))
            files[fmt::format("{}{}", as, file.path.substr(folder.size()))] = toBytes(file.text);
    }
}

/// Scripts sit among records that lupatch does not understand, as they do in the game.
lu::NewRecord filler(std::string_view name, size_t size) {
    constexpr uint32_t kTextureType = 0x14200007;
    constexpr uint32_t kAlignedTo4096 = 0x0CF000EF;
    std::minstd_rand random(nameHash(name));
    Bytes pixels;
    while (pixels.size() < size) {
        const auto draw = random();
        pixels.resize(std::min<size_t>(size, pixels.size() + 1 + draw % 61), static_cast<uint8_t>(draw >> 8 & 0x3F));
    }
    return {nameHash(name), kTextureType, kAlignedTo4096, std::move(pixels)};
}

Bytes containerOf(std::string_view name, std::vector<lu::NewRecord> scripts, size_t fillerSize, bool isSequel,
                  const lu::BuildOptions& options = {}) {
    scripts.insert(scripts.begin(), filler(fmt::format("{}_diffuse", name), fillerSize));
    scripts.push_back(filler(fmt::format("{}_normal", name), 3000));
    std::ranges::move(artOf(name, isSequel), std::back_inserter(scripts));
    return lu::buildContainer(scripts, options);
}

}  // namespace

Bytes compileLikeRetail(std::string_view source) {
    lua::Chunk chunk = lua::compile(source);
    lua::shareConstants(chunk.main);
    lua::stripDebugData(chunk.main);
    return lua::writeChunk(chunk);
}

Files naughtyBear() {
    Files files;
    const auto add = [&](const std::string& name, std::initializer_list<std::string_view> scripts,
                         size_t fillerSize = 6000) {
        std::vector<lu::NewRecord> records;
        for (const std::string_view script : scripts) {
            records.push_back(lu::newScript(script, compileLikeRetail(sampleText(fmt::format("nb1/{}.lua", script)))));
        }
        files["lu/" + name + ".lu"] = containerOf(name, std::move(records), fillerSize, false);
    };
    add("global", {"scoremanager", "gamemodes", "scoreevents", "characterclasses", "npc"});
    // Large enough that its scripts lie in a second segment.
    add("naughtyisland", {"naughtyisland_npcbase", "librarygameevents", "naughtyisland_npcs"}, 1'100'000);
    for (const std::string bear : {"normal", "cop", "ninja", "zombie", "pirate", "army", "alien", "robot", "agent",
                                   "vampire", "danger", "uni"}) {
        add(bear + "bear", {"finishingscare"});
    }
    add("naughtybear", {"hatbonus", "init_unlockable"});
    add("ep1story", {"ep1_story_rules"});
    add("ep2story", {"ep2_story_rules", "ep2story_npcs"});
    add("ep1challenge1", {"ep1_cha1_rules", "ep1cha1_npcs"});
    add("healthpickup", {"healthpickup"});
    add("powerpill", {"powerpill"});
    files.merge(naughtyBearText());
    addTexts("plays/", "plays/", files);
    return files;
}

Files panicInParadise() {
    // As in retail: Latin-1 source, here with CRLF.
    const auto script = [](std::string_view name) {
        const std::string text = replaceAll(std::string(sampleText(fmt::format("pip/{}.lua", name))), "\n", "\r\n");
        return lu::newScript(name, encodeText(text, {Encoding::Windows1252}));
    };
    const lu::BuildOptions luh{.format = lu::Format::Luh};
    Files files = {
        {"lu/global.lu", containerOf("global", {script("gamemodes"), script("firearms")}, 6000, true, luh)},
        {"lu/levelcommon.lu",
         containerOf("levelcommon", {script("weapons"), script("outfits"), script("player")}, 6000, true, luh)},
        {"lu/loading.lu", containerOf("loading", {}, 6000, true)}};
    files.merge(panicInParadiseText());
    return files;
}

Files kanoRules() {
    Files files;
    addTexts("kano/", "", files);
    return files;
}

std::vector<std::string> write(const Files& files, const fs::path& folder) {
    const fs::path root = fullPath(folder);
    std::vector<std::string> names;
    for (const auto& [name, bytes] : files) {
        const fs::path path = below(root, name);
        if (pathExists(path) && (stampOf(path).value().size != bytes.size() || readFile(path) != bytes)) {
            fail("{} exists and is not the sample's, so nothing was written. Name a new folder",
                 pathText(below(folder, name)));
        }
        names.push_back(name);
    }
    for (const auto& [name, bytes] : files) {
        if (!pathExists(below(root, name))) writeFile(below(root, name), bytes);
    }
    return names;
}

}  // namespace lupatch::samples
