#include "mods/mod_file.h"

#include "base/encoding.h"
#include "base/text.h"
#include "platform/document.h"
#include "platform/whole_file.h"
#include "zip/archive.h"

namespace lupatch {
namespace {

constexpr DocumentType kModType{"lupatch-mod", 1};
constexpr const char* kModManifest = "manifest.json";

ModValue modValueFrom(const Json& json) {
    ModValue value{printable(lowerCase(json.at("name").get<std::string>())), numberAt(json, "original"),
                   numberAt(json, "value")};
    if (json.at("kind") != kindName(value.value.kind()))
        fail("it is damaged: the kind of {} does not match its value", value.name);
    if (!json.contains("only")) return value;
    for (const Json& file : listAt(json, "only")) value.only.push_back(unescapeName(file.get<std::string>()));
    if (value.only.empty()) fail("it is damaged: {} is for no container", value.name);
    return value;
}

Mod modFrom(const Json& json) {
    Mod mod{printable(trim(json.at("name").get<std::string>())), printable(json.value("author", ""))};
    const std::string description = json.value("description", "");
    for (const std::string_view line : splitLines(description))
        mod.description += (mod.description.empty() ? "" : "\n") + printable(line);
    if (mod.name.empty()) fail("it is damaged: it has no name");
    for (const Json& value : listAt(json, "values")) mod.values.push_back(modValueFrom(value));
    return mod;
}

}  // namespace

std::vector<ModValue> modValuesOf(const Game& original, const Game& modded, std::vector<std::string>& leftOut) {
    Comparison comparison = compareGames(original, modded);
    for (Difference& difference : comparison.values) {
        if (difference.before) difference.name = difference.before->name;
    }
    std::ranges::stable_sort(comparison.values, naturalLess, &Difference::name);
    std::vector<ModValue> values;
    std::vector<std::string> unmatched;
    size_t firstOfName = 0;
    for (const Difference& difference : comparison.values) {
        if (!difference.before || !difference.after || difference.before->isComputed() ||
            difference.after->isComputed()) {
            if (unmatched.empty() || unmatched.back() != difference.name) unmatched.push_back(difference.name);
            continue;
        }
        if (!values.empty() && values.back().name != difference.name) firstOfName = values.size();
        const auto isSame = [&](const ModValue& value) {
            return value.original == difference.before->value && value.value == difference.after->value;
        };
        const auto entry = std::find_if(values.begin() + static_cast<ptrdiff_t>(firstOfName), values.end(), isSame);
        (entry != values.end()
             ? *entry
             : values.emplace_back(ModValue{difference.name, difference.before->value, difference.after->value}))
            .only.push_back(difference.file);
    }
    for (ModValue& value : values) {
        if (value.only.size() == original.find(value.name)->copies.size()) value.only.clear();
    }
    for (const CodeDifference& code : comparison.code) comparison.others.push_back(code.text());
    for (const std::string& other : comparison.others) leftOut.push_back(other + ", and a mod cannot carry that");
    if (!unmatched.empty()) leftOut.push_back("a mod cannot add or remove values: " + listSome(unmatched));
    if (values.empty())
        fail("no value differs from its original, so there is no mod to make{}{}", leftOut.empty() ? "" : "\n",
             join(leftOut, "\n"));
    return values;
}

Bytes modBytes(const Mod& mod) {
    if (trim(mod.name).empty()) fail("a mod needs a name");
    Json values = Json::array();
    for (const ModValue& value : mod.values) {
        values.push_back({{"name", value.name},
                          {"original", value.original.text()},
                          {"value", value.value.text()},
                          {"kind", kindName(value.value.kind())}});
        for (const std::string& file : value.only) values.back()["only"].push_back(escapeName(file));
    }
    const std::string manifest = writeDocument(
        kModType, {{"name", mod.name}, {"author", mod.author}, {"description", mod.description}, {"values", values}});
    Bytes bytes = archive::buildArchive({{kModManifest, toBytes(manifest)}});
    limits::require(bytes.size(), limits::kModBytes, "the mod's size");
    return bytes;
}

Mod parseMod(Bytes bytes) {
    if (!archive::startsLikeArchive(bytes)) fail("this is no mod: a .lumod is a zip archive");
    const archive::Archive zip(std::move(bytes));
    const auto& entries = zip.entries();
    if (std::ranges::count(entries, kModManifest, &archive::Archive::Entry::name) != 1)
        fail("this is no mod: it should hold one {}", kModManifest);
    const Bytes manifest = zip.read(
        std::ranges::find(entries, kModManifest, &archive::Archive::Entry::name) - entries.begin(), limits::kModBytes);
    return readDocument(kModType, decodeText(manifest), modFrom);
}

Mod readMod(const fs::path& path) {
    Bytes bytes = readFile(path, limits::kModBytes);
    return within(inputName(path), [&] { return parseMod(std::move(bytes)); });
}

void writeMod(const fs::path& path, const Mod& mod) {
    if (stampOf(path).value_or(FileStamp()).size != 0)
        within("only a mod is replaced, so name another file", [&] { readMod(path); });
    writeFile(path, modBytes(mod));
}

}  // namespace lupatch
