// Both kinds of record reach their words in the same way. An entry {hash, type, pointer, 1} points to a string
// {tag, pointer}, which points to a buffer {tag, pointer, length}, which points to the words. A record of one string
// starts with its entry, and a table has a list of them. Pointers count from the start of the record.
//
// An edit replaces only the stretches that hold changed words, and then moves each pointer by as much as the bytes in
// front of its target have grown. So whatever else a record holds is kept, damaged strings included.
#include "lu/text_record.h"

#include <algorithm>
#include <set>

#include "base/encoding.h"
#include "base/limits.h"

namespace lupatch::lu {
namespace {

constexpr uint32_t kStringTag = 0x04D00003;
constexpr size_t kEntrySize = 16;
constexpr size_t kEntryPointerField = 8;
constexpr size_t kTableListField = 8;
constexpr size_t kTableCountField = 12;
constexpr size_t kStringAlignment = 4;
constexpr size_t kUnitSize = 2;

struct TextEntry {
    size_t at = 0;
    uint32_t hash = 0;
    /// Where its pointers are, as far as they could be followed.
    std::vector<size_t> pointers;
    size_t lengthAt = 0;
    size_t wordsAt = 0;
    /// Behind the final NUL. Zero if the words were not found.
    size_t wordsEnd = 0;
    std::string words;
    /// Empty if it can be read.
    std::string damage;
};

void followEntry(ByteView body, TextEntry& entry) {
    Reader reader(body, "the record");
    const auto expect = [&](uint32_t mark) {
        if (reader.u32be() != mark) fail("byte {} of the record does not mark a string", reader.position() - 4);
    };
    const auto followPointer = [&] {
        const size_t field = reader.position();
        const uint32_t target = reader.u32be();
        if (target >= body.size()) fail("it points to byte {} of a record of {} bytes", target, body.size());
        entry.pointers.push_back(field);
        reader.seek(target);
    };
    entry.hash = reader.seek(entry.at).u32be();
    expect(kStringType);
    followPointer();
    expect(kStringTag);
    followPointer();
    expect(kStringTag);
    entry.lengthAt = reader.position() + 4;
    followPointer();
    entry.wordsAt = reader.position();

    const uint64_t length = reader.seek(entry.lengthAt).u32be();
    if (length == 0 || length * kUnitSize > body.size() - entry.wordsAt)
        fail("its length is given as {}, which does not fit its record", length);
    limits::require(length - 1, limits::kStringUnits, "its length");
    const ByteView units = reader.seek(entry.wordsAt).take((length - 1) * kUnitSize);
    if (reader.u16be() != 0) fail("it does not end where its length says");
    entry.wordsEnd = reader.position();
    try {
        entry.words = toUtf8(units, Encoding::Utf16Big);
    } catch (const Error&) {
        fail("it is not valid Unicode");
    }
}

TextEntry readEntry(ByteView body, size_t at) {
    TextEntry entry{at};
    try {
        followEntry(body, entry);
    } catch (const Error& error) {
        entry.damage = error.what();
    }
    return entry;
}

std::vector<TextEntry> readTableEntries(ByteView body) {
    Reader reader(body, "the table of strings");
    const uint64_t listAt = reader.seek(kTableListField).u32be();
    const uint64_t count = reader.u32be();
    if (listAt < reader.position() || listAt + count * kEntrySize > body.size())
        fail("its list of {} strings does not fit its record", count);
    limits::require(count, limits::kRecords, "the number of strings");
    std::vector<TextEntry> entries;
    uint64_t total = 0;
    for (uint64_t i = 0; i < count; ++i) {
        const TextEntry& entry = entries.emplace_back(readEntry(body, static_cast<size_t>(listAt + i * kEntrySize)));
        // Entries may share their words, so a small record could stand for a great deal of text.
        total += entry.wordsEnd == 0 ? 0 : entry.wordsEnd - entry.wordsAt;
        limits::require(total, limits::kTextBytesPerFile, "the size of all strings together");
    }
    return entries;
}

Bytes unitsWithNul(const std::string& words) {
    requireStorable(words);
    Bytes units = encodeText(words, {Encoding::Utf16Big});
    appendU16be(units, 0);
    return units;
}

void appendTextFields(Bytes& out, std::initializer_list<size_t> fields) {
    for (const size_t field : fields) appendU32be(out, static_cast<uint32_t>(field));
}

/// Returns where the string starts, which is what its entry must point to.
uint32_t appendString(Bytes& record, const std::string& words) {
    const auto at = static_cast<size_t>(alignUp(record.size(), kStringAlignment));
    const Bytes units = unitsWithNul(words);
    record.resize(at, kGapByte);
    appendTextFields(record, {kStringTag, at + 8, kStringTag, at + 20, units.size() / kUnitSize});
    append(record, units);
    return static_cast<uint32_t>(at);
}

/// Replaces stretches of a record, and keeps its pointers right.
class RecordSplicer {
public:
    /// The padding at the record's end is cut off.
    RecordSplicer(ByteView body, const std::vector<TextEntry>& entries) : old_(toBytes(body)) {
        size_t knownEnd = kEntrySize;
        for (const TextEntry& entry : entries) {
            pointers_.insert(entry.pointers.begin(), entry.pointers.end());
            knownEnd = std::max({knownEnd, entry.at + kEntrySize, entry.lengthAt + 4, entry.wordsEnd});
        }
        const ByteView tail = body.subspan(std::min(knownEnd, body.size()));
        if (!tail.empty() && std::ranges::all_of(tail, [](uint8_t byte) { return byte == 0; })) padding_ = 0;
        while (old_.size() > knownEnd && old_.back() == padding_) old_.pop_back();
        hadPadding_ = old_.size() != body.size();
    }

