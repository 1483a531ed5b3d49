#include "game/game.h"

#include <algorithm>

#include "base/text.h"
#include "game/game_assets.h"
#include "game/game_text.h"
#include "game/vocabulary.h"
#include "kano/profile_score.h"
#include "tables/tables.h"

namespace lupatch {
namespace {

Problem problemOf(const GameFile& file, const Script& script) {
    const bool isWholeFile = file.kind == FileKind::LuaFile || file.kind == FileKind::JsonFile;
    if (isWholeFile) return {file.name, script.whyUnreadable};
    const std::string& shownName = file.kind == FileKind::Archive ? script.path : script.name;
    return {file.name, fmt::format("script {}: {}", shownName, script.whyUnreadable)};
}

std::vector<uint32_t> sortScoringByLiteral(std::span<const Use> uses) {
    std::vector<uint32_t> positions;
    for (uint32_t i = 0; i < uses.size() && isScoring(uses[i].role); ++i) positions.push_back(i);
    std::ranges::stable_sort(positions, {}, [&](uint32_t position) { return uses[position].literal; });
    return positions;
}

}  // namespace

std::vector<const Use*> originalUses(const Script& script, const Script* original) {
    if (!original) return std::vector<const Use*>(script.values->uses.size());
    std::unordered_map<std::string_view, const Use*> byName;
    std::unordered_map<uint32_t, const Use*> byLiteral;
    for (const Use& use : original->values->uses) {
        byName.emplace(use.name, &use);
        byLiteral.emplace(use.literal, &use);
    }
    std::vector<const Use*> uses;
    for (const Use& use : script.values->uses) {
        // The name only matters for a computed value, which has no place, and for a literal with several names.
        const Use* namesake = byName[use.name];
        const Place place = script.places.of(use.literal);
        if (place.author != Place::kOriginal) {
            uses.push_back(nullptr);
        } else if (use.isComputed() || (namesake && namesake->literal == place.index)) {
            uses.push_back(namesake && namesake->literal == place.index ? namesake : nullptr);
        } else {
            uses.push_back(byLiteral[place.index]);
        }
    }
    return uses;
}

const Script* GameFile::originalOf(const Script& script) const {
    if (script.language == Language::Text) return script.originalText ? script.originalText.get() : &script;
    if (!originalPath && originalScripts.empty()) return &script;
    const auto inSameSlot = std::ranges::lower_bound(originalScripts, script.slot, {}, &Script::slot);
    if (inSameSlot != originalScripts.end() && inSameSlot->slot == script.slot && inSameSlot->key == script.key)
        return &*inSameSlot;
    const auto moved = std::ranges::find(originalScripts, script.key, &Script::key);
    return moved == originalScripts.end() ? nullptr : &*moved;
}

std::unique_ptr<ByteSource> GameFile::openBytes() const {
    if (content) return std::make_unique<MemorySource>(*content);
    return std::make_unique<InputFile>(path);
}

std::vector<std::string> Copy::sharedWith() const {
    std::vector<std::string> names;
    if (use->isComputed() || !isScoring(use->role)) return names;
    const std::span<const Use> uses = script->values.leadingUses();
    const std::vector<uint32_t>& sorted = script->scoringByLiteral;
    const auto literalOf = [&](uint32_t position) { return uses[position].literal; };
    for (auto other = std::ranges::lower_bound(sorted, use->literal, {}, literalOf);
         other != sorted.end() && literalOf(*other) == use->literal; ++other) {
        if (&uses[*other] != use) names.push_back(uses[*other].name);
    }
    return names;
}

Game::Game(Scope scope, Catalog catalog, std::vector<GameFile> files, std::vector<Problem> folderProblems,
           std::string historyProblem)
    : scope_(std::move(scope)),
      catalog_(std::move(catalog)),
      files_(std::move(files)),
      topFolder_(scope_, files_),
      folderProblems_(std::move(folderProblems)),
      problems_(folderProblems_),
      historyProblem_(std::move(historyProblem)) {
    for (GameFile& file : files_) {
        fileOfName_.emplace(file.historyName, &file);
        if (!file.isReadable()) problems_.push_back({file.name, file.whyUnreadable});
        for (Script& script : file.scripts) {
            script.scoringByLiteral = sortScoringByLiteral(script.values.leadingUses());
            scriptOfKey_.emplace(std::pair(&file, std::string_view(script.key)), &script);
            if (!script.isReadable()) problems_.push_back(problemOf(file, script));
        }
    }
    tables_ = std::make_shared<const Tables>(*this);
}

const GameFile* Game::findFile(const std::string& historyName) const {
    const auto found = fileOfName_.find(historyName);
    return found == fileOfName_.end() ? nullptr : found->second;
}

ScriptCopy Game::findCopy(const std::string& historyName, const std::string& scriptKey) const {
    const GameFile* file = findFile(historyName);
    if (file && scriptKey == kTextKey) return {file, text().scriptOf(*file)};
    const auto found = scriptOfKey_.find({file, scriptKey});
    return {file, found == scriptOfKey_.end() ? nullptr : found->second};
}

const GameText& Game::text() const {
    return *text_.get([this] { return std::make_shared<const GameText>(*this); });
}

const GameAssets& Game::assets() const {
    return *assets_.get([this] { return std::make_shared<const GameAssets>(*this); });
}

const Vocabulary& Game::vocabulary() const {
    return *vocabulary_.get([this] { return std::make_shared<const Vocabulary>(*this); });
}

const kano::Rules& Game::kanoRules() const {
    return *kanoRules_.get([this] { return std::make_shared<const kano::Rules>(kano::readRules(*this)); });
}

void Game::requireOriginals() const {
    if (!historyProblem_.empty()) fail("the original values are not known: {}", historyProblem_);
}

std::vector<Problem> Game::problemsBlocking(const std::vector<ScriptCopy>& changed) const {
    if (problems_.empty() || changed.empty()) return {};
    std::set<std::string_view> changedNames;
    std::set<const Script*> changedScripts;
    for (const ScriptCopy& copy : changed) {
        changedNames.insert(copy.script->name);
        changedScripts.insert(copy.script);
    }
    const auto isChangedName = [&](const std::string& name) { return changedNames.contains(name); };

    std::vector<Problem> blocking = folderProblems_;
    for (const GameFile& file : files_) {
        if (!file.isReadable() && (!file.possibleScripts || std::ranges::any_of(*file.possibleScripts, isChangedName)))
            blocking.push_back({file.name, file.whyUnreadable});
        // A zip is a game by itself, and two of its entries are never copies of each other.
        if (file.kind == FileKind::Archive) continue;
        for (const Script& script : file.scripts) {
            if (!script.isReadable() && isChangedName(script.name) && !changedScripts.contains(&script))
                blocking.push_back(problemOf(file, script));
        }
    }
    return blocking;
}

}  // namespace lupatch
