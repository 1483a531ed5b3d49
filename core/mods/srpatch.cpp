#include "mods/srpatch.h"

#include <charconv>

#include "base/encoding.h"
#include "base/text.h"
#include "change/new_value.h"
#include "game/texture_list.h"
#include "platform/document.h"

namespace lupatch {
namespace {

constexpr std::string_view kSeamRipperFormat = "seamripper-patch";
constexpr int kNewestSeamRipperVersion = 5;

std::string unescapeSeamRipperText(std::string_view escaped) {
    std::string text;
    for (size_t i = 0; i < escaped.size(); ++i) {
        const size_t which = escaped[i] == '\\' && i + 1 < escaped.size()
                                 ? std::string_view("nt\\").find(escaped[i + 1])
                                 : std::string_view::npos;
        text += which == std::string_view::npos ? escaped[i] : "\n\t\\"[which];
        if (which != std::string_view::npos) ++i;
    }
    return text;
}

/// `file` is a language file's name, such as global.en_us.lu.
void readStringsEdit(const std::string& file, const std::string& member, std::string_view text, Mod& mod) {
    const std::vector<std::string_view> parts = split(file, '.');
    if (parts.size() < 3) fail("it changes strings in {}, which is no language file", printable(file));
    size_t number = 0;
    for (std::string_view line : splitLines(text)) {
        const std::string place = fmt::format("{}, line {}", printable(member), ++number);
        if (line.find('\t') == std::string_view::npos || line.starts_with('#')) continue;
        const bool adds = line.starts_with('+');
        line.remove_prefix(adds ? 1 : 0);
        line.remove_prefix(line.starts_with("0x") ? 2 : 0);
        uint32_t hash = 0;
        const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), hash, 16);
        line.remove_prefix(static_cast<size_t>(end - line.data()));
        if (error != std::errc() || !line.starts_with('\t')) fail("{}: expected a hash, a tab and the text", place);
        mod.values.push_back(
            {.name = printable(fmt::format("text.{:08x}.{}", hash, lowerCase(parts[parts.size() - 2]))),
             .value = NewValue::of({DatumType::Text, unescapeSeamRipperText(line.substr(1))}).text(),
             .only = {file},
             .adds = adds,
             .location = place});
    }
}

uint32_t hashAt(const Json& edit, const char* key) {
    const std::optional<uint32_t> hash = hashAtStartOf(edit.at(key).get<std::string>());
    if (!hash) fail("it is damaged: its '{}' is no hash", key);
    return *hash;
}

/// Several containers may name one member, which is then read once.
class AssetEdits {
public:
    AssetEdits(ModArchive& zip, Mod& mod) : zip_(zip), mod_(mod) {}

    void add(const std::string& file, const Json& edit, const std::string& kind) {
        const bool isTexture = kind == "texture";
        ModAsset asset{.form = isTexture ? ModAsset::Form::Picture : ModAsset::Form::Vertices,
                       .id = {isTexture ? texture::kFirstGameType : mesh::kFirstGameType, hashAt(edit, kind.c_str())},
                       .file = edit.at("source"),
                       .originalSha = lowerCase(edit.value(kind + "_sha", ""))};
        const auto [known, isNew] =
            positions_.try_emplace({asset.file, asset.id, asset.originalSha}, mod_.assets.size());
        if (isNew) {
            asset.content = Blob::of(zip_.readArt(asset.file));
            within(printable(asset.file), [&] {
                if (isTexture) return texture::checkPictureHeader(*asset.content.bytes);
                parseVertexEdits(*asset.content.bytes);
            });
            mod_.assets.push_back(std::move(asset));
        }
        mod_.assets[known->second].only.push_back(file);
    }

private:
    ModArchive& zip_;
    Mod& mod_;
    std::map<std::tuple<std::string, AssetId, std::string>, size_t> positions_;
};

