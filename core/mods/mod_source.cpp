#include "mods/mod_source.h"

#include "base/encoding.h"
#include "base/text.h"
#include "change/assignment.h"
#include "files/source.h"
#include "mods/manifest_parts.h"
#include "mods/mod_art.h"
#include "mods/mod_file.h"
#include "mods/options.h"
#include "platform/scope.h"
#include "platform/toml_document.h"
#include "platform/whole_file.h"

namespace lupatch {
namespace {

constexpr int64_t kModSourceFormat = 1;
constexpr DocumentType kPlacesType{"lupatch-places", 2};
/// For a mod that needs nothing newer.
constexpr DocumentType kPlainPlacesType{kPlacesType.format, 1};

std::vector<std::string> containersAt(const Json& table, const char* key) {
    std::vector<std::string> names;
    for (const Json& name : table.value(key, Json::array())) {
        if (!name.is_string()) fail(R"('{}' should be a list of containers, as in ["global.lu"])", key);
        names.push_back(name);
    }
    return names;
}

class ModSourceReader {
public:
    ModSourceReader(ModFolder& folder, const std::string& top) : folder_(folder), top_(top) {}

    Mod read(bool mayBeEmpty) {
        for (const std::string& path : folder_.names()) {
            if (!path.starts_with(top_)) continue;
            const std::string name = path.substr(top_.size());
            if (!files_.emplace(lowerCase(name), name).second)
                fail("{}: two files are named {}, but for letter case", folder_.placeOf(), printable(path));
        }
        withText(kSourceManifest, [&](const std::string& text) { readManifest(parseToml(text), text); });
        if (files_.contains(kSourceValues)) readValues({});
        if (files_.contains(kSourcePlaces)) withText(kSourcePlaces, [&](const std::string& text) { readPlaces(text); });
        for (const auto& entry : files_) {
            if (optionFolderOf(entry.first).empty()) readFileIn({}, entry.first);
        }
        // They come last, so that what an option sets wins.
        for (const auto& entry : files_) {
            if (const std::string folder = optionFolderOf(entry.first); !folder.empty())
                readFileIn(folder, entry.first);
        }
        for (const auto& entry : patchOfFile_)
            fail("{}: it names {}, which is not there", placeOf(kSourceManifest), printable(entry.first));
        for (const auto& entry : onlyOfAsset_)
            fail("{}: it names {}, which is not there", placeOf(kSourceManifest), printable(entry.first));
        within(folder_.placeOf(top_), [&] { requireKnownOptions(mod_); });
        if (!mayBeEmpty && mod_.empty() && mod_.requirements.empty()) {
            const std::vector<std::string> unread = folder_.unread();
            fail("{}: this mod changes nothing. Give it a {}, a .csv sheet, code in scripts or a picture in textures{}",
                 folder_.placeOf(), kSourceValues,
                 unread.empty() ? "" : ". These files are not read: " + join(unread, ", "));
        }
        return std::move(mod_);
    }

private:
    std::string placeOf(const std::string& lowerName) const { return folder_.placeOf(top_ + files_.at(lowerName)); }

    std::string readText(const std::string& lowerName) {
        const Bytes bytes = folder_.read(top_ + files_.at(lowerName));
        return within(placeOf(lowerName), [&] { return decodeText(bytes); });
    }

    void withText(const std::string& lowerName, const std::function<void(const std::string&)>& use) {
        const std::string text = readText(lowerName);
        within(placeOf(lowerName), [&] { use(text); });
    }

    void readFileIn(const std::string& folder, const std::string& lowerName) {
        const std::string_view inside = std::string_view(lowerName).substr(folder.size());
        if (inside == kSourceValues && !folder.empty()) readValues(folder);
        if (inside.ends_with(".csv") && inside.find('/') == std::string_view::npos)
            mod_.sheets.push_back({files_.at(lowerName), readText(lowerName)});
        if (inside.starts_with("scripts/")) readPatch(folder, lowerName);
        if (isArtFile(lowerName)) readArt(lowerName);
    }

    void readArt(const std::string& lowerName) {
        auto only = onlyOfAsset_.extract(lowerName);
        Bytes content = folder_.read(top_ + files_.at(lowerName));
        within(placeOf(lowerName), [&] {
            addArtFile(files_.at(lowerName), std::move(content), only ? only.mapped() : std::vector<std::string>(),
                       mod_);
        });
    }

