#include "change/comparison.h"

#include "base/text.h"
#include "change/edits.h"
#include "change/take_script.h"
#include "change/text_changes.h"
#include "files/payload.h"
#include "game/load.h"
#include "lu/language_file.h"
#include "lua/compare.h"
#include "tables/tables.h"

namespace lupatch {
namespace {

class FileComparer {
public:
    FileComparer(const Game& oldGame, const GameFile& before, const Game& newGame, const GameFile& after,
                 ScriptComputer& computer, Comparison& comparison)
        : oldGame_(oldGame),
          newGame_(newGame),
          before_(before),
          after_(after),
          oldFile_(before, newGame.catalog()),
          newFile_(after, newGame.catalog()),
          computer_(computer),
          comparison_(comparison) {}

    void compare() {
        // The paths of two zips may start with different folders, so scripts are paired by name, and then in order.
        const auto pairingName = [&](const Script& script) {
            return after_.kind == FileKind::LuaFile ? std::string_view() : script.name;
        };
        std::multimap<std::string_view, const Script*> unmatched;
        for (const Script& script : before_.scripts) unmatched.emplace(pairingName(script), &script);
        for (const Script& script : after_.scripts) {
            const auto [first, last] = unmatched.equal_range(pairingName(script));
            if (first == last) {
                say("the script " + script.name + " is new");
                for (const Use& use : script.values->uses) add({&before_}, {&after_, &script, &use});
                continue;
            }
            const auto sameKey =
                std::find_if(first, last, [&](const auto& entry) { return entry.second->key == script.key; });
            const Script& was = *unmatched.extract(sameKey == last ? first : sameKey).mapped();
            if (was.digest != script.digest) compareScripts(was, script);
        }
        for (const auto& [name, script] : unmatched) {
            say("the script " + script->name + " is gone");
            addRemoved(*script, {});
        }
        if (before_.kind == FileKind::Container && after_.kind == FileKind::Container) {
            compareRecords();
        } else if (oldFile_.scripts().digestOfRest() != newFile_.scripts().digestOfRest()) {
            say("something other than its scripts has changed");
        }
    }

private:
    /// Those that are neither a script nor a language file's text, by their ids and then in their order.
    static std::multimap<AssetId, std::pair<AssetCopy, Digest>> otherRecordsOf(const GameFile& file,
                                                                               const OpenGameFile& open) {
        const AssetReader reader(open.bytes());
        const bool isLanguageFile = !lu::languageOfFile(file.name).empty();
        std::multimap<AssetId, std::pair<AssetCopy, Digest>> records;
        for (uint32_t i = 0; i < reader.header().records.size(); ++i) {
            const lu::Record& record = reader.header().records[i];
            if (!record.hasBytes() || open.scripts().find(i) || (isLanguageFile && lu::holdsText(record))) continue;
            const AssetCopy copy{AssetId::of(record), &file, i, record.offset};
            records.emplace(copy.id, std::pair(copy, digestOf(reader.read(i))));
        }
        return records;
    }

    void compareRecords() {
        auto unmatched = otherRecordsOf(before_, oldFile_);
        for (const auto& [id, now] : otherRecordsOf(after_, newFile_)) {
            const auto twin = unmatched.lower_bound(id);
            if (twin == unmatched.end() || twin->first != id) {
                say(id.name() + " is new");
                continue;
            }
            const auto was = unmatched.extract(twin).mapped();
            if (was.second == now.second) continue;
            const AssetDifference difference{was.first, now.first, now.second};
            if (isAssetType(id.type)) {
                comparison_.assets.push_back(difference);
            } else {
                comparison_.others.push_back(difference.text());
            }
        }
        for (const auto& entry : unmatched) say(entry.first.name() + " is gone");
    }

    void say(const std::string& what) { comparison_.others.push_back(after_.name + ": " + what); }

    void add(const Copy& was, const Copy& now) {
        comparison_.values.push_back(changeBetween(oldGame_, was, newGame_, now));
    }

    void addRemoved(const Script& script, const std::set<const Use*>& kept) {
        for (const Use& use : script.values->uses) {
            if (!kept.contains(&use)) add({&before_, &script, &use}, {&after_});
        }
    }

    void compareScripts(const Script& was, const Script& now) {
        comparison_.scripts[{before_.historyName, was.key}] = {&after_, &now};
        const Payload before = oldFile_.payloadOf(was);
        const Payload after = newFile_.payloadOf(now);
        // The history knows where each value of the original went. Between other scripts that is worked out here.
        Script followed = now;
        const Script* original = after_.originalOf(now);
        if (!after_.originalPath || !original || original->digest != was.digest) {
            std::vector<Place> places;
            for (const std::optional<uint32_t>& origin : computer_.follow(before, after))
                places.push_back(origin ? Place{Place::kOriginal, *origin} : Place{UINT64_MAX, 0});
            followed.places = Places(std::move(places));
        }
        const std::vector<const Use*> earlier = originalUses(followed, &was);
        for (size_t i = 0; i < earlier.size(); ++i) {
            const Use& use = now.values->uses[i];
            if (!earlier[i] || earlier[i]->datum() != use.datum())
                add({&before_, &was, earlier[i]}, {&after_, &now, &use});
        }
        addRemoved(was, {earlier.begin(), earlier.end()});
        const bool hasOtherWords = compareWords(was, before, now, after, followed.places);
        if (followed.places.moved() || hasOtherWords || !hasSameStatements(before, after))
            comparison_.code.push_back({{&before_, &was}, {&after_, &now}, followed.places});
    }

