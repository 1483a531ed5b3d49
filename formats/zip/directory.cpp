#include "zip/directory.h"

#include <array>

#include "base/limits.h"

namespace lupatch::archive {
namespace {

constexpr std::string_view kLocalMark = "PK\x03\x04";
constexpr std::string_view kDescriptorMark = "PK\x07\x08";
constexpr std::string_view kEntryMark = "PK\x01\x02";
constexpr std::string_view kEndMark = "PK\x05\x06";
constexpr std::string_view kZip64EndMark = "PK\x06\x06";
constexpr std::string_view kZip64LocatorMark = "PK\x06\x07";

// The sizes of the records, without the names, extra fields and comments that follow them.
constexpr uint64_t kLocalSize = 30;
constexpr uint64_t kEntrySize = 46;
constexpr uint64_t kEndSize = 22;
constexpr uint64_t kZip64EndSize = 56;
constexpr uint64_t kZip64LocatorSize = 20;

constexpr uint64_t kLongestComment = 0xFFFF;
constexpr uint64_t kHasDescriptorFlag = 8;
constexpr uint64_t kZip64ExtraId = 1;
/// A 32-bit field with this value stands for a 64-bit one elsewhere.
constexpr uint64_t kSeeZip64 = 0xFFFFFFFF;

Field fieldAt(const ByteSource& file, uint64_t at, size_t width) {
    std::array<uint8_t, 8> bytes{};
    file.readInto(at, std::span(bytes).first(width));
    return {at, width, Reader(bytes, "a number").u64le()};
}

Description descriptionAt(const ByteSource& file, uint64_t at, size_t sizeWidth) {
    return {fieldAt(file, at, 4), fieldAt(file, at + 4, sizeWidth), fieldAt(file, at + 4 + sizeWidth, sizeWidth)};
}

/// Replaces each field that stands for a 64-bit one. The zip64 extra field holds those, in the order given.
/// Returns whether there is such an extra field.
bool widenFromExtra(const ByteSource& file, uint64_t at, uint64_t size, std::initializer_list<Field*> fields) {
    const uint64_t end = at + size;
    while (at + 4 <= end && fieldAt(file, at, 2).value != kZip64ExtraId) at += 4 + fieldAt(file, at + 2, 2).value;
    if (at + 4 > end) return false;
    at += 4;
    for (Field* field : fields) {
        if (field->value != kSeeZip64 || at + 8 > end) continue;
        *field = fieldAt(file, at, 8);
        at += 8;
    }
    return true;
}

/// None where the mark at `at` is only bytes that look like one.
std::optional<DirectoryEnd> readDirectoryEnd(const ByteSource& file, uint64_t at) {
    DirectoryEnd end{.entryCount = fieldAt(file, at + 10, 2).value,
                     .endsAt = std::min(file.size(), at + kEndSize + fieldAt(file, at + 20, 2).value)};
    uint64_t directorySize = fieldAt(file, at + 12, 4).value;
    Field offset = fieldAt(file, at + 16, 4);
    if (offset.value != kSeeZip64) end.offsets.push_back(offset);

    if (at >= kZip64LocatorSize + kZip64EndSize && file.hasAt(at - kZip64LocatorSize, kZip64LocatorMark)) {
        const Field locator = fieldAt(file, at - kZip64LocatorSize + 8, 8);
        const uint64_t justBefore = at - kZip64LocatorSize - kZip64EndSize;
        at = file.hasAt(justBefore, kZip64EndMark) ? justBefore : locator.value;
        if (at > justBefore || !file.hasAt(at, kZip64EndMark)) return std::nullopt;
        end.entryCount = fieldAt(file, at + 32, 8).value;
        directorySize = fieldAt(file, at + 40, 8).value;
        offset = fieldAt(file, at + 48, 8);
        end.offsets.insert(end.offsets.end(), {locator, offset});
    }
    if (directorySize > at || offset.value > at - directorySize) return std::nullopt;

    // The directory lies just before these records, or else, after a gap, where the offset says.
    for (const uint64_t directoryAt : {at - directorySize, offset.value}) {
        const bool isEmptyZip = end.entryCount == 0 && directoryAt == 0;
        if (!isEmptyZip && !file.hasAt(directoryAt, kEntryMark)) continue;
        end.directoryAt = directoryAt;
        end.base = directoryAt - offset.value;
        return end;
    }
    return std::nullopt;
}

}  // namespace

std::optional<DirectoryEnd> findDirectoryEnd(const ByteSource& file) {
    if (file.size() < kEndSize) return std::nullopt;
    const uint64_t tailAt = file.size() - std::min(file.size(), kEndSize + kLongestComment);
    const Bytes tail = file.read(tailAt, file.size() - tailAt);
    for (size_t at = tail.size() - kEndSize + 1; at-- > 0;) {
        if (!asText(tail).substr(at).starts_with(kEndMark)) continue;
        if (auto end = readDirectoryEnd(file, tailAt + at)) {
            limits::require(end->entryCount, limits::kArchiveEntries, "the number of entries");
            return end;
        }
    }
    return std::nullopt;
}

std::vector<DirectoryEntry> readDirectory(const ByteSource& file, const DirectoryEnd& end) {
    std::vector<DirectoryEntry> entries;
    for (uint64_t at = end.directoryAt; file.hasAt(at, kEntryMark);) {
        DirectoryEntry entry{fieldAt(file, at + 10, 2), descriptionAt(file, at + 16, 4), fieldAt(file, at + 42, 4)};
        const uint64_t extraAt = at + kEntrySize + fieldAt(file, at + 28, 2).value;
        const uint64_t extraSize = fieldAt(file, at + 30, 2).value;
        widenFromExtra(file, extraAt, extraSize,
                       {&entry.description.size, &entry.description.storedSize, &entry.offset});
        at = extraAt + extraSize + fieldAt(file, at + 32, 2).value;
        entries.push_back(entry);
        limits::require(entries.size(), limits::kArchiveEntries, "the number of entries");
    }
    return entries;
}

LocalEntry readLocalEntry(const ByteSource& file, const DirectoryEnd& end, const DirectoryEntry& entry) {
    const uint64_t at = end.base + entry.offset.value;
    if (entry.offset.value > file.size() || !file.hasAt(at, kLocalMark))
        fail("it is damaged: its header is not where the directory says");
    const uint64_t extraAt = at + kLocalSize + fieldAt(file, at + 26, 2).value;
    const uint64_t extraSize = fieldAt(file, at + 28, 2).value;
    LocalEntry local{fieldAt(file, at + 8, 2), extraAt + extraSize, descriptionAt(file, at + 14, 4)};
    local.isZip64 = widenFromExtra(file, extraAt, extraSize, {&local.header.size, &local.header.storedSize});
    const uint64_t storedSize = entry.description.storedSize.value;
    if (storedSize > end.directoryAt || local.dataAt + storedSize > end.directoryAt)
        fail("it is damaged: its data runs into the directory");
    local.hasDescriptor = (fieldAt(file, at + 6, 2).value & kHasDescriptorFlag) != 0;
    return local;
}

Description readDescriptor(const ByteSource& file, const DirectoryEntry& entry, const LocalEntry& local) {
    const Description& stated = entry.description;
    uint64_t at = local.dataAt + stated.storedSize.value;
    if (file.hasAt(at, kDescriptorMark)) at += kDescriptorMark.size();
    // Writers disagree on when the sizes have 64 bits, so the form is the one that repeats what the directory says.
    for (const bool isWide : {local.isZip64, !local.isZip64}) {
        const Description found = descriptionAt(file, at, isWide ? 8 : 4);
        if (found.checksum.value == stated.checksum.value && found.storedSize.value == stated.storedSize.value &&
            found.size.value == stated.size.value) {
            return found;
        }
    }
    fail("it is damaged: the sizes after its data are not those in the directory");
}

}  // namespace lupatch::archive
