#include "change/comparison.h"

#include <set>

#include "base/text.h"
#include "game/payload.h"
#include "lua/compare.h"

namespace lupatch {
namespace {

/// One version of a file.
struct Side {
    const SourceFile& source;
    const fs::path& path;
    const std::vector<Script>& scripts;
};

void compareValues(const Side& before, const Side& after, Comparison& comparison) {
    std::multimap<std::string_view, const Use*> unmatched;
    for (const Script& script : before.scripts) {
        for (const Use& use : script.values->uses) unmatched.emplace(use.name, &use);
    }
    for (const Script& script : after.scripts) {
        for (const Use& use : script.values->uses) {
            const auto found = unmatched.lower_bound(use.name);
            const Use* was =
                found != unmatched.end() && found->first == use.name ? unmatched.extract(found).mapped() : nullptr;
            if (!was || was->value != use.value || was->isComputed() != use.isComputed())
                comparison.values.push_back({use.name, after.source.name, was, &use});
        }
    }
    for (const auto& [name, use] : unmatched) comparison.values.push_back({use->name, after.source.name, use, nullptr});
}

bool isSameCode(const Payload& before, const Payload& after) {
    if (differOnlyInNumbers(before, after)) return true;
    return before.language != Language::KanoJson &&
           lua::sameButForNumbers(asBytes(sourceText(before.bytes)), asBytes(sourceText(after.bytes)));
}

void compareFiles(const Side& before, const Side& after, const Catalog& catalog, Comparison& comparison) {
    within(after.source.name, [&] {
        const InputFile oldBytes(before.path);
        const InputFile newBytes(after.path);
        if (oldBytes.size() == newBytes.size() && digestOf(oldBytes) == digestOf(newBytes)) return;
        compareValues(before, after, comparison);

        const auto oldFile = ScriptFile::open(before.source, oldBytes, catalog);
        const auto newFile = ScriptFile::open(after.source, newBytes, catalog);
        const auto say = [&](const std::string& what) { comparison.others.push_back(after.source.name + ": " + what); };
        std::multimap<std::string_view, const Payload*> unmatched;
        const bool isOneScript = after.source.kind == FileKind::LuaFile;
        for (const Payload& payload : oldFile->payloads())
            unmatched.emplace(isOneScript ? std::string_view() : payload.name, &payload);
        for (const Payload& payload : newFile->payloads()) {
            const std::string_view key = isOneScript ? std::string_view() : payload.name;
            if (!unmatched.contains(key)) {
                say("the script " + payload.name + " is new");
            } else if (const Payload& was = *unmatched.extract(unmatched.lower_bound(key)).mapped();
                       was.bytes != payload.bytes && !isSameCode(was, payload)) {
                say("the code of the script " + payload.name + " has changed");
            }
        }
        for (const auto& entry : unmatched) say("the script " + entry.second->name + " is gone");
        if (oldFile->digestOfRest() != newFile->digestOfRest()) say("something other than its scripts has changed");
    });
}

/// Names without the folders that all of them lie in, so that a game and its `lu` folder compare.
std::map<std::string, const GameFile*> filesByKey(const Game& game) {
    std::string_view common = game.files()[0].name;
    for (const GameFile& file : game.files()) {
        const auto same = static_cast<size_t>(std::ranges::mismatch(common, file.name).in1 - common.begin());
        common = common.substr(0, common.substr(0, same).rfind('/') + 1);
    }
    std::map<std::string, const GameFile*> files;
    for (const GameFile& file : game.files()) {
        if (!files.emplace(lowerCase(file.name.substr(common.size())), &file).second) files.emplace(file.name, &file);
    }
    return files;
}

void sortByName(Comparison& comparison) {
    std::ranges::stable_sort(comparison.values, naturalLess, &Difference::name);
}

}  // namespace

Comparison compareGames(const Game& before, const Game& after) {
    std::map<std::string, const GameFile*> unmatched = filesByKey(before);
    Comparison comparison;
    for (const auto& [key, file] : filesByKey(after)) {
        const auto hasSameName = [&, &name = file->name](const auto& other) { return other.second->name == name; };
        auto twin = before.files().size() == 1 && after.files().size() == 1 ? unmatched.begin() : unmatched.find(key);
        if (twin == unmatched.end()) twin = std::ranges::find_if(unmatched, hasSameName);
        if (twin == unmatched.end()) {
            comparison.others.push_back(file->name + ": it is only in " + pathText(after.scope().path()));
            continue;
        }
        const GameFile& old = *unmatched.extract(twin).mapped();
        const auto isUnreadable = [](const Game& game, const GameFile& one) {
            return std::ranges::count(game.problems(), one.name, &Problem::file) != 0;
        };
        if (isUnreadable(before, old) || isUnreadable(after, *file)) {
            comparison.others.push_back(file->name + ": it cannot be read, so it was not compared");
        } else {
            compareFiles({old, old.path, old.scripts}, {*file, file->path, file->scripts}, after.catalog(), comparison);
        }
    }
    for (const auto& entry : unmatched)
        comparison.others.push_back(entry.second->name + ": it is only in " + pathText(before.scope().path()));
    sortByName(comparison);
    return comparison;
}

Comparison compareWithOriginal(const Game& game) {
    game.requireOriginals();
    Comparison comparison;
    for (const GameFile& file : game.files()) {
        if (std::ranges::count(game.problems(), file.name, &Problem::file) != 0) {
            comparison.others.push_back(file.name + ": it cannot be read, so it was not compared");
        } else if (file.originalPath) {
            compareFiles({file, *file.originalPath, file.originalScripts}, {file, file.path, file.scripts},
                         game.catalog(), comparison);
        }
    }
    sortByName(comparison);
    return comparison;
}

}  // namespace lupatch
