#include "game/cross_script.h"

#include <unordered_set>

#include "base/text.h"
#include "lua/analysis/naming.h"

namespace lupatch {
namespace {

/// Below this a number is far more often an amount than a hash.
constexpr uint64_t kSmallestHash = 0x10000;

/// Names hashes after the words of a game's scripts, which it reads when it first meets a number that may be one.
class HashNamer {
public:
    explicit HashNamer(const std::vector<GameFile>& files) {
        std::unordered_set<const void*> seen;
        for (const GameFile& file : files) {
            for (const Script& script : file.scripts) {
                if (seen.insert(script.values.identity()).second) scripts_.emplace_back(script.name, script.values);
            }
        }
    }

    /// Null unless the number is the hash of a word, and has no name yet.
    const std::string_view* wordFor(const Use& use) {
        const bool mayBeHash = !isScoring(use.role) && use.value.kind() == Kind::Integer &&
                               use.value.bits() >= kSmallestHash && use.value.bits() <= UINT32_MAX;
        if (!mayBeHash || !use.hashName.empty()) return nullptr;
        std::call_once(once_, [this] {
            for (const auto& [name, values] : scripts_) {
                for (const std::string& word : values.words()) words_.try_emplace(nameHash(word), word);
                words_.try_emplace(nameHash(name), name);
            }
        });
        const auto found = words_.find(static_cast<uint32_t>(use.value.bits()));
        return found == words_.end() ? nullptr : &found->second;
    }

    void nameHashes(std::span<Use> uses) {
        for (Use& use : uses) {
            const std::string_view* word = wordFor(use);
            if (!word) continue;
            use.hashName = *word;
            use.isHash = true;
        }
    }

private:
    std::vector<std::pair<std::string, SharedValues>> scripts_;
    std::once_flag once_;
    std::unordered_map<uint32_t, std::string_view> words_;
};

SharedValues withHashNames(const SharedValues& values, HashNamer& namer) {
    if (std::ranges::none_of(values->uses, [&](const Use& use) { return namer.wordFor(use) != nullptr; }))
        return values;
    ScriptValues named = *values;
    namer.nameHashes(named.uses);
    return SharedValues(std::move(named));
}

/// Scripts that share their values also share the result.
void replaceSharedValues(std::vector<GameFile>& files, const std::function<SharedValues(const SharedValues&)>& make) {
    std::unordered_map<const void*, SharedValues> made;
    for (GameFile& file : files) {
        for (Script& script : file.scripts) {
            const auto [entry, isNew] = made.try_emplace(script.values.identity());
            if (isNew) entry->second = make(script.values);
            script.values = entry->second;
        }
    }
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
    ScriptValues renamed = *script.values;
    for (Use& use : renamed.uses) use.name.insert(0, isScoring(use.role) ? "" : prefix);
    script.values = SharedValues(std::move(renamed));
    script.folderPrefix = prefix;
}

void recogniseHashes(std::vector<GameFile>& files) {
    HashNamer namer(files);
    replaceSharedValues(files, [&](const SharedValues& values) { return withHashNames(values, namer); });
}

void recogniseHashesWhenUnpacked(std::vector<GameFile>& files) {
    const auto namer = std::make_shared<HashNamer>(files);
    replaceSharedValues(files, [&](const SharedValues& values) {
        const bool canWait = !values.packed().empty();
        return canWait ? values.finishedBy([namer](std::span<Use> uses) { namer->nameHashes(uses); })
                       : withHashNames(values, *namer);
    });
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
