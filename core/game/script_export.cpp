#include "game/script_export.h"

#include "base/text.h"
#include "lua/analysis/naming.h"

namespace lupatch {
namespace {

/// With a script's name of at most 64 bytes, this keeps a file name well below the 255 that file systems allow.
constexpr size_t kLongestPlace = 64;
constexpr size_t kPlaceDigestDigits = 12;

std::string fileStemOf(const Script& script) {
    const std::string stem = analysis::namePart(script.name);
    return isDeviceName(stem) ? stem + "_" : stem;
}

/// The words that say where a copy is, outermost first: its container with that file's folders, or its own folders.
std::vector<std::string> wordsOfPlace(const ScriptCopy& copy, bool byContainer) {
    const std::string path = replaceAll(byContainer ? copy.file->name : copy.script->path, "\\", "/");
    std::vector<std::string> words;
    for (const std::string_view part : split(path, '/')) {
        if (!part.empty()) words.push_back(analysis::namePart(part));
    }
    if (!words.empty()) words.pop_back();
    if (byContainer) words.push_back(analysis::namePart(stemOf(path)));
    return words;
}

/// The last `count` words, each after a dot.
std::string endOfPlace(const std::vector<std::string>& words, size_t count) {
    std::string place;
    for (const std::string& word : std::span(words).last(std::min(count, words.size()))) place += "." + word;
    return place;
}

/// For each copy, the shortest end of its place that no other copy has. Where there is none, or only a long one, a
/// digest of the place stands in for it.
std::vector<std::string> distinctPlaces(const std::vector<ScriptCopy>& copies) {
    const bool byContainer = std::ranges::any_of(copies, [&](const ScriptCopy& copy) {
        return copy.file->kind == FileKind::Container && copy.file != copies[0].file;
    });
    std::vector<std::vector<std::string>> words;
    std::vector<std::string> places;
    size_t mostWords = 1;
    for (const ScriptCopy& copy : copies) {
        words.push_back(wordsOfPlace(copy, byContainer));
        mostWords = std::max(mostWords, words.back().size());
        const std::string whole = fmt::format("{}/{}/{}", copy.file->name, copy.script->path, copy.script->slot);
        places.push_back(endOfPlace(words.back(), 1) + "@" + digestOf(asBytes(whole)).substr(0, kPlaceDigestDigits));
    }
    // Shorter places come later and replace longer ones. A word and its dot take at least two bytes.
    for (size_t count = std::min(mostWords, kLongestPlace / 2); count > 0; --count) {
        std::unordered_map<std::string, std::vector<size_t>> copiesAt;
        for (size_t i = 0; i < copies.size(); ++i) copiesAt[endOfPlace(words[i], count)].push_back(i);
        for (const auto& [place, found] : copiesAt) {
            if (found.size() == 1 && place.size() <= kLongestPlace) places[found[0]] = place;
        }
    }
    return places;
}

}  // namespace

ScriptExport::ScriptExport(const Game& game) {
    for (ScriptVersion& version : scriptVersions(game)) {
        if (version.copies[0].file->kind == FileKind::Container) {
            files_.push_back({.version = std::move(version)});
        } else {
            for (const ScriptCopy& copy : version.copies) files_.push_back({.version = {{copy}}});
        }
    }
    std::unordered_map<std::string, std::vector<size_t>> filesOfStem;
    for (size_t i = 0; i < files_.size(); ++i) {
        filesOfStem[fileStemOf(files_[i].version.script())].push_back(i);
        for (const ScriptCopy& copy : files_[i].version.copies) fileOfScript_[copy.script] = i;
    }
    for (const auto& [stem, namesakes] : filesOfStem) nameNamesakes(stem, namesakes);
}

/// A file is written under the first name that it gets here, and is found again under any of them.
void ScriptExport::nameNamesakes(const std::string& stem, const std::vector<size_t>& namesakes) {
    const auto addName = [&](size_t file, const std::string& place) {
        const bool isJson = files_[file].version.script().language == Language::JsonRules;
        const std::string name = stem + place + (isJson ? ".json" : ".lua");
        fileOfName_.emplace(name, file);
        if (files_[file].fileName.empty()) files_[file].fileName = name;
    };
    std::vector<ScriptCopy> copies;
    for (const size_t file : namesakes) std::ranges::copy(files_[file].version.copies, std::back_inserter(copies));
    const bool takesPlainName = copies.size() == 1 || copies[0].file->kind == FileKind::Container;
    if (takesPlainName) addName(namesakes[0], "");
    if (copies.size() == 1) return;

    const std::vector<std::string> places = distinctPlaces(copies);
    for (size_t i = 0; i < copies.size(); ++i) {
        // A script with no folder has an empty place, which would give it the plain name a second time.
        addName(fileOfScript_.at(copies[i].script), places[i].empty() && takesPlainName ? "@top" : places[i]);
    }
}

std::vector<ExportedScript> ScriptExport::filesFor(const std::vector<ScriptVersion>& versions) const {
    std::map<size_t, ScriptVersion> chosen;
    for (const ScriptVersion& version : versions) {
        if (!version.script().hasText()) continue;
        for (const ScriptCopy& copy : version.copies) chosen[fileOfScript_.at(copy.script)].copies.push_back(copy);
    }
    std::vector<ExportedScript> files;
    for (auto& [file, version] : chosen) files.push_back({files_[file].fileName, std::move(version)});
    return files;
}

const ScriptVersion* ScriptExport::find(std::string_view fileName) const {
    const auto found = fileOfName_.find(lowerCase(fileName));
    return found == fileOfName_.end() ? nullptr : &files_[found->second].version;
}

}  // namespace lupatch
