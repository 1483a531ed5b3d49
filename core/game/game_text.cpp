#include "game/game_text.h"

#include "base/text.h"
#include "game/index.h"
#include "lu/language_file.h"

namespace lupatch {
namespace {

/// The file's text in the form that the index keeps: first the strings, and then an unreadable script for each damaged
/// string, with its hash as the slot.
std::vector<Script> textAsScripts(const FileText& text) {
    const Payload& payload = text.payload;
    ScriptValues values;
    for (auto& [hash, words] : stringsIn(payload.bytes)) {
        Use use;
        use.name = StringName{hash, payload.name}.text();
        use.literal = static_cast<uint32_t>(values.uses.size());
        use.type = DatumType::Text;
        use.text = std::move(words);
        values.uses.push_back(std::move(use));
    }
    std::vector<Script> scripts = {{.slot = payload.slot,
                                    .name = payload.name,
                                    .language = Language::Text,
                                    .digest = digestOf(payload.bytes),
                                    .values = SharedValues(std::move(values)),
                                    .whyUnreadable = payload.whyUnreadable,
                                    .key = payload.key}};
    for (const lu::DamagedString& damaged : text.damaged)
        scripts.push_back({.slot = damaged.hash, .whyUnreadable = damaged.cause});
    return scripts;
}

/// Reads the version of the file that lies at `path`.
std::vector<Script> readTextScripts(const GameFile& file, const fs::path& path, const Catalog& catalog, Index& index) {
    const fs::path key = path / lu::languageOfFile(file.name);
    try {
        if (file.content) return textAsScripts(*ScriptFile::open(file, *file.openBytes(), catalog)->text());
        if (auto known = index.find(key, stampOf(path).value_or(FileStamp()))) return std::move(*known);
        const InputFile input(path);
        std::vector<Script> scripts = textAsScripts(*ScriptFile::open(file, input, catalog)->text());
        index.remember(key, input.stamp(), scripts);
        return scripts;
    } catch (const Error& error) {
        return {{.whyUnreadable = error.what()}};
    }
}

Script withStringPlaces(Script text) {
    std::vector<Place> places;
    for (const Use& use : text.values->uses) places.push_back({Place::kGameText, StringName::parse(use.name)->hash});
    text.places = Places(std::move(places));
    return text;
}

/// The text with each of these hashes that it lacks, as a string with no words.
Script withPendingStrings(const Script& text, const std::set<uint32_t>& hashes) {
    lu::Strings strings;
    for (const Use& use : text.values->uses) strings.emplace(hashOf(text, use), use.text);
    for (const uint32_t hash : hashes) strings.try_emplace(hash);
    Script longer = withStringPlaces(textAsScripts({textPayload(text.name, strings)}).front());
    longer.originalText = text.originalText ? text.originalText : std::make_shared<const Script>(text);
    return longer;
}

}  // namespace

const Use* findString(const Script& text, uint32_t hash) {
    const std::vector<Use>& uses = text.values->uses;
    const auto found = std::ranges::lower_bound(uses, hash, {}, [&](const Use& use) { return hashOf(text, use); });
    return found != uses.end() && hashOf(text, *found) == hash ? &*found : nullptr;
}

std::string containerOfLanguageFile(std::string_view fileName) {
    return lowerCase(stemOf(stemOf(fileName)));
}

GameText::GameText(const Game& game) : game_(game) {
    std::set<std::string> languages;
    for (const GameFile& file : game.files()) {
        const std::string language = lu::languageOfFile(file.name);
        if (file.kind != FileKind::Container || !file.isReadable() || language.empty()) continue;
        files_.push_back({&file, language});
        languages.insert(language);
    }
    if (files_.empty()) return;
    languages_.assign(languages.begin(), languages.end());
    std::stable_partition(languages_.begin(), languages_.end(),
                          [](const std::string& language) { return language.starts_with("en_"); });
    readFiles();
    gatherStrings();
}

void GameText::readFiles() {
    Index index(game_.scope(), game_.catalog(), "-text");
    forEachIndex(files_.size(), "Reading text", {}, [&](size_t i) {
        const GameFile& file = *files_[i].file;
        const std::vector<Script> scripts = readTextScripts(file, file.path, game_.catalog(), index);
        files_[i].text = withStringPlaces(scripts.front());
        for (const Script& damaged : std::span(scripts).subspan(1))
            files_[i].damaged.push_back({damaged.slot, damaged.whyUnreadable});
        if (file.originalPath) {
            files_[i].text.originalText = std::make_shared<const Script>(
                withStringPlaces(readTextScripts(file, *file.originalPath, game_.catalog(), index).front()));
        }
        if (!file.pendingStrings.empty() && files_[i].text.isReadable())
            files_[i].text = withPendingStrings(files_[i].text, file.pendingStrings);
    });
    index.save();
    for (const LanguageFile& entry : files_) {
        const FileText text{{.whyUnreadable = entry.text.whyUnreadable}, entry.damaged};
        for (std::string& fault : faultsOf(text)) problems_.push_back({entry.file->name, std::move(fault)});
    }
}

void GameText::gatherStrings() {
    std::unordered_map<uint32_t, size_t> positionOf;
    for (const LanguageFile& entry : files_) {
        const auto column = static_cast<size_t>(std::ranges::find(languages_, entry.language) - languages_.begin());
        const Script* original = entry.text.originalText.get();
        for (const Use& use : entry.text.values->uses) {
            const uint32_t hash = hashOf(entry.text, use);
            const auto [position, isNew] = positionOf.try_emplace(hash, strings_.size());
            if (isNew) strings_.push_back({hash, std::vector<std::vector<Copy>>(languages_.size())});
            strings_[position->second].copiesByLanguage[column].push_back(
                {entry.file, &entry.text, &use, original ? findString(*original, hash) : &use});
        }
    }
    std::ranges::sort(strings_, {}, &GameString::hash);
}

const GameString* GameText::find(uint32_t hash) const {
    const auto found = std::ranges::lower_bound(strings_, hash, {}, &GameString::hash);
    return found != strings_.end() && found->hash == hash ? &*found : nullptr;
}

const Script* GameText::scriptOf(const GameFile& file) const {
    const auto found = std::ranges::lower_bound(files_, &file, {}, &LanguageFile::file);
    return found != files_.end() && found->file == &file && found->text.isReadable() ? &found->text : nullptr;
}

const Use* GameText::firstUse(uint32_t hash, std::string_view language, const Use* Copy::*side) const {
    const GameString* string = find(hash);
    for (size_t column = 0; string && column < languages_.size(); ++column) {
        if (!language.empty() && language != languages_[column]) continue;
        for (const Copy& copy : string->copiesByLanguage[column]) {
            if (copy.*side) return copy.*side;
        }
    }
    return nullptr;
}

const std::string* GameText::wordsOf(uint32_t hash, std::string_view language) const {
    const Use* use = firstUse(hash, language, &Copy::use);
    return use ? &use->text : nullptr;
}

const std::string* GameText::originalWordsOf(uint32_t hash, std::string_view language) const {
    const Use* use = firstUse(hash, language, &Copy::original);
    return use ? &use->text : nullptr;
}

std::vector<Problem> GameText::problemsBlocking(const std::set<StringName>& changed) const {
    std::set<std::string> languages;
    for (const StringName& name : changed) languages.insert(name.language);
    std::vector<Problem> blocking = game_.folderProblems();
    for (const GameFile& file : game_.files()) {
        if (!file.isReadable() && languages.contains(lu::languageOfFile(file.name)))
            blocking.push_back({file.name, file.whyUnreadable});
    }
    for (const LanguageFile& entry : files_) {
        if (!entry.text.isReadable() && languages.contains(entry.language))
            blocking.push_back({entry.file->name, entry.text.whyUnreadable});
        for (const lu::DamagedString& damaged : entry.damaged) {
            if (changed.contains({damaged.hash, entry.language}))
                blocking.push_back({entry.file->name, describeDamage(damaged)});
        }
    }
    return blocking;
}

}  // namespace lupatch
