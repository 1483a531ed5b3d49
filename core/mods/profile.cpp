#include "mods/profile.h"

#include "base/encoding.h"
#include "base/limits.h"
#include "platform/document.h"
#include "zip/archive.h"

namespace lupatch {
namespace {

constexpr DocumentType kModProfileType{"lupatch-profile", 1};
constexpr const char* kProfileList = "profile.json";

}  // namespace

Bytes modProfileBytes(const ModProfile& profile) {
    std::map<std::string, Bytes> files;
    Json mods = Json::array();
    for (const LayerInfo& mod : profile.mods) {
        Json entry = {
            {"name", mod.name}, {"mod_version", mod.version}, {"enabled", mod.enabled}, {"options", mod.options}};
        entry["choices"] = Json::array();
        for (const auto& [subject, winners] : mod.idleChoices)
            entry["choices"].push_back({{"for", escapeName(subject)}, {"yields_to", winners}});
        if (mod.hasOperations()) {
            const std::string file = fmt::format("mods/{}.lumod", mods.size() + 1);
            files[file] = *mod.operations.bytes;
            entry["file"] = file;
        }
        mods.push_back(std::move(entry));
    }
    files[kProfileList] = toBytes(writeDocument(kModProfileType, {{"name", profile.name}, {"mods", mods}}));
    return archive::buildArchive(files);
}

std::optional<ModProfile> parseModProfile(Bytes bytes) {
    if (!archive::startsLikeArchive(bytes)) return std::nullopt;
    const archive::Archive zip(std::move(bytes));
    std::map<std::string, size_t> positionOf;
    for (size_t i = 0; i < zip.entries().size(); ++i) positionOf.emplace(zip.entries()[i].name, i);
    if (!positionOf.contains(kProfileList)) return std::nullopt;
    uint64_t total = 0;
    const auto read = [&](const std::string& name) {
        if (!positionOf.contains(name)) fail("it is damaged: it lacks {}", printable(name));
        limits::require(total += zip.entries()[positionOf.at(name)].size, limits::kArchiveBytes,
                        "the size of its mods");
        return zip.read(positionOf.at(name), limits::kModFileBytes);
    };
    return readDocument(kModProfileType, decodeText(read(kProfileList)), [&](const Json& json) {
        ModProfile profile{printable(json.at("name").get<std::string>())};
        for (const Json& entry : listAt(json, "mods")) {
            LayerInfo mod{.name = printable(entry.at("name").get<std::string>()),
                          .version = printable(entry.value("mod_version", "")),
                          .enabled = entry.at("enabled")};
            entry.at("options").get_to(mod.options);
            for (const Json& choice : listAt(entry, "choices"))
                choice.at("yields_to").get_to(mod.idleChoices[unescapeName(choice.at("for").get<std::string>())]);
            if (entry.contains("file")) mod.operations = Blob::of(read(entry.at("file")));
            profile.mods.push_back(std::move(mod));
        }
        return profile;
    });
}

}  // namespace lupatch