    uint8_t padding() const { return padding_; }
    bool hadPadding() const { return hadPadding_; }

    void replace(size_t at, size_t end, Bytes bytes) { splices_[at] = {end, std::move(bytes)}; }

    void replaceWords(const TextEntry& entry, const std::string& words) {
        Bytes units = unitsWithNul(words);
        storeU32be(old_, entry.lengthAt, static_cast<uint32_t>(units.size() / kUnitSize));
        size_t end = entry.wordsEnd;
        while (end % kStringAlignment != 0 && end < old_.size() && old_[end] == kGapByte) ++end;
        // What follows the words must stay aligned as it was.
        while (end < old_.size() && (entry.wordsAt + units.size()) % kStringAlignment != end % kStringAlignment)
            units.push_back(kGapByte);
        replace(entry.wordsAt, end, std::move(units));
    }

    Bytes finish() {
        int64_t growth = 0;
        for (auto& [at, splice] : splices_) {
            growth += static_cast<int64_t>(splice.bytes.size()) - static_cast<int64_t>(splice.end - at);
            splice.growthSoFar = growth;
        }
        const Bytes unmoved = old_;
        for (const size_t field : pointers_)
            storeU32be(old_, field, newPlaceOf(Reader(unmoved, "the record").seek(field).u32be()));
        Bytes out;
        size_t done = 0;
        for (const auto& [at, splice] : splices_) {
            if (at < done) fail("its strings overlap, so none of them can change alone");
            append(out, ByteView(old_).subspan(done, at - done));
            append(out, splice.bytes);
            done = splice.end;
        }
        append(out, ByteView(old_).subspan(done));
        return out;
    }

    /// These two are for after `finish`.
    uint32_t newPlaceOf(size_t offset) const {
        const auto next = splices_.lower_bound(offset);
        const int64_t growth = next == splices_.begin() ? 0 : std::prev(next)->second.growthSoFar;
        return static_cast<uint32_t>(static_cast<int64_t>(offset) + growth);
    }
    ByteView withMovedPointer(const TextEntry& entry) const { return ByteView(old_).subspan(entry.at, kEntrySize); }

private:
    struct Splice {
        size_t end = 0;
        Bytes bytes;
        int64_t growthSoFar = 0;
    };

