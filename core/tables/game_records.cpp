#include "tables/game_records.h"

#include <algorithm>

#include "base/text.h"
#include "game/vocabulary.h"
#include "tables/tables.h"

namespace lupatch {
namespace {

/// The methods that the usual class libraries run when a class is called, or its `new`.
constexpr std::array<std::string_view, 6> kConstructors = {"__init", "init", "initialize", "new", "_init", "__call"};

/// A name that more functions or records share than this is too common to tell which one is meant.
constexpr size_t kMostNamesakes = 64;

}  // namespace

const Use* wordUseAt(const Script& script, uint32_t literal) {
    const std::vector<Use>& words = script.values.records().wordUses;
    const auto found = std::ranges::lower_bound(words, literal, {}, &Use::literal);
    return found != words.end() && found->literal == literal ? &*found : nullptr;
}

std::string_view lastPartOf(std::string_view path) {
    return path.substr(path.rfind('.') + 1);
}

GameRecords::GameRecords(const Game& game, const std::function<bool(const Script&)>& isWanted) : game_(game) {
    std::map<std::pair<std::string, Digest>, RecordScript*> known;
    for (const GameFile& file : game.files()) {
        for (const Script& script : file.scripts) {
            if (isWanted && !isWanted(script)) continue;
            const std::string identity = script.folderPrefix.value_or("") + script.name;
            RecordScript*& version = known[{identity, script.digest}];
            if (!version) version = &versions_.emplace_back(RecordScript{.identity = identity});
            version->copies.push_back({&file, &script});
        }
    }
    for (RecordScript& version : versions_) {
        version.level = levelInName(game.catalog(), version.script().name);
        if (version.level.empty() && version.copies.size() == 1)
            version.level = levelInName(game.catalog(), stemOf(version.copies[0].file->name));
        if (version.script().places.moved())
            version.miscasedFields = game.vocabulary().miscasedFieldsOf(version.script());
        addVersion(version);
    }
}

bool RecordScript::isDead(const RecordField& field) const {
    if (miscasedFields.empty() || field.isComputed() || !script().places.of(field.literal).isAdded()) return false;
    return std::ranges::any_of(miscasedFields,
                               [&](const std::string& name) { return tableWord(name) == lastPartOf(field.path); });
}

void GameRecords::addVersion(const RecordScript& version) {
    const ScriptRecords& found = version.found();
    for (const Signature& signature : found.signatures) {
        signatures_[signature.function].push_back({&version, &signature});
        signatures_["." + std::string(lastPartOf(signature.function))].push_back({&version, &signature});
    }
    for (const Record& record : found.records) {
        const FoundRecord from{&version, &record};
        records_.push_back(from);
        if (record.shape != Record::Shape::Fields) {
            if (!record.variable.empty()) recordsByVariable_[record.variable].push_back(from);
            continue;
        }
        for (const RecordField& field : record.fields) {
            if (version.isDead(field)) continue;
            const std::string_view path = field.path;
            if (record.target != Record::kNoTarget) {
                assignmentsByTarget_[&found.records[record.target]].push_back({from, &field, path});
            } else if (!record.variable.empty()) {
                assignmentsByVariable_[record.variable].push_back({from, &field, path});
                for (size_t dot = path.find('.'); dot != std::string_view::npos; dot = path.find('.', dot + 1)) {
                    assignmentsByVariable_[fmt::format("{}.{}", record.variable, path.substr(0, dot))].push_back(
                        {from, &field, path.substr(dot + 1)});
                }
            }
        }
    }
}

const HashNames& GameRecords::hashNames() const {
    return game_.tables().hashNames();
}

std::vector<Copy> GameRecords::copiesOf(const RecordScript& version, uint32_t literal) {
    std::vector<Copy> copies;
    for (const auto& [file, script] : version.copies) {
        const Script* original = file->originalOf(*script);
        const bool isUnchanged = original && original->digest == script->digest && original->places == script->places;
        if (const Use* word = wordUseAt(*script, literal)) {
            const Place place = script->places.of(literal);
            const Use* before =
                original && place.author == Place::kOriginal ? wordUseAt(*original, place.index) : nullptr;
            copies.push_back({file, script, word, isUnchanged ? word : before});
            continue;
        }
        const auto [entry, isNew] = uses_.try_emplace(script);
        if (isNew) {
            const std::vector<Use>& uses = script->values->uses;
            const auto originals = isUnchanged ? std::vector<const Use*>() : originalUses(*script, original);
            for (size_t i = 0; i < uses.size(); ++i)
                entry->second.try_emplace(uses[i].literal, &uses[i], isUnchanged ? &uses[i] : originals[i]);
        }
        if (const auto use = entry->second.find(literal); use != entry->second.end())
            copies.push_back({file, script, use->second.first, use->second.second});
    }
    return copies;
}

/// The caller's own function comes first. Among other scripts, all functions of that name must agree.
const Signature* GameRecords::signatureNamed(const std::string& name, const RecordScript& caller) const {
    const auto found = signatures_.find(name);
    if (found == signatures_.end() || found->second.size() > kMostNamesakes) return nullptr;
    const bool hasOwn = std::ranges::count(found->second, &caller, &FoundSignature::version) != 0;
    const Signature* chosen = nullptr;
    for (const auto& [version, signature] : found->second) {
        if (hasOwn && version != &caller) continue;
        if (chosen && chosen->parameters != signature->parameters) return nullptr;
        chosen = signature;
    }
    return chosen;
}

std::span<const std::string> GameRecords::argumentNames(const FoundRecord& call) const {
    const std::string& callee = call.record->group;
    const auto namesOf = [](const Signature* signature, bool takesObject) {
        return std::span(signature->parameters).subspan(takesObject ? 1 : 0);
    };
    if (const Signature* exact = signatureNamed(callee, *call.version)) return namesOf(exact, call.record->isMethod);
    const std::string className = callee.ends_with(".new") ? callee.substr(0, callee.rfind('.')) : callee;
    for (const std::string_view method : kConstructors) {
        if (const Signature* constructor = signatureNamed(fmt::format("{}.{}", className, method), *call.version))
            return namesOf(constructor, true);
    }
    // What stands before the dot is often a variable, or another name for the same table.
    const Signature* namesake = callee.find('.') == std::string::npos
                                    ? nullptr
                                    : signatureNamed("." + std::string(lastPartOf(callee)), *call.version);
    // A short name such as `draw` is as likely to be a function of the engine.
    const bool isLikely = namesake && (callee.starts_with("self.") || lastPartOf(callee).size() > 6 ||
                                       (callee.starts_with('.') && call.record->isMethod));
    return isLikely ? namesOf(namesake, call.record->isMethod) : std::span<const std::string>();
}

/// Where several scripts put a record in one variable, other scripts are taken to mean the one outside any level.
bool GameRecords::ownsVariable(const FoundRecord& found) const {
    const std::vector<FoundRecord>& rivals = recordsByVariable_.at(found.record->variable);
    return rivals.size() <= kMostNamesakes && std::ranges::all_of(rivals, [&](const FoundRecord& rival) {
               // Within one script, the variable is left holding the last.
               if (rival.version == found.version) return rival.record <= found.record;
               return rival.version->identity == found.version->identity ||
                      (found.version->level.empty() && !rival.version->level.empty());
           });
}

std::vector<LaterStore> GameRecords::assignmentsTo(const FoundRecord& found) const {
    std::vector<LaterStore> assignments;
    if (const auto own = assignmentsByTarget_.find(found.record); own != assignmentsByTarget_.end())
        assignments = own->second;
    const auto others = assignmentsByVariable_.find(found.record->variable);
    if (found.record->shape != Record::Shape::Fields && others != assignmentsByVariable_.end() && ownsVariable(found))
        assignments.insert(assignments.end(), others->second.begin(), others->second.end());
    return assignments;
}

}  // namespace lupatch