LineEdit lineEditFrom(const std::string& file, const Json& json) {
    LineEdit edit{file, printable(lowerCase(stemOf(json.at("name").get<std::string>()))),
                  json.value("index", uint32_t{0}),
                  json.contains("record_hash") ? std::optional(hashAt(json, "record_hash")) : std::nullopt,
                  lowerCase(json.value("script_sha", ""))};
    for (const Json& hunk : listAt(json, "hunks")) {
        if (!hunk.at("at").is_number_unsigned() || !hunk.at("old").is_number_unsigned())
            fail("it is damaged: a hunk has no line number");
        edit.hunks.push_back({hunk.at("at"), hunk.at("old"), hunk.at("old_fp"), hunk.at("before_fp"),
                              hunk.at("after_fp"), listAt(hunk, "new")});
    }
    return edit;
}

Mod seamRipperModFrom(const Json& json, ModArchive& zip, std::string_view fallbackName) {
    const Json& version = json.at("format_version");
    if (!version.is_number_unsigned() || version == 0)
        fail("it is damaged: its format_version is not a whole number from 1");
    if (version > kNewestSeamRipperVersion)
        fail("it has format version {}, from a newer Seam Ripper; lupatch reads up to version {}", version.dump(),
             kNewestSeamRipperVersion);
    Mod mod{json.value("name", ""), json.value("version", ""), json.value("author", ""), json.value("description", ""),
            json.value("game", "")};
    if (trim(mod.name).empty()) mod.name = fallbackName;
    mod.cleanWords();
    AssetEdits assets(zip, mod);
    for (const Json& target : listAt(json, "targets")) {
        const std::string file = target.at("file");
        if (file.find_first_of("/\\:") != std::string::npos || !staysInside(file))
            fail("it is damaged: '{}' is not a bare file name", printable(file));
        for (const Json& edit : listAt(target, "edits")) {
            const std::string kind = edit.at("kind");
            if (kind == "script") {
                mod.lineEdits.push_back(lineEditFrom(file, edit));
            } else if (kind == "strings") {
                readStringsEdit(file, edit.at("source"), zip.readText(edit.at("source")), mod);
            } else if (kind == "texture" || kind == "mesh") {
                assets.add(file, edit, kind);
            } else {
                fail(
                    "it has an edit of the kind '{}' in {}, and lupatch applies only scripts, strings, textures and "
                    "meshes. Apply it with Seam Ripper to a copy of the game, and make a mod of that copy against "
                    "the untouched game: lupatch mod make COPY NEW.lumod --against GAME",
                    printable(kind), printable(file));
            }
        }
    }
    if (mod.empty()) fail("it changes nothing");
    return mod;
}

}  // namespace

bool isSeamRipperManifest(std::string_view manifest) {
    if (manifest.find(kSeamRipperFormat) == std::string_view::npos) return false;
    const Json json = parseJson(manifest);
    return json.is_object() && json.value("format", Json()) == kSeamRipperFormat;
}

Mod parseSeamRipperPatch(std::string_view manifest, ModArchive& zip, std::string_view fallbackName) {
    return namingDamage([&] { return seamRipperModFrom(parseJson(manifest), zip, fallbackName); });
}

std::map<uint32_t, mesh::VertexEdit> parseVertexEdits(ByteView member) {
    limits::require(member.size(), limits::kModBytes, "its size");
    return namingDamage([&] {
        const Json json = parseJson(decodeText(member));
        std::map<uint32_t, mesh::VertexEdit> edits;
        for (const auto& [key, part] : json.at("parts").items()) {
            uint32_t number = 0;
            if (!isAllDigits(key) || std::from_chars(key.data(), key.data() + key.size(), number).ec != std::errc())
                fail("it is damaged: '{}' is no number of a part", printable(key));
            const Json& ids = listAt(part, "ids");
            const auto isCount = [](const Json& count) { return count.is_number_unsigned() && count <= UINT32_MAX; };
            if (!isCount(part.at("vertices")) || !std::all_of(ids.begin(), ids.end(), isCount))
                fail("it is damaged: part {} does not number its vertices with whole numbers", number);
            using Rows = std::vector<std::vector<double>>;
            edits[number] = {part.at("vertices"), ids.get<std::vector<uint32_t>>(), part.value("position", Rows()),
                             part.value("normal", Rows()), part.value("uv", Rows())};
        }
        return edits;
    });
}

}  // namespace lupatch
