#include "change/text_changes.h"

#include "base/text.h"
#include "lu/language_file.h"

namespace lupatch {
namespace {

/// The hashes that only one side has, or that have other words.
std::set<uint32_t> differingHashes(const lu::Strings& a, const lu::Strings& b) {
    std::vector<std::pair<uint32_t, std::string>> unmatched;
    std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(unmatched));
    std::set<uint32_t> hashes;
    for (const auto& entry : unmatched) hashes.insert(entry.first);
    return hashes;
}

lu::Strings stringsOfScript(const Script& text) {
    lu::Strings strings;
    for (const Use& use : text.values->uses) strings.emplace_hint(strings.end(), hashOf(text, use), use.text);
    return strings;
}

bool isPresentUnder(const ValueClaims& claims, bool isInOriginal) {
    bool isPresent = isInOriginal;
    for (const Claim<ValueChange>& claim : claims) {
        if (claim.change->presence != Presence::Unchanged) isPresent = claim.change->presence == Presence::Added;
    }
    return isPresent;
}

lu::Strings stringsUnder(const ScriptClaims& claims, lu::Strings strings) {
    for (const auto& [place, onString] : claims.values) {
        if (place.author != Place::kGameText) continue;
        if (!isPresentUnder(onString, strings.contains(place.index))) {
            strings.erase(place.index);
            continue;
        }
        std::string& words = strings[place.index];
        words = valueUnder(onString, {DatumType::Text, words}).text();
    }
    return strings;
}

}  // namespace

ValueKey keyOfString(const GameFile& file, uint32_t hash) {
    return {{file.historyName, kTextKey}, {Place::kGameText, hash}};
}

std::pair<ValueKey, ValueChange> stringAddition(const GameFile& file, uint32_t hash, std::string words) {
    const std::string name = StringName{hash, lu::languageOfFile(file.name)}.text();
    within(name, [&] { lu::requireStorable(words); });
    return {keyOfString(file, hash),
            {.name = name, .value = {DatumType::Text, std::move(words)}, .presence = Presence::Added}};
}

std::vector<const GameFile*> languageFilesOf(const Game& game, std::string_view container, std::string_view language) {
    std::string wanted = "/" + lowerCase(replaceAll(std::string(container), "\\", "/"));
    if (!wanted.ends_with(".lu")) wanted += ".lu";
    std::vector<const GameFile*> files;
    for (const GameFile& file : game.files()) {
        const std::string fileLanguage = lu::languageOfFile(file.name);
        if (fileLanguage.empty() || (!language.empty() && language != fileLanguage)) continue;
        const std::string name = "/" + lowerCase(file.name);
        if (name.ends_with(wanted) || (name.substr(0, name.rfind(fileLanguage)) + "lu").ends_with(wanted))
            files.push_back(&file);
    }
    return files;
}

void putValue(ChangeSet& layer, const ValueKey& key, const ValueChange& change) {
    ValueChange& held = layer.values[key];
    const bool wasAdded = held.presence == Presence::Added;
    held = change;
    if (wasAdded && change.presence == Presence::Unchanged) held.presence = Presence::Added;
    if (wasAdded && change.presence == Presence::Removed) layer.values.erase(key);
}

ComputedScript computeText(const Payload& original, const ScriptClaims& claims) {
    const lu::Strings first = stringsIn(original.bytes);
    const lu::Strings strings = stringsUnder(claims, first);
    ComputedScript text;
    text.payload = textPayload(original.name, strings);
    for (const auto& [hash, words] : strings) {
        text.places.push_back({Place::kGameText, hash});
        text.values.emplace_back(DatumType::Text, words);
        // The base of an added string is no text at all, so that even empty words count as a change.
        const auto base = first.find(hash);
        text.written.push_back(base == first.end() ? Datum() : Datum(DatumType::Text, base->second));
    }
    return text;
}

ComputedScript takeText(Stack& stack, LayerKind kind, const ScriptKey& key, const Payload& original,
                        const WantedScript& wanted) {
    const std::span<Layer> thisAndAbove = std::span(stack.layers).subspan(stack.positionOf(kind));
    const lu::Strings first = stringsIn(original.bytes);
    const lu::Strings strings = stringsIn(wanted.payload.bytes);
    const auto unmadeHashes = [&] { return differingHashes(stringsUnder(claimsOn(stack, key), first), strings); };
    for (const uint32_t hash : unmadeHashes()) {
        for (Layer& layer : thisAndAbove) layer.changes.values.erase({key, {Place::kGameText, hash}});
    }
    for (const uint32_t hash : unmadeHashes()) {
        const auto words = strings.find(hash);
        ValueChange change{.name = StringName{hash, original.name}.text(),
                           .value = {DatumType::Text, words == strings.end() ? "" : words->second},
                           .takenFrom = wanted.takenFrom};
        if (!first.contains(hash)) change.presence = Presence::Added;
        if (words == strings.end()) change.presence = Presence::Removed;
        thisAndAbove.front().changes.values[{key, {Place::kGameText, hash}}] = std::move(change);
    }
    return computeText(original, claimsOn(stack, key));
}

std::set<StringName> changedStrings(const Script& text, const Payload& after) {
    std::set<StringName> names;
    for (const uint32_t hash : differingHashes(stringsOfScript(text), stringsIn(after.bytes)))
        names.insert({hash, text.name});
    return names;
}

void compareText(const Game& before, const GameFile& oldFile, const Game& after, const GameFile& newFile,
                 Comparison& comparison) {
    if (lu::languageOfFile(oldFile.name).empty() || lu::languageOfFile(newFile.name).empty()) return;
    const Script* was = before.text().scriptOf(oldFile);
    const Script* now = after.text().scriptOf(newFile);
    if (!was || !now)
        return comparison.others.push_back(newFile.name + ": its text cannot be read, so it was not compared");
    if (was->digest != now->digest) comparison.scripts[{oldFile.historyName, kTextKey}] = {&newFile, now};
    for (const uint32_t hash : differingHashes(stringsOfScript(*was), stringsOfScript(*now))) {
        comparison.values.push_back(changeBetween(before, {&oldFile, was, findString(*was, hash)}, after,
                                                  {&newFile, now, findString(*now, hash)}));
    }
}

}  // namespace lupatch
