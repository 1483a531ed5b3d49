// What change sets and the history do to every one of their maps alike.
#pragma once

#include <map>
#include <string>
#include <type_traits>

namespace lupatch {

template <class Map>
void addEntries(Map& map, const Map& more) {
    for (const auto& [key, entry] : more) map.insert_or_assign(key, entry);
}

template <class Map>
void removeKeys(Map& map, const Map& unwanted) {
    for (const auto& entry : unwanted) map.erase(entry.first);
}

/// The entries that `other` lacks, or has otherwise.
template <class Map>
Map entriesNotIn(const Map& map, const Map& other) {
    Map rest;
    for (const auto& [key, entry] : map) {
        const auto found = other.find(key);
        if (found == other.end() || found->second != entry) rest.emplace_hint(rest.end(), key, entry);
    }
    return rest;
}

/// For maps whose keys are file names or have one. An entry is dropped if `newName` returns none for its file.
template <class Map, class NewName>
void renameFilesIn(Map& map, const NewName& newName) {
    Map renamed;
    while (!map.empty()) {
        auto node = map.extract(map.begin());
        std::string* file = nullptr;
        if constexpr (std::is_same_v<typename Map::key_type, std::string>) {
            file = &node.key();
        } else {
            file = &node.key().file;
        }
        if (auto name = newName(*file)) {
            *file = std::move(*name);
            renamed.insert(renamed.end(), std::move(node));
        }
    }
    map = std::move(renamed);
}

}  // namespace lupatch
