#include "mods/mod_file.h"

#include <cmath>

#include "base/encoding.h"
#include "base/text.h"
#include "mods/find_mod.h"
#include "mods/manifest_parts.h"
#include "mods/mod_archive.h"
#include "mods/mod_art.h"
#include "mods/mod_source.h"
#include "mods/option_code.h"
#include "mods/options.h"
#include "mods/srpatch.h"
#include "patch/patch_hashes.h"
#include "platform/whole_file.h"

namespace lupatch {
namespace {

constexpr DocumentType kModType{"lupatch-mod", 3};
/// A mod that needs nothing newer is written in this version, so that players need not update for it.
constexpr DocumentType kPlainModType{kModType.format, 2};

Json fileListJson(const std::vector<std::string>& files) {
    Json list = Json::array();
    for (const std::string& file : files) list.push_back(escapeName(file));
    return list;
}

std::vector<std::string> onlyListOf(const Json& json, const std::string& subject) {
    std::vector<std::string> files;
    if (!json.contains("only")) return files;
    for (const Json& file : listAt(json, "only")) files.push_back(unescapeName(file.get<std::string>()));
    if (files.empty()) fail("it is damaged: {} is for no container", subject);
    return files;
}

Json modValueJson(const ModValue& value) {
    Json json = {{"name", value.name}, {"value", value.value}};
    if (value.kind) json["kind"] = kindName(*value.kind);
    if (!value.only.empty()) json["only"] = fileListJson(value.only);
    if (value.adds) json["adds"] = true;
    if (!value.location.empty()) json["place"] = value.location;
    if (!value.folder.empty()) json["folder"] = value.folder;
    putWhereabouts(json, value);
    return json;
}

ModValue modValueFrom(const Json& json, bool isVersion1) {
    ModValue value{printable(lowerCase(json.at("name").get<std::string>())), json.at("value")};
    if (isVersion1 || json.contains("kind")) {
        value.kind = numberAt(json, "value").kind();
        if (json.at("kind") != kindName(*value.kind))
            fail("it is damaged: the kind of {} does not match its value", value.name);
    }
    if (isVersion1) value.original = numberAt(json, "original");
    value.only = onlyListOf(json, value.name);
    value.adds = json.value("adds", false);
    value.location = printable(json.value("place", ""));
    value.folder = optionFolderOf(json.value("folder", ""));
    readWhereabouts(json, value);
    return value;
}

Mod modFrom(const Json& json, ModArchive& zip) {
    Mod mod{json.at("name"), json.value("mod_version", ""), json.value("author", ""), json.value("description", ""),
            json.value("game", "")};
    mod.cleanWords();
    for (const Json& value : listAt(json, "values")) mod.values.push_back(modValueFrom(value, json.at("version") == 1));
    if (json.at("version") == 1) return mod;
    readOptionsAndRequirements(json, {}, mod);
    for (const Json& name : listAt(json, "sheets"))
        mod.sheets.push_back({printable(name.get<std::string>()), zip.readText(name)});
    for (const Json& patch : listAt(json, "patches")) {
        const std::string script = printable(patch.at("script").get<std::string>());
        const auto form = ModPatch::formOfFile(patch.at("file").get<std::string>()).value_or(ModPatch::Form::Patch);
        mod.patches.push_back({script, zip.readText(patch.at("file")), onlyListOf(patch, script), form,
                               optionFolderOf(patch.at("file").get<std::string>())});
        within("the patch of " + script, [&] { mod.patches.back().check(); });
    }
    for (const Json& row : json.value("rows", Json::array())) {
        mod.rows.push_back({printable(row.at("name").get<std::string>()), printable(row.value("like", "")),
                            printable(row.value("place", "")), optionFolderOf(row.value("folder", ""))});
    }
    std::map<std::string, std::vector<std::string>> onlyOfArt;
    for (const Json& entry : json.value("art", Json::array()))
        onlyOfArt[unescapeName(entry.at("file").get<std::string>())] = onlyListOf(entry, "a picture or record");
    // What lies under files/ refuses the mod unless it is a container, whether or not the manifest names it.
    for (const std::string& name : zip.names()) {
        if (isArtFile(name)) onlyOfArt.try_emplace(name);
    }
    for (const auto& entry : onlyOfArt) {
        const std::string& name = entry.first;
        if (!isArtFile(name)) fail("it is damaged: {} is no picture, record or container", printable(name));
        within(printable(name), [&] { addArtFile(name, zip.readArt(name), entry.second, mod); });
    }
    json.at("made_on").get_to(mod.madeOn);
    return mod;
}

/// An earlier release would pass over its rows, art, options and requirements, take a `nil` for a word, or ship a HASH
/// as a call.
bool needsNewestFormat(const Mod& mod) {
    const auto isNewCode = [](const ModPatch& code) {
        return code.form != ModPatch::Form::Patch || !patch::hashedNamesIn(code.text).empty();
    };
    const auto isInFolder = [](const auto& part) { return !part.folder.empty(); };
    const bool hasOptions =
        !mod.options.empty() || !optionsCalledIn(mod).empty() || std::ranges::any_of(mod.values, isInFolder) ||
        std::ranges::any_of(mod.patches, isInFolder) ||
        std::ranges::any_of(mod.sheets, [](const ModSheet& sheet) { return !optionFolderOf(sheet.name).empty(); }) ||
        (!mod.values.empty() && !constantsOf(mod).empty());
    return hasOptions || mod.hasArt() || !mod.requirements.empty() || mod.changesOtherModsCode() || !mod.rows.empty() ||
           std::ranges::any_of(mod.patches, isNewCode) || std::ranges::count(mod.values, "nil", &ModValue::value) != 0;
}

Mod readModInAnyForm(const fs::path& path) {
    const std::string stem = pathText(path.stem());
    if (isFolder(path)) {
        Mod mod = findMod(ModFolder::onDisk(path), stem);
        mod.isSourceFolder = pathExists(path / kSourceManifest);
        return mod;
    }
    if (lowerCase(pathText(path.filename())) == kSourceManifest) return readModInAnyForm(fullPath(path).parent_path());
    Bytes bytes = readFile(path, limits::kModFileBytes);
    if (!within(inputName(path), [&] { return ModArchive(bytes).hasManifest(); }))
        return findMod(ModFolder::inZip(std::move(bytes), inputName(path)), stem);
    return within(inputName(path), [&] { return parseMod(std::move(bytes), stem); });
}

}  // namespace

void putWhereabouts(Json& object, const ModValue& value) {
    if (!value.cell.empty()) object["cell"] = value.cell;
    if (value.original) object["original"] = value.original->text();
    if (!value.script.empty()) object["script"] = value.script;
    if (!value.anchor.empty()) object["anchor"] = value.anchor;
    if (!value.inCodeOf.empty()) object["in_code_of"] = value.inCodeOf;
}

void readWhereabouts(const Json& object, ModValue& value) {
    value.cell = printable(object.value("cell", ""));
    if (object.contains("original")) value.original = numberAt(object, "original");
    value.script = printable(object.value("script", ""));
    value.anchor = object.value("anchor", "");
    value.inCodeOf = printable(object.value("in_code_of", ""));
}

std::vector<std::string> patchFileNames(const Mod& mod) {
    std::vector<std::string> names;
    std::map<std::string, int> timesUsed;
    for (const ModPatch& patch : mod.patches) {
        std::string stem = patch.script;
        std::ranges::replace_if(
            stem, [](char c) { return std::string_view("\\:*?\"<>|").find(c) != std::string_view::npos; }, '_');
        if (!staysInside(stem + ".patch")) stem = "script";
        const int times = ++timesUsed[(patch.folder + lowerCase(stem)).append(patch.ending())];
        names.push_back(fmt::format("{}scripts/{}{}{}", patch.folder, stem, times == 1 ? "" : fmt::format("@{}", times),
                                    patch.ending()));
    }
    return names;
}

Bytes modBytes(const Mod& mod) {
    if (trim(mod.name).empty()) fail("a mod needs a name");
    if (!mod.seamRipperFile.empty()) return mod.seamRipperFile;
    std::map<std::string, Bytes> files;
    Json manifest = {{"name", mod.name},
                     {"mod_version", mod.version},
                     {"author", mod.author},
                     {"description", mod.description},
                     {"game", mod.game}};
    for (const char* list : {"values", "sheets", "patches"}) manifest[list] = Json::array();
    for (const ModValue& value : mod.values) manifest["values"].push_back(modValueJson(value));
    for (const ModRow& row : mod.rows)
        manifest["rows"].push_back(
            {{"name", row.name}, {"like", row.model}, {"place", row.location}, {"folder", row.folder}});
    for (const ModSheet& sheet : mod.sheets) {
        manifest["sheets"].push_back(sheet.name);
        files[sheet.name] = toBytes(sheet.text);
    }
    const std::vector<std::string> names = patchFileNames(mod);
    for (size_t i = 0; i < names.size(); ++i) {
        Json patch = {{"script", mod.patches[i].script}, {"file", names[i]}};
        if (!mod.patches[i].only.empty()) patch["only"] = fileListJson(mod.patches[i].only);
        manifest["patches"].push_back(std::move(patch));
        files[names[i]] = toBytes(mod.patches[i].text);
    }
    for (const ModAsset& asset : mod.assets) {
        manifest["art"].push_back({{"file", escapeName(asset.file)}});
        if (!asset.only.empty()) manifest["art"].back()["only"] = fileListJson(asset.only);
    }
    for (const ModFile& file : mod.files) manifest["art"].push_back({{"file", escapeName(file.file)}});
    putOptionsAndRequirements(manifest, mod);
    manifest["made_on"] = mod.madeOn;
    files[kModManifest] = toBytes(writeDocument(needsNewestFormat(mod) ? kModType : kPlainModType, manifest));

    uint64_t total = 0;
    for (const auto& file : files) total += file.second.size();
    limits::require(total, limits::kModBytes, "the size of the mod's content");
    for (const auto& [name, content] : artFilesOf(mod)) {
        limits::require(total += content.bytes->size(), limits::kModFileBytes - limits::kMiB, "the size of the mod");
        files[name] = *content.bytes;
    }
    return archive::buildArchive(files);
}

Mod parseMod(Bytes bytes, std::string_view fallbackName) {
    ModArchive zip(bytes);
    if (!zip.hasManifest()) fail("this is no mod: it should hold one {}", kModManifest);
    const std::string manifest = zip.readText(kModManifest);
    if (!isSeamRipperManifest(manifest)) {
        Mod mod = readDocument(kModType, manifest, [&](const Json& json) { return modFrom(json, zip); });
        mod.unread = zip.unread();
        return mod;
    }
    Mod mod = parseSeamRipperPatch(manifest, zip, fallbackName);
    mod.seamRipperFile = std::move(bytes);
    return mod;
}

Mod readMod(const fs::path& path) {
    Mod mod = readModInAnyForm(path);
    within(inputName(path), [&] { requireSoundArt(mod); });
    return mod;
}

void writeMod(const fs::path& path, const Mod& mod) {
    if (isFolder(path)) fail("{}: expected the name of a file to write, but this is a folder", pathText(path));
    if (stampOf(path).value_or(FileStamp()).size != 0)
        within("only a mod is replaced, so name another file: " + pathText(path),
               [&] { parseMod(readFile(path, limits::kModFileBytes), pathText(path.stem())); });
    writeFile(path, modBytes(mod));
}

}  // namespace lupatch
