#include "resolve/originals.h"

#include "change/keyed_maps.h"
#include "game/derived_games.h"
#include "game/load.h"

namespace lupatch {

std::string nameBeside(const std::string& neighbour, const std::string& bareName) {
    return neighbour.substr(0, neighbour.rfind('/') + 1) + bareName;
}

Originals::Originals(GamePointer present, ScriptComputer& computer, std::function<bool(const std::string&)> isOpen)
    : present_(std::move(present)), computer_(computer), isOpen_(std::move(isOpen)) {
    for (const GameFile& file : present_->files()) {
        if (!file.addedAs.empty()) added_[file.historyName] = file.addedAs;
    }
}

Originals Originals::untouched(const GamePointer& game, ScriptComputer& computer) {
    Originals originals(game, computer);
    originals.original_ = game;
    originals.added_.clear();
    return originals;
}

const ScriptsByModName& Originals::scripts() {
    return scripts_ ? *scripts_ : scripts_.emplace(game());
}

bool Originals::canRead(const std::string& file) const {
    const GameFile* found = present_->findFile(file);
    return found ? found->isReadable() : added_.contains(file);
}

const GameFile* Originals::typicalContainer() const {
    std::map<std::string, size_t> countInFolder;
    const GameFile* typical = nullptr;
    size_t most = 0;
    for (const GameFile& file : present_->files()) {
        if (file.kind != FileKind::Container || !file.addedAs.empty()) continue;
        const size_t count = ++countInFolder[nameBeside(file.name, "")];
        if (count > most) std::tie(typical, most) = std::pair(&file, count);
    }
    return present_->scope().file.empty() ? typical : nullptr;
}

bool Originals::setAddedFiles(const std::map<std::string, Blob>& files) {
    std::map<std::string, Digest> wanted;
    for (const auto& [name, content] : files) {
        if (isContainerName(name) && isOpen(name)) wanted[name] = content.digest;
    }
    const GameFile* neighbour = hasFixedFiles_ || wanted == added_ ? nullptr : typicalContainer();
    if (!neighbour) return false;
    std::set<std::string> removed;
    for (const auto& entry : entriesNotIn(added_, wanted)) removed.insert(entry.first);
    std::vector<GameFile> added;
    for (const auto& entry : entriesNotIn(wanted, added_)) {
        const std::string name = nameBeside(neighbour->name, entry.first.substr(entry.first.rfind('/') + 1));
        added.push_back(containerInMemory({name, below(present_->scope().folder, name)},
                                          std::make_shared<const Bytes>(computer_.readBlob(files.at(entry.first))),
                                          present_->catalog()));
        added.back().historyName = entry.first;
    }
    earlierGames_.insert(earlierGames_.end(), {withCode({}), withCode_});
    original_ = gameWithOtherFiles(*original_, removed, std::move(added));
    added_ = std::move(wanted);
    scripts_.reset();
    codeOfLast_.clear();
    return true;
}

GamePointer Originals::withCode(const std::vector<const Layer*>& layers) {
    if (!original_) original_ = originalGame(present_);
    std::map<ScriptKey, ScriptClaims> byScript;
    for (const Layer* layer : layers) {
        for (const auto& [key, change] : layer->changes.code) byScript[key].code.push_back({&layer->info, &change});
    }
    std::vector<ScriptCopy> copies;
    std::vector<const ScriptClaims*> claims;
    std::string code;
    for (const auto& [key, onScript] : byScript) {
        const ScriptCopy copy = original_->findCopy(key.file, key.script);
        if (!copy.script) continue;
        copies.push_back(copy);
        claims.push_back(&onScript);
        code += key.file + key.script + onScript.digest();
    }
    if (copies.empty()) return original_;
    if (code == codeOfLast_) return withCode_;

    std::vector<ScriptReplacement> replacements(copies.size());
    forEachPayload(*original_, copies, "Reading", {}, [&](size_t i, const Payload& payload) {
        ComputedScript script = computer_.compute(payload, *claims[i]);
        replacements[i] = {copies[i], std::move(script.payload), Places(std::move(script.places)),
                           claims[i]->givenNames()};
    });
    withCode_ = gameWithScripts(*original_, replacements, computer_.reader);
    codeOfLast_ = std::move(code);
    return withCode_;
}

}  // namespace lupatch