    /// Adds the cells whose words differ. Returns whether a word differs that is no cell, for that is code.
    bool compareWords(const Script& was, const Payload& before, const Script& now, const Payload& after,
                      const Places& places) {
        const std::vector<Datum> oldValues = *computer_.reader.valuesOf(before);
        const std::vector<Datum> newValues = *computer_.reader.valuesOf(after);
        bool hasOtherWords = false;
        for (uint32_t i = 0; i < newValues.size(); ++i) {
            const Place place = places.of(i);
            if (newValues[i].isNumber() || place.author != Place::kOriginal || place.index >= oldValues.size() ||
                oldValues[place.index] == newValues[i])
                continue;
            const std::optional<Copy> old = oldGame_.tables().wordAt(was, place.index);
            const std::optional<Copy> word = newGame_.tables().wordAt(now, i);
            if (!old || !word) {
                hasOtherWords = true;
                continue;
            }
            add(*old, *word);
        }
        return hasOtherWords;
    }

    bool hasSameStatements(const Payload& before, const Payload& after) {
        if (differsOnlyInValues(before, after, computer_)) return true;
        return before.language == Language::LuaSource && after.language == Language::LuaSource &&
               lua::sameButForNumbers(asBytes(sourceText(before.bytes)), asBytes(sourceText(after.bytes)));
    }

    const Game& oldGame_;
    const Game& newGame_;
    const GameFile& before_;
    const GameFile& after_;
    OpenGameFile oldFile_;
    OpenGameFile newFile_;
    ScriptComputer& computer_;
    Comparison& comparison_;
};

bool haveSameBytes(const GameFile& a, const GameFile& b) {
    if (a.path == b.path && a.content == b.content) return true;
    const std::unique_ptr<ByteSource> first = a.openBytes();
    const std::unique_ptr<ByteSource> second = b.openBytes();
    return first->size() == second->size() && digestOf(*first) == digestOf(*second);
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

}  // namespace

Change changeBetween(const Game& before, const Copy& was, const Game& after, const Copy& now) {
    const auto shown = [](const Use* use) -> std::optional<ShownValue> {
        if (!use) return std::nullopt;
        return use->isComputed() ? ShownValue{"computed"} : ShownValue{use->text, use->datum()};
    };
    // The earlier name still finds the cell in the earlier game if the row's key has changed.
    const Copy& named = was.use ? was : now;
    const DatumType type = named.use->type;
    const std::string cell =
        type == DatumType::Text ? "" : (was.use ? before : after).tables().cellOf(named).nameInTable();
    const bool hasScriptName = type == DatumType::Number || type == DatumType::Text;
    return {.scriptName = hasScriptName ? (now.use ? now : was).use->name : cell,
            .cell = cell,
            .before = shown(was.use),
            .after = shown(now.use),
            .copies = {{.file = now.file->name, .key = was.use ? std::optional(keyOf(was)) : std::nullopt}}};
}

std::string CodeDifference::text() const {
    return fmt::format("{}: the code of the script {} has changed", after.file->name, after.script->name);
}

std::string AssetDifference::text() const {
    return fmt::format("{}: {} has changed", after.file->name, after.id.name());
}

Comparison compareGames(const Game& before, const Game& after) {
    std::map<std::string, const GameFile*> unmatched = filesByKey(before);
    Comparison comparison;
    ScriptComputer computer({});
    for (const auto& [key, file] : filesByKey(after)) {
        const auto hasSameName = [&, &name = file->name](const auto& other) { return other.second->name == name; };
        auto twin = before.files().size() == 1 && after.files().size() == 1 ? unmatched.begin() : unmatched.find(key);
        if (twin == unmatched.end()) twin = std::ranges::find_if(unmatched, hasSameName);
        if (twin == unmatched.end()) {
            comparison.others.push_back(file->name + ": it is only in " + pathText(after.scope().path()));
            continue;
        }
        const GameFile& old = *unmatched.extract(twin).mapped();
        if (!old.isReadable() || !file->isReadable()) {
            comparison.others.push_back(file->name + ": it cannot be read, so it was not compared");
            continue;
        }
        within(file->name, [&, &now = *file] {
            if (haveSameBytes(old, now)) return;
            FileComparer(before, old, after, now, computer, comparison).compare();
            compareText(before, old, after, now, comparison);
        });
    }
    for (const auto& entry : unmatched)
        comparison.others.push_back(entry.second->name + ": it is only in " + pathText(before.scope().path()));
    std::ranges::stable_sort(comparison.values, naturalLess, &Change::scriptName);
    return comparison;
}

}  // namespace lupatch
