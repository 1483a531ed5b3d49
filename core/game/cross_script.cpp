#include "game/cross_script.h"

#include <set>

#include "base/text.h"
#include "lua/analysis/naming.h"

namespace lupatch {
namespace {

using SharedValues = std::shared_ptr<const ScriptValues>;

/// Below this a number is far more often an amount than a hash.
constexpr uint64_t kSmallestHash = 0x10000;

using WordsByHash = std::unordered_map<uint32_t, std::string_view>;

WordsByHash hashNamesOf(const std::vector<GameFile>& files) {
    WordsByHash names;
    std::set<const ScriptValues*> seen;
    for (const GameFile& file : files) {
        for (const Script& script : file.scripts) {
            if (!seen.insert(script.values.get()).second) continue;
            for (const std::string& word : script.values->words) names.try_emplace(nameHash(word), word);
            names.try_emplace(nameHash(script.name), script.name);
        }
    }
    return names;
}

const std::string_view* wordFor(const Use& use, const WordsByHash& names) {
    const bool mayBeHash = !isScoring(use.role) && use.value.kind() == Kind::Integer &&
                           use.value.bits() >= kSmallestHash && use.value.bits() <= UINT32_MAX;
    const auto found =
        mayBeHash && use.hashName.empty() ? names.find(static_cast<uint32_t>(use.value.bits())) : names.end();
    return found == names.end() ? nullptr : &found->second;
}

SharedValues withHashNames(const SharedValues& values, const WordsByHash& names) {
    if (std::ranges::none_of(values->uses, [&](const Use& use) { return wordFor(use, names) != nullptr; }))
        return values;
    const auto named = std::make_shared<ScriptValues>(*values);
    for (Use& use : named->uses) {
        const std::string_view* word = wordFor(use, names);
        if (!word) continue;
        use.hashName = *word;
        use.isHash = true;
    }
    return named;
}

std::vector<std::string_view> valueNamesOf(const Script& script) {
    std::vector<std::string_view> names;
    for (const Use& use : script.values->uses) names.push_back(use.name);
    return names;
}

}  // namespace

std::string folderPrefixOf(std::string_view path) {
    std::vector<std::string_view> folders = split(path, '/');
    folders.pop_back();
    std::string prefix;
    for (const std::string_view folder : folders) prefix += analysis::namePart(folder) + ".";
    return prefix;
}

void putFoldersInFront(Script& script, const std::string& prefix) {
    const auto renamed = std::make_shared<ScriptValues>(*script.values);
    for (Use& use : renamed->uses) use.name.insert(0, isScoring(use.role) ? "" : prefix);
    script.values = renamed;
    script.folderPrefix = prefix;
}

void recogniseHashes(std::vector<GameFile>& files) {
    const WordsByHash names = hashNamesOf(files);
    // The keys keep the words alive.
    std::map<SharedValues, SharedValues> named;
    for (GameFile& file : files) {
        for (Script& script : file.scripts) {
            const auto [entry, isNew] = named.try_emplace(script.values);
            if (isNew) entry->second = withHashNames(script.values, names);
            script.values = entry->second;
        }
    }
}

void separateNamesakes(std::vector<GameFile>& files, const TopFolder& topFolder) {
    std::map<std::string_view, std::vector<std::pair<GameFile*, Script*>>> byName;
    for (GameFile& file : files) {
        for (Script& script : file.scripts) {
            if (script.isReadable() && (file.kind == FileKind::Archive || file.kind == FileKind::LuaFile))
                byName[script.name].emplace_back(&file, &script);
        }
    }
    for (const auto& [name, namesakes] : byName) {
        const auto isCopyOfFirst = [first = namesakes[0]](const auto& other) {
            return other.first != first.first && valueNamesOf(*other.second) == valueNamesOf(*first.second);
        };
        if (std::all_of(namesakes.begin() + 1, namesakes.end(), isCopyOfFirst)) continue;
        for (const auto& [file, script] : namesakes) {
            const std::string prefix = folderPrefixOf(topFolder.pathInside(script->path));
            putFoldersInFront(*script, prefix);
            const auto original = std::ranges::lower_bound(file->originalScripts, script->slot, {}, &Script::slot);
            if (original != file->originalScripts.end() && original->slot == script->slot)
                putFoldersInFront(*original, prefix);
        }
    }
}

}  // namespace lupatch
