#include "game/file_filter.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/text.h"
#include "game/suggest.h"

namespace lupatch {
namespace {

bool namesFile(std::string_view typed, std::string_view fileName) {
    std::string pattern = replaceAll(std::string(typed), "\\", "/");

    const bool anchored = pattern.starts_with("./");
    if (anchored) pattern.erase(0, 2);
    const size_t slash = fileName.rfind('/') + 1;
    const std::string_view bare = fileName.substr(0, slash + stemOf(fileName).size());
    return std::ranges::any_of(std::array{fileName, bare}, [&](std::string_view name) {
        return matchesPattern(pattern, name) || (!anchored && matchesPattern(pattern, name.substr(slash)));
    });
}

}  // namespace

bool FileFilter::admits(std::string_view fileName) const {
    const auto names = [&](const std::string& typed) { return namesFile(typed, fileName); };
    return (only.empty() || std::ranges::any_of(only, names)) && std::ranges::none_of(except, names);
}

void FileFilter::requireKnown(const std::vector<std::string_view>& fileNames) const {
    for (const auto* list : {&only, &except}) {
        for (const std::string& typed : *list) {
            if (std::ranges::any_of(fileNames, [&](std::string_view name) { return namesFile(typed, name); })) continue;
            std::vector<std::string_view> stems(fileNames.size());
            std::ranges::transform(fileNames, stems.begin(), stemOf);
            fail("'{}' matches no container.{}", printable(typed), suggestFrom(stemOf(typed), stems));
        }
    }
}

void FileFilter::requireKnown(const Game& game) const {
    std::vector<std::string_view> names;
    for (const GameFile& file : game.files()) names.push_back(file.name);
    requireKnown(names);
}

}  // namespace lupatch
