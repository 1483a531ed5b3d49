#include "mods/mod_art.h"

#include "base/encoding.h"
#include "base/limits.h"
#include "base/text.h"
#include "game/load.h"
#include "game/texture_list.h"
#include "lu/difference.h"
#include "mods/options.h"

namespace lupatch {
namespace {

constexpr std::string_view kTexturesFolder = "textures/";
constexpr std::string_view kRecordsFolder = "records/";
constexpr std::string_view kFilesFolder = "files/";
constexpr std::string_view kContainersFolder = "files/lu/";
constexpr std::string_view kDifferenceEnding = ".diff";

/// In lower case, and without the folder of its option.
std::string pathInsideOption(std::string_view path) {
    return lowerCase(path.substr(optionFolderOf(path).size()));
}

std::string_view withoutFolders(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

void requireNameOfAddedFile(const std::string& inside) {
    constexpr size_t kLongestName = 100;
    const std::string_view name = withoutFolders(inside);
    if (inside != fmt::format("{}{}", kContainersFolder, name) || (!isContainerName(name) && !name.ends_with(".cu")))
        fail("a mod can only add containers, as files/lu/NAME.lu, and the NAME.cu of each");
    const auto isPlain = [](char c) { return isWordPart(c) || c == '.' || c == '-'; };
    if (!isWordPart(name[0]) || !std::ranges::all_of(name, isPlain) || isDeviceName(name) || name.size() > kLongestName)
        fail("this is no name for a container. Use letters from a to z, digits and underscores");
}

void requireSoundContainer(const ModFile& file, const Catalog& catalog) {
    const MemorySource bytes(*file.content.bytes);
    const GameFile loaded = containerInMemory({file.bareName()}, file.content.bytes, catalog);
    const std::vector<std::string> faults = lu::findLayoutFaults(bytes, lu::readContainer(bytes));
    if (!faults.empty()) fail("it is not sound, and may crash the game: {}", faults[0]);
    for (const Script& script : loaded.scripts) {
        if (!script.isReadable()) fail("it is not sound: script {}: {}", script.name, script.whyUnreadable);
    }
}

void requireSoundFiles(const Mod& mod) {
    const Catalog catalog = Catalog::load();
    std::set<std::string> paths;
    for (const ModFile& file : mod.files) paths.insert(lowerCase(file.file));
    for (const ModFile& file : mod.files) {
        within(printable(file.file), [&] {
            if (isContainerName(file.file)) return requireSoundContainer(file, catalog);
            if (!paths.contains(lowerCase(file.file).replace(file.file.size() - 2, 2, "lu")))
                fail("a .cu only comes with the container of the same name");
            limits::require(file.content.bytes->size(), limits::kModBytes, "its size");
        });
    }
}

}  // namespace

bool isArtFile(std::string_view path) {
    const std::string inside = pathInsideOption(path);
    if (inside.starts_with(kFilesFolder)) return true;
    if (inside.starts_with(kRecordsFolder)) return inside.ends_with(kDifferenceEnding);
    return inside.starts_with(kTexturesFolder) && (inside.ends_with(".png") || inside.ends_with(".dds"));
}

void addArtFile(const std::string& path, Bytes content, std::vector<std::string> only, Mod& mod) {
    const std::string inside = pathInsideOption(path);
    if (inside.starts_with(kFilesFolder)) {
        requireNameOfAddedFile(inside);
        mod.files.push_back({path, Blob::of(std::move(content))});
        return;
    }
    ModAsset asset{.file = path, .content = Blob::of(std::move(content)), .only = std::move(only)};
    const std::string_view name = withoutFolders(inside);
    const std::optional<uint32_t> first = hashAtStartOf(name);
    if (inside.starts_with(kTexturesFolder)) {
        if (!first) fail("a picture's name starts with its texture's hash, in eight hex digits, as in 26ca1642.png");
        asset.id = {texture::kFirstGameType, *first};
        texture::checkPictureHeader(*asset.content.bytes);
    } else {
        const std::optional<uint32_t> second = hashAtStartOf(name.substr(name.find('-') + 1));
        if (!first || !second || name.find('-') == std::string_view::npos)
            fail("a record's name starts with its type and its hash, as in 04d00001-0badf00d.diff");
        asset.form = ModAsset::Form::Difference;
        asset.id = {*first, *second};
        if (!isAssetType(*first)) fail("scripts and text are not changed as records");
        lu::isDifferenceFrom({}, *asset.content.bytes);
    }
    mod.assets.push_back(std::move(asset));
}

void requireSoundArt(const Mod& mod) {
    std::map<std::tuple<std::string, AssetId, std::vector<std::string>>, const ModAsset*> seen;
    for (const ModAsset& asset : mod.assets) {
        // Differences tell by their originals which copies they are for.
        if (asset.form == ModAsset::Form::Difference) continue;
        const auto [other, isNew] = seen.try_emplace({optionFolderOf(asset.file), asset.id, asset.only}, &asset);
        if (!isNew)
            fail("{} and {} are both for {}. Take one out", printable(other->second->file), printable(asset.file),
                 asset.id.name());
    }
    if (!mod.files.empty()) requireSoundFiles(mod);
}

std::string pathForAsset(const Mod& mod, const ModAsset& asset) {
    const bool isPicture = asset.form == ModAsset::Form::Picture;
    const std::string stem = isPicture ? fmt::format("{}{:08x}", kTexturesFolder, asset.id.hash)
                                       : fmt::format("{}{:08x}-{:08x}", kRecordsFolder, asset.id.type, asset.id.hash);
    const std::string_view ending = !isPicture                                         ? kDifferenceEnding
                                    : asText(*asset.content.bytes).starts_with("DDS ") ? ".dds"
                                                                                       : ".png";
    std::string path = fmt::format("{}{}", stem, ending);
    for (int number = 2; std::ranges::count(mod.assets, path, &ModAsset::file) != 0; ++number)
        path = fmt::format("{}@{}{}", stem, number, ending);
    return path;
}

std::map<std::string, Blob> artFilesOf(const Mod& mod) {
    std::map<std::string, Blob> files;
    for (const ModAsset& asset : mod.assets) files[asset.file] = asset.content;
    for (const ModFile& file : mod.files) files[file.file] = file.content;
    return files;
}

}  // namespace lupatch
