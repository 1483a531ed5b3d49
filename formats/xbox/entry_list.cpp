#include "xbox/entry_list.h"

#include <utf8.h>

#include "base/encoding.h"
#include "base/limits.h"
#include "base/text.h"

namespace lupatch::xbox {
namespace {

void requireUsableName(std::string_view name) {
    constexpr size_t kLongestName = 255;
    if (name.empty()) fail("it has no name; the file is damaged");
    if (name == "." || name == ".." || name.find_first_of("/\\") != std::string_view::npos)
        fail("its name could lead out of the folder");
    if (std::ranges::any_of(name, [](char c) { return static_cast<uint8_t>(c) < 0x20; }))
        fail("its name has a control character");
    if (const size_t at = name.find_first_of(":*?\"<>|"); at != std::string_view::npos)
        fail("its name has the sign {}, which Windows reserves", name[at]);
    if (name.back() == '.' || name.back() == ' ') fail("its name ends with a dot or a blank, which Windows drops");
    if (isDeviceName(name)) fail("Windows reserves its name for a device");
    limits::require(name.size(), kLongestName, "the length of its name");
}

/// For the Latin, Greek and Cyrillic alphabets. Where a file system folds more, the clash is found on writing.
char32_t smallLetterOf(char32_t code) {
    const auto isIn = [&](char32_t first, char32_t last) { return code >= first && code <= last; };
    if (isIn(U'A', U'Z') || isIn(U'À', U'Ö') || isIn(U'Ø', U'Þ') || isIn(U'Α', U'Ϋ') || isIn(U'А', U'Я'))
        return code + 0x20;
    if (isIn(U'Ѐ', U'Џ')) return code + 0x50;
    // In these ranges each capital is followed by its small letter.
    if (isIn(U'Ā', U'į') || isIn(U'Ĳ', U'ķ') || isIn(U'Ŋ', U'ŷ')) return code | 1;
    if (isIn(U'Ĺ', U'ň') || isIn(U'Ź', U'ž')) return code + code % 2;
    return code == U'Ÿ' ? U'ÿ' : code;
}

std::string inOneCase(std::string_view name) {
    std::string folded;
    for (const char32_t code : utf8::utf8to32(name)) utf8::append(smallLetterOf(code), folded);
    return folded;
}

}  // namespace

size_t EntryList::add(Parent parent, ByteView name, Entry entry) {
    const std::string text = ensureUtf8(asText(name));
    entry.path = parent ? entries_[*parent].path + "/" + text : text;
    within(entry.label(), [&] {
        requireUsableName(text);
        limits::require(entry.path.size(), limits::kDiscPathBytes, "the length of its path");
        limits::require(pathBytes_ += entry.path.size(), limits::kDiscPathsBytes, "the length of all paths so far");
        limits::require(entries_.size() + 1, limits::kDiscEntries, "the number of entries");
        const std::string key = fmt::format("{}/{}", parent ? *parent + 1 : 0, inOneCase(text));
        const auto [known, isNew] = positionOfName_.try_emplace(key, entries_.size());
        if (isNew) return;
        const std::string& other = entries_[known->second].path;
        if (other == entry.path) fail("two entries have this name");
        fail("it differs from \"{}\" only in letter case, so on Windows one would replace the other", printable(other));
    });
    entries_.push_back(std::move(entry));
    return entries_.size() - 1;
}

}  // namespace lupatch::xbox