    void readManifest(const Json& toml, std::string_view text) {
        const Json format = toml.value("format", Json(kModSourceFormat));
        if (!format.is_number_integer() || format < 1) fail("'format' should be a whole number from 1");
        if (format > kModSourceFormat)
            fail("it has format {}, from a newer lupatch; this one reads up to {}. Update lupatch", format.dump(),
                 kModSourceFormat);
        requireKnownKeys(toml, {"format", "name", "version", "author", "description", "game", "requires", "option",
                                "value", "script", "record"});
        mod_ = {wordsAt(toml, "name"), wordsAt(toml, "version"), wordsAt(toml, "author"), wordsAt(toml, "description"),
                wordsAt(toml, "game")};
        mod_.cleanWords();
        readOptionsAndRequirements(toml, text, mod_);
        for (const Json& table : toml.value("value", Json::array())) {
            requireKnownKeys(table, {"name", "value", "only", "add"});
            if (!table.contains("name") || !table.contains("value")) fail("a [[value]] needs a name and a value");
            ModValue value{printable(lowerCase(wordsAt(table, "name"))), wordsAt(table, "value")};
            value.adds = table.contains("add");
            value.only = containersAt(table, value.adds ? "add" : "only");
            value.location = kSourceManifest;
            mod_.values.push_back(std::move(value));
        }
        for (const Json& table : toml.value("script", Json::array())) {
            requireKnownKeys(table, {"file", "name", "only"});
            patchOfFile_[lowerCase(wordsAt(table, "file"))] = {
                printable(wordsAt(table, "name")), {}, containersAt(table, "only")};
        }
        for (const Json& table : toml.value("record", Json::array())) {
            requireKnownKeys(table, {"file", "only"});
            onlyOfAsset_[lowerCase(wordsAt(table, "file"))] = containersAt(table, "only");
        }
    }

    /// The lines go first, so that an entry of mod.toml for some copies wins over a line for all.
    void readValues(const std::string& folder) {
        const std::string file = folder + kSourceValues;
        std::vector<ModValue> values;
        withText(file, [&](const std::string& text) {
            limits::require(std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r')),
                            limits::kSheetRows, "the number of lines");
            size_t number = 0;
            for (const std::string_view written : splitLines(text)) {
                const std::string place = fmt::format("line {}", ++number);
                const std::optional<Assignment> line = within(place, [&] { return Assignment::parseLine(written); });
                if (!line) continue;
                if (line->action != Assignment::Action::Set) {
                    mod_.rows.push_back({printable(line->target), printable(line->value.text()),
                                         fmt::format("{}, {}", file, place), folder});
                    continue;
                }
                const std::string whole = line->line();
                values.push_back({.name = printable(lowerCase(line->target)),
                                  .value = whole.substr(whole.find('=') + 2),
                                  .location = fmt::format("{}, {}", file, place),
                                  .folder = folder});
            }
        });
        mod_.values.insert(folder.empty() ? mod_.values.begin() : mod_.values.end(), values.begin(), values.end());
    }

    /// A line that has been deleted or renamed by hand simply has no entry here, or leaves one unused.
    void readPlaces(const std::string& text) {
        readDocument(kPlacesType, text, [&](const Json& json) {
            json.at("made_on").get_to(mod_.madeOn);
            std::multimap<std::string, const Json*> entries;
            for (const Json& entry : listAt(json, "values"))
                entries.emplace(entry.value("cell", entry.at("name")), &entry);
            for (ModValue& value : mod_.values) {
                const auto found = entries.lower_bound(value.name);
                if (found == entries.end() || found->first != value.name) continue;
                const Json& entry = *entries.extract(found).mapped();
                value.name = printable(entry.at("name").get<std::string>());
                readWhereabouts(entry, value);
                const std::optional<Number> number = Number::parse(value.value);
                if (number && entry.value("retyped", false)) value.kind = number->kind();
            }
        });
    }

    void readPatch(const std::string& folder, const std::string& lowerName) {
        const std::optional<ModPatch::Form> form = ModPatch::formOfFile(lowerName);
        if (!form) {
            if (!isLuaFileName(lowerName) && !lowerName.ends_with(".patch.txt") && !lowerName.ends_with(".lua.txt"))
                return;
            fail("{}: a mod holds its code as NAME.append.lua, NAME.prepend.lua or NAME.patch, never as a whole script",
                 placeOf(lowerName));
        }
        auto entry = patchOfFile_.extract(lowerName);
        ModPatch patch = entry ? std::move(entry.mapped()) : ModPatch();
        const size_t start = folder.size() + std::string_view("scripts/").size();
        patch.folder = folder;
        patch.form = *form;
        if (patch.script.empty())
            patch.script = printable(lowerName.substr(start, lowerName.size() - patch.ending().size() - start));
        withText(lowerName, [&](const std::string& text) {
            patch.text = withLineEnds(text, "\n");
            patch.check();
            if (patch.form == ModPatch::Form::Patch && text.find("@@") == std::string::npos)
                fail("it has no hunk, so it changes nothing");
        });
        mod_.patches.push_back(std::move(patch));
    }

