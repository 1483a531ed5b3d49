#include "tables/hash_names.h"

#include "base/encoding.h"
#include "base/text.h"
#include "game/game_text.h"
#include "lua/tables/records.h"

namespace lupatch {
namespace {

/// The numbers that are tried for the # of a pattern go up to this.
constexpr int kLargestNumberInPattern = 20;

}  // namespace

std::string levelInName(const Catalog& catalog, std::string_view name) {
    for (size_t end = name.size(); end != std::string_view::npos && end > 0; end = name.find_last_of("_.", end - 1)) {
        std::vector<std::string> spellings = catalog.spellingsOfLevel(name.substr(0, end));
        if (!spellings.empty()) return std::move(spellings[0]);
    }
    return {};
}

HashNames::HashNames(const Game& game) : game_(game) {
    std::set<const void*> seen;
    std::vector<const RowKey*> holders;
    for (const GameFile& file : game.files()) {
        for (const Script& script : file.scripts) {
            words_.insert(script.name);
            for (const std::string& name : script.givenNames) {
                words_.insert(name);
                given_.insert(nameHash(name));
                levels_.insert(tableWord(name));
            }
            if (!seen.insert(script.values.identity()).second) continue;
            words_.insert(script.values.words().begin(), script.values.words().end());
            for (const RowKey& holder : script.values.outline().heldHashes) holders.push_back(&holder);
        }
    }
    for (const RowKey* holder : holders) {
        held_.emplace(holder->text, holder->hash);
        // Of several globals that hold one hash, the one that it was made from says most.
        if (nameHash(holder->text) == holder->hash) names_.try_emplace(holder->hash, Name{printable(holder->text), {}});
    }
    for (const std::string_view word : words_) {
        std::string level = levelInName(game.catalog(), word);
        if (!level.empty()) levels_.insert(level);
        names_.try_emplace(nameHash(word), Name{std::string(word), std::move(level)});
    }
    for (const RowKey* holder : holders) names_.try_emplace(holder->hash, Name{printable(holder->text), {}});
    for (const std::string& pattern : game.catalog().hashPatterns()) {
        fillPattern(pattern, [&](const std::string& name, const std::string& level) {
            Name& known = names_.try_emplace(nameHash(name), Name{lowerCase(name), level}).first->second;
            if (known.level.empty()) known.level = level;
        });
    }
}

void HashNames::fillPattern(const std::string& pattern,
                            const std::function<void(const std::string&, const std::string&)>& take) const {
    const auto add = [&](const std::string& name, const std::string& level) {
        if (pattern.find('#') == std::string::npos) return take(name, level);
        const bool hasTwoDigits = pattern.find("##") != std::string::npos;
        for (int number = 0; number <= (hasTwoDigits ? 99 : kLargestNumberInPattern); ++number)
            take(replaceAll(replaceAll(name, "##", fmt::format("{:02}", number)), "#", std::to_string(number)), level);
    };
    if (pattern.find("{level}") != std::string::npos) {
        for (const std::string& level : levels_) add(replaceAll(pattern, "{level}", level), level);
    } else if (pattern.find("{word}") != std::string::npos) {
        for (const std::string_view word : words_) add(replaceAll(pattern, "{word}", word), {});
    } else {
        add(pattern, {});
    }
}

std::string_view HashNames::anyNameOf(uint32_t hash) const {
    if (const std::string_view name = nameOf(hash); !name.empty()) return name;
    const auto& further = furtherNames_.get([this] {
        std::unordered_map<uint32_t, std::string> names;
        for (const std::string& pattern : game_.catalog().furtherHashPatterns())
            fillPattern(pattern, [&](const std::string& name, const std::string& /*level*/) {
                names.try_emplace(nameHash(name), name);
            });
        return names;
    });
    const auto found = further.find(hash);
    return found == further.end() ? std::string_view() : found->second;
}

std::string_view HashNames::nameOf(uint32_t hash) const {
    const auto found = names_.find(hash);
    return found == names_.end() ? std::string_view() : found->second.name;
}

std::optional<uint32_t> HashNames::heldBy(const std::string& global) const {
    const auto found = held_.find(global);
    return found == held_.end() ? std::nullopt : std::optional(found->second);
}

std::string_view HashNames::levelOf(uint32_t hash) const {
    const auto found = names_.find(hash);
    return found == names_.end() ? std::string_view() : found->second.level;
}

std::string_view HashNames::textOf(uint32_t hash) const {
    const std::string* words = game_.text().originalWordsOf(hash);
    return words ? std::string_view(*words) : std::string_view();
}

}  // namespace lupatch
