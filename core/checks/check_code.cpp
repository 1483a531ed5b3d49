#include "checks/check_code.h"

#include <algorithm>

#include "checks/new_names.h"
#include "checks/removed_names.h"
#include "checks/written_script.h"
#include "tables/hash_names.h"
#include "tables/tables.h"

namespace lupatch::checks {
namespace {

class CodeChecker {
public:
    explicit CodeChecker(const Game& game) : game_(game), known_(game.vocabulary()) {
        for (const Vocabulary::Source& source : game.vocabulary().sources()) {
            if (source.isPresent) sourceOf_.emplace(source.copy.script->digest, &source);
        }
    }

    /// A removal says more than an unknown name does, so all removals are found first.
    void checkRemovals(const GameFile& file, const Script& script, const Script* earlier) {
        if (!script.isReadable()) return;
        const Script* original = file.originalOf(script);
        for (const Script* version : {original, earlier}) {
            if (!version || version->digest == script.digest || !done_.emplace(version->digest, script.digest).second)
                continue;
            add(checkRemovedNames(known_, version->values, script.values, game_.catalog(), nameOfHash_), true);
            if (version == original) changed_.emplace_back(sourceOf_.at(script.digest), original);
        }
    }

    /// For a script of a mod's container, which has gone or has been replaced.
    void checkReplaced(const Script& earlier, const Script* present) {
        const SharedValues values = present ? present->values : SharedValues();
        add(checkRemovedNames(known_, earlier.values, values, game_.catalog(), nameOfHash_), true);
    }

    std::vector<CodeFinding> finish() {
        for (const auto& [source, original] : changed_) {
            const auto localNames = [this, copy = source->copy] { return textOf(copy).localNames(); };
            std::vector<Mistake> mistakes = checkNewNames(known_, {source, original->values, localNames}, nameOfHash_);
            std::stable_partition(mistakes.begin(), mistakes.end(),
                                  [](const Mistake& mistake) { return mistake.isHang; });
            add(mistakes, false);
        }
        return std::move(findings_);
    }

private:
    const WrittenScript& textOf(const ScriptCopy& copy) {
        return texts_.try_emplace(copy.script, game_, copy).first->second;
    }

    void add(const std::vector<Mistake>& mistakes, bool isRemoval) {
        for (const Mistake& mistake : mistakes) {
            const ScriptCopy& copy = mistake.source->copy;
            std::string subject = fmt::format("{} {}", copy.script->name, mistake.mention.path());
            if (!subjects_.insert(subject).second) continue;
            CodeLocation location = textOf(copy).locate(mistake.mention);
            std::string text =
                fmt::format("{}, line {}{} ({}): {}", copy.script->name, location.line,
                            location.file.empty() ? "" : " of " + location.file,
                            location.layer.empty() ? "the game's own code" : location.layer, mistake.words);
            location.isModsMistake = location.isModsMistake && !isRemoval;
            location.subject = std::move(subject);
            const bool isHash = mistake.mention.type == Mention::Type::Key;
            location.word = isHash ? nameOfHash_(mistake.mention.hash()) : mistake.mention.name;
            location.fix = mistake.fix;
            findings_.push_back({std::move(location), mistake.isHang, std::move(text)});
        }
    }

    const Game& game_;
    KnownNames known_;
    const NameOfHash nameOfHash_ = [this](uint32_t hash) {
        return std::string(game_.tables().hashNames().anyNameOf(hash));
    };
    std::unordered_map<std::string_view, const Vocabulary::Source*> sourceOf_;
    /// The pairs of an earlier and a present script that have been compared.
    std::set<std::pair<std::string_view, std::string_view>> done_;
    std::vector<std::pair<const Vocabulary::Source*, const Script*>> changed_;
    std::map<const Script*, WrittenScript> texts_;
    std::set<std::string> subjects_;
    std::vector<CodeFinding> findings_;
};

}  // namespace

std::vector<CodeFinding> checkCode(const Game& game, const Game* before) {
    // Making one reads the vocabulary, which a game with no changed code does not need.
    std::optional<CodeChecker> checker;
    const auto theChecker = [&]() -> CodeChecker& { return checker ? *checker : checker.emplace(game); };
    for (const GameFile& file : game.files()) {
        for (const Script& script : file.scripts) {
            const Script* earlier = before ? before->findCopy(file.historyName, script.key).script : nullptr;
            if (earlier && !earlier->authored) earlier = nullptr;
            if (script.authored || earlier) theChecker().checkRemovals(file, script, earlier);
        }
    }
    for (const GameFile& file : before ? std::span(before->files()) : std::span<const GameFile>()) {
        const GameFile* present = game.findFile(file.historyName);
        if (file.addedAs.empty() || (present && present->addedAs == file.addedAs)) continue;
        for (const Script& script : file.scripts)
            theChecker().checkReplaced(script, game.findCopy(file.historyName, script.key).script);
    }
    return checker ? checker->finish() : std::vector<CodeFinding>();
}

}  // namespace lupatch::checks
