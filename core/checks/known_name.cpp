#include "checks/known_name.h"

#include <algorithm>

#include "lua/standard_library.h"

namespace lupatch::checks {

const KnownName& KnownNames::of(Mention::Type type, const std::string& name) {
    const auto [entry, isNew] = names_.try_emplace({type, name});
    KnownName& known = entry->second;
    if (!isNew) return known;
    known.isStandard = std::ranges::any_of(lua::standardNames(), [&](const auto& standard) {
        return standard.second == name && standard.first.empty() == (type == Mention::Type::Global);
    });
    for (const Vocabulary::Entry& found : vocabulary_.mentionsOf(name)) {
        const auto& [mention, source] = found;
        // The globals of a module are the fields of its table.
        const bool isInModule =
            type == Mention::Type::Field && mention->type == Mention::Type::Global && mention->isWrite();
        if (mention->type == Mention::Type::Text || isInModule) known.mayBeSetUnseen = true;
        if (mention->type != type) continue;
        known.entries.push_back(found);
        if (source->isOriginal) (mention->isWrite() ? known.isSetInOriginal : known.isReadInOriginal) = true;
        if (source->isPresent) (mention->isWrite() ? known.isSetNow : known.isReadNow) = true;
    }
    if (!known.mayHaveValue()) known.mayBeSetUnseen = vocabulary_.isInUnfollowedScript(name);
    return known;
}

const std::vector<Vocabulary::Entry>& KnownNames::membersOf(const std::string& owner) {
    const auto [entry, isNew] = members_.try_emplace(owner);
    if (isNew) entry->second = vocabulary_.membersOf(owner);
    return entry->second;
}

bool testsFor(const SharedValues& script, const Mention& mention) {
    return std::ranges::any_of(mentionsNamed(script, mention.name), [&](const Mention& other) {
        return other.role == Mention::Role::Tested && other.type == mention.type && other.owner == mention.owner;
    });
}

std::string spelled(const Mention& mention, const NameOfHash& nameOfHash) {
    if (mention.type == Mention::Type::Field && mention.owner.empty()) return "the field " + mention.name;
    if (!mention.name.starts_with('#')) return mention.path();
    const std::string name = nameOfHash(mention.hash());
    const std::string hash = name.empty() ? "0x" + mention.name.substr(1) : fmt::format("HASH(\"{}\")", name);
    return mention.type == Mention::Type::Key ? fmt::format("{}[{}]", mention.owner, hash) : hash;
}

}  // namespace lupatch::checks
