#include "change/change_set.h"

#include <algorithm>
#include <charconv>

#include "change/keyed_maps.h"

namespace lupatch {

Blob Blob::of(Bytes content) {
    Digest digest = digestOf(content);
    return {std::move(digest), std::make_shared<const Bytes>(std::move(content))};
}

Digest CodeChange::id() const {
    const bool hasStatements = patch && !patch->empty();
    return hasStatements || !exact ? digestOf(asBytes(patch.value_or(""))) : exact->recipe.digest;
}

uint64_t CodeChange::author() const {
    const Digest digest = id();
    uint64_t number = 0;
    std::from_chars(digest.data(), digest.data() + 2 * sizeof(number), number, 16);
    return std::max(number, Place::kGameText + 1);
}

std::set<std::string> ChangeSet::files() const {
    std::set<std::string> names;
    for (const auto& entry : values) names.insert(entry.first.file);
    for (const auto& entry : code) names.insert(entry.first.file);
    for (const auto& entry : records) names.insert(entry.first.file);
    return names;
}

std::vector<Blob> ChangeSet::blobs() const {
    std::vector<Blob> all;
    for (const auto& [key, change] : code) {
        if (change.exact) all.push_back(change.exact->recipe);
        if (change.text) all.push_back(*change.text);
    }
    for (const auto& [key, change] : records) {
        all.push_back(change.bytes);
        if (change.picture) all.push_back(*change.picture);
    }
    return all;
}

std::vector<ValueKey> ChangeSet::valuesOf(const ScriptKey& script) const {
    std::vector<ValueKey> keys;
    for (auto entry = values.lower_bound({script, {}}); entry != values.end(); ++entry) {
        if (static_cast<const ScriptKey&>(entry->first) != script) break;
        keys.push_back(entry->first);
    }
    return keys;
}

void ChangeSet::add(const ChangeSet& other) {
    addEntries(values, other.values);
    addEntries(code, other.code);
    addEntries(records, other.records);
}

void ChangeSet::removeKeysOf(const ChangeSet& other) {
    removeKeys(values, other.values);
    removeKeys(code, other.code);
    removeKeys(records, other.records);
}

ChangeSet ChangeSet::without(const ChangeSet& other) const {
    return {entriesNotIn(values, other.values), entriesNotIn(code, other.code), entriesNotIn(records, other.records)};
}

void ChangeSet::renameFiles(const RenameFile& newName) {
    forEachMap([&](auto& changes) { renameFilesIn(changes, newName); });
}

void ChangeSet::fixResolved() {
    forEachMap([](auto& changes) {
        for (auto& entry : changes) entry.second.isResolved = false;
    });
}

}  // namespace lupatch