    Bytes old_;
    uint8_t padding_ = kGapByte;
    bool hadPadding_ = false;
    std::set<size_t> pointers_;
    std::map<size_t, Splice> splices_;
};

/// An entry of an edited table.
struct NewEntry {
    uint32_t hash = 0;
    /// Null for one that is added.
    const TextEntry* old = nullptr;
    /// Present if it gets a new string at the end of the table.
    const std::string* appended = nullptr;
};

std::vector<NewEntry> editEntries(const std::vector<TextEntry>& entries, const StringEdits& edits,
                                  RecordSplicer& splicer) {
    std::map<size_t, int> usersOfWords;
    for (const TextEntry& entry : entries) ++usersOfWords[entry.wordsAt];
    std::vector<NewEntry> list;
    std::set<uint32_t> known;
    for (const TextEntry& entry : entries) {
        known.insert(entry.hash);
        const auto edit = entry.damage.empty() ? edits.find(entry.hash) : edits.end();
        if (edit == edits.end()) {
            list.push_back({entry.hash, &entry});
        } else if (edit->second) {
            const bool sharesWords = usersOfWords[entry.wordsAt] > 1;
            if (!sharesWords) splicer.replaceWords(entry, *edit->second);
            list.push_back({entry.hash, &entry, sharesWords ? &*edit->second : nullptr});
        }
    }
    // The game may rely on the order of a sorted table to find a string.
    const bool isSorted = std::ranges::is_sorted(list, {}, &NewEntry::hash);
    for (const auto& [hash, words] : edits) {
        if (words && !known.contains(hash)) list.push_back({hash, nullptr, &*words});
    }
    if (isSorted) std::ranges::stable_sort(list, {}, &NewEntry::hash);
    return list;
}

}  // namespace

FoundStrings readTextRecord(const Record& record, ByteView body) {
    std::vector<TextEntry> entries;
    if (record.type == kStringType) {
        TextEntry& entry = entries.emplace_back(readEntry(body, 0));
        if (entry.damage.empty() && entry.hash != record.hash) entry.damage = "its record starts with another hash";
        entry.hash = record.hash;
    } else {
        try {
            entries = readTableEntries(body);
        } catch (const Error& error) {
            entries = {{.hash = record.hash, .damage = error.what()}};
        }
    }
    FoundStrings found;
    for (TextEntry& entry : entries) {
        if (entry.damage.empty()) {
            found.strings[entry.hash] = std::move(entry.words);
        } else {
            found.damaged.push_back({entry.hash, std::move(entry.damage)});
        }
    }
    return found;
}

void requireStorable(std::string_view words) {
    if (!isUtf8(words)) fail("the text is not valid Unicode");
    if (words.find('\0') != std::string_view::npos) fail("the text holds a NUL, where the game would take it to end");
    // A character of four bytes lies outside the basic plane, and takes two units.
    const auto pairs = std::ranges::count_if(words, [](char c) { return (c & 0xF8) == 0xF0; });
    const size_t length = characterCount(words) + static_cast<size_t>(pairs);
    if (length > limits::kStringUnits)
        fail("the text is {} characters long, past lupatch's limit of {}", length, limits::kStringUnits);
}

Bytes editStringRecord(ByteView body, const std::string& words) {
    const TextEntry entry = readEntry(body, 0);
    if (!entry.damage.empty()) fail("{}", entry.damage);
    RecordSplicer splicer(body, {entry});
    splicer.replaceWords(entry, words);
    Bytes edited = splicer.finish();
    if (splicer.hadPadding()) {
        const size_t multiple = body.size() % kEntrySize == 0 ? kEntrySize : kStringAlignment;
        edited.resize(static_cast<size_t>(alignUp(edited.size(), multiple)), splicer.padding());
    }
    return edited;
}

Bytes editStringTable(ByteView body, const StringEdits& edits) {
    const std::vector<TextEntry> entries = readTableEntries(body);
    const size_t oldListAt = Reader(body, "the table of strings").seek(kTableListField).u32be();
    if (entries.empty() && oldListAt != kEntrySize) fail("its empty table has a form that lupatch does not know");
    RecordSplicer splicer(body, entries);
    const std::vector<NewEntry> list = editEntries(entries, edits, splicer);
    splicer.replace(oldListAt, oldListAt + entries.size() * kEntrySize, Bytes(list.size() * kEntrySize));
    Bytes edited = splicer.finish();

    Bytes listBytes;
    for (const NewEntry& entry : list) {
        const size_t at = listBytes.size();
        if (entry.old) append(listBytes, splicer.withMovedPointer(*entry.old));
        if (!entry.old) appendTextFields(listBytes, {entry.hash, kStringType, 0, 1});
        if (entry.appended) storeU32be(listBytes, at + kEntryPointerField, appendString(edited, *entry.appended));
    }
    const uint32_t listAt = splicer.newPlaceOf(oldListAt);
    std::ranges::copy(listBytes, edited.begin() + listAt);
    storeU32be(edited, kTableListField, listAt);
    storeU32be(edited, kTableCountField, static_cast<uint32_t>(list.size()));
    if (edited.size() < body.size()) edited.resize(body.size(), splicer.padding());
    return edited;
}

Bytes buildStringRecord(uint32_t hash, const std::string& words) {
    Bytes record;
    appendTextFields(record, {hash, kStringType, kEntrySize, 1});
    appendString(record, words);
    return record;
}

Bytes buildStringTable(const Strings& strings) {
    Bytes empty;
    appendTextFields(empty, {0, 0, kEntrySize, 0});
    return editStringTable(empty, {strings.begin(), strings.end()});
}

}  // namespace lupatch::lu