    ModFolder& folder_;
    const std::string& top_;
    /// By their names in lower case, since a mod may have been made on Windows.
    std::map<std::string, std::string> files_;
    std::map<std::string, ModPatch> patchOfFile_;
    std::map<std::string, std::vector<std::string>> onlyOfAsset_;
    Mod mod_;
};

std::string tomlList(const std::vector<std::string>& items) {
    std::vector<std::string> quoted;
    for (const std::string& item : items) quoted.push_back(tomlString(item));
    return "[" + join(quoted, ", ") + "]";
}

std::string sourceManifestText(const Mod& mod) {
    std::string text = fmt::format("format = {}\nname = {}\n", kModSourceFormat, tomlString(mod.name));
    for (const auto& [key, words] : {std::pair("version", &mod.version),
                                     {"author", &mod.author},
                                     {"description", &mod.description},
                                     {"game", &mod.game}}) {
        if (!words->empty()) text += fmt::format("{} = {}\n", key, tomlString(*words));
    }
    std::vector<std::string> required;
    for (const ModRequirement& requirement : mod.requirements) required.push_back(requirement.text());
    if (!required.empty()) text += fmt::format("requires = {}\n", tomlList(required));
    for (const ModValue& value : mod.values) text += value.only.empty() ? "" : manifestEntryOf(value);
    const std::vector<std::string> files = patchFileNames(mod);
    for (size_t i = 0; i < files.size(); ++i) text += manifestEntryOf(mod.patches[i], files[i]);
    for (const ModAsset& asset : mod.assets) text += manifestEntryOf(asset);
    return text;
}

}  // namespace

std::string placesText(const Mod& mod) {
    Json values = Json::array();
    for (const bool inManifest : {false, true}) {
        for (const ModValue& value : mod.values) {
            if (value.script.empty() || value.only.empty() == inManifest) continue;
            Json entry = {{"name", value.name}};
            putWhereabouts(entry, value);
            if (value.original && value.kind != value.original->kind()) entry["retyped"] = true;
            values.push_back(std::move(entry));
        }
    }
    return values.empty() ? ""
                          : writeDocument(mod.changesOtherModsCode() ? kPlacesType : kPlainPlacesType,
                                          {{"made_on", mod.madeOn}, {"values", values}});
}

std::string manifestEntryOf(const ModValue& value) {
    return fmt::format("\n[[value]]\nname = {}\nvalue = {}\n{} = {}\n", tomlString(value.shownName()),
                       tomlString(value.value), value.adds ? "add" : "only", tomlList(value.only));
}

std::string manifestEntryOf(const ModPatch& patch, const std::string& file) {
    if (patch.only.empty() && file == fmt::format("scripts/{}{}", patch.script, patch.ending())) return {};
    return fmt::format("\n[[script]]\nfile = {}\nname = {}\nonly = {}\n", tomlString(file), tomlString(patch.script),
                       tomlList(patch.only));
}

std::string manifestEntryOf(const ModAsset& asset) {
    if (asset.only.empty()) return {};
    return fmt::format("\n[[record]]\nfile = {}\nonly = {}\n", tomlString(asset.file), tomlList(asset.only));
}

Mod readModSource(ModFolder& folder, const std::string& top, bool mayBeEmpty) {
    return ModSourceReader(folder, top).read(mayBeEmpty);
}

void writeModSource(const fs::path& folder, const Mod& mod) {
    if (pathExists(folder) && (!isFolder(folder) || !scanFolder(folder).files.empty()))
        fail("{}: expected a new or empty folder, so that nothing written by hand is lost", pathText(folder));
    std::map<std::string, std::string> files = {{kSourcePlaces, placesText(mod)}};
    for (const ModRow& row : mod.rows) files[kSourceValues] += row.line().line() + "\n";
    for (const ModValue& value : mod.values) {
        if (value.only.empty()) files[kSourceValues] += fmt::format("{} = {}\n", value.shownName(), value.value);
    }
    const std::vector<std::string> patchFiles = patchFileNames(mod);
    for (size_t i = 0; i < patchFiles.size(); ++i) files[patchFiles[i]] = mod.patches[i].text;
    for (const auto& [name, text] : files) {
        if (!text.empty()) writeFile(below(folder, name), asBytes(text));
    }
    for (const auto& [name, content] : artFilesOf(mod)) writeFile(below(folder, name), *content.bytes);
    // Last, so that a folder which was cut short is no mod.
    writeFile(folder / kSourceManifest, asBytes(sourceManifestText(mod)));
}

}  // namespace lupatch
