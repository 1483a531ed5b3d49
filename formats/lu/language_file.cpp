#include "lu/language_file.h"

#include "base/limits.h"
#include "base/text.h"

namespace lupatch::lu {
namespace {

struct TextRecord {
    uint32_t index = 0;
    Bytes body;
    FoundStrings found;
};

/// In the order of the image, so that each segment is decoded once.
std::vector<TextRecord> readTextRecords(const Image& image) {
    const std::vector<Record>& records = image.container().records;
    std::vector<TextRecord> texts;
    for (uint32_t i = 0; i < records.size(); ++i) {
        if (holdsText(records[i])) texts.push_back({i});
    }
    std::ranges::stable_sort(texts, {}, [&](const TextRecord& text) { return records[text.index].offset; });
    uint64_t total = 0;
    for (TextRecord& text : texts) {
        const Record& record = records[text.index];
        limits::require(total += record.size, limits::kTextBytesPerFile, "the size of all text together");
        text.body = image.read(record.offset, record.size);
        text.found = readTextRecord(record, text.body);
        for (const auto& [hash, words] : text.found.strings) total += words.size();
    }
    return texts;
}

FoundStrings joinStrings(const std::vector<TextRecord>& texts) {
    FoundStrings all;
    for (const TextRecord& text : texts) {
        for (const auto& [hash, words] : text.found.strings) all.strings[hash] = words;
        all.damaged.insert(all.damaged.end(), text.found.damaged.begin(), text.found.damaged.end());
    }
    return all;
}

Strings stringsToAdd(const FoundStrings& present, const Strings& wanted) {
    Strings added;
    for (const auto& [hash, words] : wanted) {
        if (!present.strings.contains(hash)) added.emplace(hash, words);
    }
    for (const DamagedString& damaged : present.damaged) {
        if (added.contains(damaged.hash)) fail("the string {:08x} is damaged: {}", damaged.hash, damaged.cause);
    }
    return added;
}

StringEdits editsFor(const TextRecord& text, const Strings& present, const Strings& wanted) {
    StringEdits edits;
    for (const auto& entry : text.found.strings) {
        const auto words = wanted.find(entry.first);
        if (words == wanted.end()) {
            edits[entry.first] = std::nullopt;
        } else if (words->second != present.at(entry.first)) {
            edits[entry.first] = words->second;
        }
    }
    return edits;
}

std::vector<std::string> findUntriedText(const Container& container, const TextRewrite& rewrite) {
    bool editsTable = false;
    bool growsTable = false;
    for (const auto& [index, bytes] : rewrite.replacements) {
        if (container.records[index].type != kStringTableType) continue;
        editsTable = true;
        growsTable = growsTable || bytes.size() != container.records[index].size;
    }
    if (growsTable) return {std::string(kTextOutgrowsRecord)};
    if (editsTable) return {"an edited table of strings is untried in the game"};
    if (!rewrite.list.removed.empty()) return {"taking a string out of a container is untried in the game"};
    return {};
}

}  // namespace

bool isLanguageCode(std::string_view text) {
    const auto isLetter = [&](size_t at) { return text[at] >= 'a' && text[at] <= 'z'; };
    return text.size() == 5 && isLetter(0) && isLetter(1) && text[2] == '_' && isLetter(3) && isLetter(4);
}

std::string languageOfFile(std::string_view fileName) {
    constexpr size_t kEndingSize = std::string_view(".en_us.lu").size();
    if (fileName.size() <= kEndingSize) return {};
    const std::string ending = lowerCase(fileName.substr(fileName.size() - kEndingSize));
    const std::string language = ending.substr(1, 5);
    return ending.starts_with('.') && ending.ends_with(".lu") && isLanguageCode(language) ? language : "";
}

FoundStrings readStrings(const Image& image) {
    return joinStrings(readTextRecords(image));
}

TextRewrite rewriteStrings(const Image& image, const Strings& wanted) {
    const std::vector<Record>& records = image.container().records;
    const std::vector<TextRecord> texts = readTextRecords(image);
    const FoundStrings present = joinStrings(texts);
    const Strings added = stringsToAdd(present, wanted);
    if (!added.empty() && texts.empty()) fail("it holds no string, so the form that a new one needs is not known");

    // New strings follow the file's last text record: they go into it if it is a table, and else become records like
    // it.
    TextRewrite rewrite;
    for (const TextRecord& text : texts) {
        const Record& record = records[text.index];
        StringEdits edits = editsFor(text, present.strings, wanted);
        const bool takesAdded = &text == &texts.back();
        if (record.type == kStringTableType) {
            if (takesAdded) edits.insert(added.begin(), added.end());
            if (!edits.empty()) rewrite.replacements[text.index] = editStringTable(text.body, edits);
            continue;
        }
        for (const auto& [hash, words] : edits) {
            if (words) rewrite.replacements[text.index] = editStringRecord(text.body, *words);
            if (!words) rewrite.list.removed.insert(text.index);
        }
        if (!takesAdded) continue;
        for (const auto& [hash, words] : added)
            rewrite.list.added.push_back({hash, kStringType, record.flags, buildStringRecord(hash, words)});
    }
    rewrite.warnings = findUntriedText(image.container(), rewrite);
    return rewrite;
}

}  // namespace lupatch::lu
