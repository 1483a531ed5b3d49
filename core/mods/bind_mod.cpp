#include "mods/bind_mod.h"

#include "base/encoding.h"
#include "base/text.h"
#include "change/edits.h"

namespace lupatch {
namespace {

std::string bareFileName(std::string_view path) {
    return lowerCase(path.substr(path.rfind('/') + 1));
}

std::vector<const Copy*> copiesMeant(const Game& game, const Mod& mod, const ModValue& wanted,
                                     std::vector<std::string>& mismatches) {
    const Value* value = game.find(wanted.name);
    std::vector<const Copy*> copies;
    const auto take = [&](auto&& isMeant) {
        const size_t before = copies.size();
        for (const Copy& copy : value ? std::span(value->copies) : std::span<const Copy>()) {
            if (!copy.use->isComputed() && isMeant(copy.file->name)) copies.push_back(&copy);
        }
        return copies.size() != before;
    };
    if (wanted.only.empty() && !take([](const std::string&) { return true; }))
        mismatches.push_back(fmt::format("{} sets {}, which this game does not have", mod.name, wanted.name));
    for (const std::string& file : wanted.only) {
        // The mod may have been made from another folder of the game.
        if (take([&](const std::string& name) { return name == file; }) ||
            take([&](const std::string& name) { return bareFileName(name) == bareFileName(file); }))
            continue;
        mismatches.push_back(
            fmt::format("{} sets {} in {}, which this game does not have", mod.name, wanted.name, printable(file)));
    }
    return copies;
}

}  // namespace

BoundMod bindMod(const Game& original, const Mod& mod) {
    BoundMod bound{{{LayerKind::Mod, mod.name, "", mod.author, mod.description}}};
    for (const ModValue& wanted : mod.values) {
        const Use* unexpected = nullptr;
        for (const Copy* copy : copiesMeant(original, mod, wanted, bound.mismatches)) {
            const auto entry =
                bound.layer.changes.values.try_emplace(keyOf(*copy), ValueChange{wanted.name, wanted.value}).first;
            if (entry->second.value != Datum(wanted.value))
                fail("the mod {} gives {} two different numbers", mod.name, wanted.name);
            if (!unexpected && copy->use->value != wanted.original) unexpected = copy->use;
        }
        if (!unexpected) continue;
        bound.mismatches.push_back(fmt::format("{} expects the original of {} to be {}, but here it is {}", mod.name,
                                               wanted.name, wanted.original.text(), unexpected->text));
    }
    return bound;
}

}  // namespace lupatch
