#include "game/vocabulary.h"

#include <algorithm>

#include "base/text.h"

namespace lupatch {
namespace {

bool hasWord(const Vocabulary::Source& source, const std::string& word) {
    return std::ranges::binary_search(source.values.words(), word);
}

}  // namespace

Vocabulary::Vocabulary(const Game& game) {
    std::unordered_map<std::string_view, size_t> positionOf;
    const auto sourceOf = [&](const GameFile& file, const Script& script) -> Source& {
        const auto [position, isNew] = positionOf.try_emplace(script.digest, sources_.size());
        return isNew ? sources_.emplace_back(Source{script.values, {&file, &script}}) : sources_[position->second];
    };
    for (const GameFile& file : game.files()) {
        for (const Script& script : file.scripts) sourceOf(file, script).isPresent = true;
    }
    for (const GameFile& file : game.files()) {
        for (const Script& script : file.scripts) {
            if (const Script* original = file.originalOf(script)) sourceOf(file, *original).isOriginal = true;
        }
    }
}

std::span<const Mention> mentionsNamed(const SharedValues& script, const std::string& name) {
    return {std::ranges::lower_bound(script.mentions(), name, {}, &Mention::name),
            std::ranges::upper_bound(script.mentions(), name, {}, &Mention::name)};
}

std::vector<Vocabulary::Entry> Vocabulary::mentionsOf(const std::string& name) const {
    std::vector<Entry> entries;
    for (const Source& source : sources_) {
        if (!name.starts_with('#') && !hasWord(source, name)) continue;
        for (const Mention& mention : mentionsNamed(source.values, name)) entries.push_back({&mention, &source});
    }
    return entries;
}

std::vector<Vocabulary::Entry> Vocabulary::membersOf(const std::string& owner) const {
    const std::string global = owner.substr(0, owner.find('.'));
    std::vector<Entry> entries;
    for (const Source& source : sources_) {
        if (!hasWord(source, global)) continue;
        for (const Mention& mention : source.values.mentions()) {
            if (mention.owner == owner) entries.push_back({&mention, &source});
        }
    }
    return entries;
}

bool Vocabulary::isInUnfollowedScript(const std::string& word) const {
    return std::ranges::any_of(
        sources_, [&](const Source& source) { return hasWord(source, word) && source.values.mentions().empty(); });
}

std::set<std::string> Vocabulary::wordsThat(const std::function<bool(std::string_view)>& passes) const {
    std::set<std::string> words;
    for (const Source& source : sources_)
        std::ranges::copy_if(source.values.words(), std::inserter(words, words.end()), passes);
    return words;
}

std::vector<std::string> Vocabulary::miscasedFieldsOf(const Script& script) const {
    const auto isOriginalField = [&](const std::string& name) {
        return std::ranges::any_of(sources_, [&](const Source& source) {
            return source.isOriginal && hasWord(source, name) &&
                   std::ranges::count(mentionsNamed(source.values, name), Mention::Type::Field, &Mention::type) != 0;
        });
    };
    std::set<std::string> written;
    for (const Mention& mention : script.values.mentions()) {
        if (mention.type == Mention::Type::Field && mention.isWrite()) written.insert(mention.name);
    }
    std::set<std::string> unknown;
    for (const std::string& name : written) {
        if (!isOriginalField(name)) unknown.insert(lowerCase(name));
    }
    std::vector<std::string> miscased;
    if (unknown.empty()) return miscased;
    for (const std::string& word : wordsThat([&](std::string_view one) { return unknown.contains(lowerCase(one)); })) {
        if (isOriginalField(word)) miscased.push_back(lowerCase(word));
    }
    return miscased;
}

}  // namespace lupatch
