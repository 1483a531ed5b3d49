#include "mods/mod_source.h"

#include "base/encoding.h"
#include "base/text.h"
#include "change/assignment.h"
#include "files/source.h"
#include "mods/mod_file.h"
#include "platform/scope.h"
#include "platform/toml_document.h"
#include "platform/whole_file.h"

namespace lupatch {
namespace {

constexpr int64_t kModSourceFormat = 1;
constexpr DocumentType kPlacesType{"lupatch-places", 2};
/// For a mod that needs nothing newer.
constexpr DocumentType kPlainPlacesType{kPlacesType.format, 1};
constexpr const char* kSourceValues = "values.txt";
constexpr const char* kSourcePlaces = "places.json";

/// People write `version = 1.0` or `value = 5` as readily as they write them in quotes.
std::string wordsAt(const Json& table, const char* key) {
    const Json value = table.value(key, Json(""));
    if (value.is_structured()) fail("'{}' should be some text in quotes", key);
    return value.is_string() ? value.get<std::string>() : value.dump();
}

void requireKnownKeys(const Json& table, std::initializer_list<std::string_view> known) {
    if (!table.is_object()) fail("expected a table with {}", fmt::join(known, ", "));
    for (const auto& item : table.items()) {
        if (std::ranges::count(known, item.key()) == 0)
            fail("unexpected '{}'; expected one of {}", printable(item.key()), fmt::join(known, ", "));
    }
}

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

    Mod read() {
        for (const std::string& path : folder_.names()) {
            if (!path.starts_with(top_)) continue;
            const std::string name = path.substr(top_.size());
            if (!files_.emplace(lowerCase(name), name).second)
                fail("{}: two files are named {}, but for letter case", folder_.placeOf(), printable(path));
        }
        withText(kSourceManifest, [&](const std::string& text) { readManifest(parseToml(text)); });
        if (files_.contains(kSourceValues)) readValues();
        if (files_.contains(kSourcePlaces)) withText(kSourcePlaces, [&](const std::string& text) { readPlaces(text); });
        for (const auto& [lowerName, name] : files_) {
            if (lowerName.ends_with(".csv") && lowerName.find('/') == std::string::npos)
                mod_.sheets.push_back({name, readText(lowerName)});
            if (lowerName.starts_with("scripts/")) readPatch(lowerName);
        }
        for (const auto& entry : patchOfFile_)
            fail("{}: it names {}, which is not there", placeOf(kSourceManifest), printable(entry.first));
        if (mod_.empty()) {
            const std::vector<std::string> unread = folder_.unread();
            fail("{}: this mod changes nothing. Give it a {}, a .csv sheet or code in scripts{}", folder_.placeOf(),
                 kSourceValues, unread.empty() ? "" : ". These files are not read: " + join(unread, ", "));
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

    void readManifest(const Json& toml) {
        const Json format = toml.value("format", Json(kModSourceFormat));
        if (!format.is_number_integer() || format < 1) fail("'format' should be a whole number from 1");
        if (format > kModSourceFormat)
            fail("it has format {}, from a newer lupatch; this one reads up to {}. Update lupatch", format.dump(),
                 kModSourceFormat);
        requireKnownKeys(toml, {"format", "name", "version", "author", "description", "game", "value", "script"});
        mod_ = {wordsAt(toml, "name"), wordsAt(toml, "version"), wordsAt(toml, "author"), wordsAt(toml, "description"),
                wordsAt(toml, "game")};
        mod_.cleanWords();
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
    }

    /// The lines go first, so that an entry of mod.toml for some copies wins over a line for all.
    void readValues() {
        std::vector<ModValue> values;
        withText(kSourceValues, [&](const std::string& text) {
            limits::require(std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r')),
                            limits::kSheetRows, "the number of lines");
            size_t number = 0;
            for (const std::string_view written : splitLines(text)) {
                const std::string place = fmt::format("line {}", ++number);
                const std::optional<Assignment> line = within(place, [&] { return Assignment::parseLine(written); });
                if (!line) continue;
                if (line->action != Assignment::Action::Set) {
                    mod_.rows.push_back({printable(line->target), printable(line->value.text()),
                                         fmt::format("{}, {}", kSourceValues, place)});
                    continue;
                }
                const std::string whole = line->line();
                values.push_back({.name = printable(lowerCase(line->target)),
                                  .value = whole.substr(whole.find('=') + 2),
                                  .location = fmt::format("{}, {}", kSourceValues, place)});
            }
        });
        mod_.values.insert(mod_.values.begin(), values.begin(), values.end());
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

    void readPatch(const std::string& lowerName) {
        const std::optional<ModPatch::Form> form = ModPatch::formOfFile(lowerName);
        if (!form) {
            if (!isLuaFileName(lowerName) && !lowerName.ends_with(".patch.txt") && !lowerName.ends_with(".lua.txt"))
                return;
            fail("{}: a mod holds its code as NAME.append.lua, NAME.prepend.lua or NAME.patch, never as a whole script",
                 placeOf(lowerName));
        }
        auto entry = patchOfFile_.extract(lowerName);
        ModPatch patch = entry ? std::move(entry.mapped()) : ModPatch();
        constexpr size_t kFolder = std::string_view("scripts/").size();
        patch.form = *form;
        if (patch.script.empty())
            patch.script = printable(lowerName.substr(kFolder, lowerName.size() - patch.ending().size() - kFolder));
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
    for (const ModValue& value : mod.values) {
        if (value.only.empty()) continue;
        text += fmt::format("\n[[value]]\nname = {}\nvalue = {}\n{} = {}\n", tomlString(value.shownName()),
                            tomlString(value.value), value.adds ? "add" : "only", tomlList(value.only));
    }
    const std::vector<std::string> files = patchFileNames(mod);
    for (size_t i = 0; i < files.size(); ++i) {
        const ModPatch& patch = mod.patches[i];
        if (patch.only.empty() && files[i] == fmt::format("scripts/{}{}", patch.script, patch.ending())) continue;
        text += fmt::format("\n[[script]]\nfile = {}\nname = {}\nonly = {}\n", tomlString(files[i]),
                            tomlString(patch.script), tomlList(patch.only));
    }
    return text;
}

/// In the order in which the values are read back.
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

}  // namespace

Mod readModSource(ModFolder& folder, const std::string& top) {
    return ModSourceReader(folder, top).read();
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
    // Last, so that a folder which was cut short is no mod.
    writeFile(folder / kSourceManifest, asBytes(sourceManifestText(mod)));
}

}  // namespace lupatch
