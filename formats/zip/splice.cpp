// libzip can replace an entry too, but not in place: it writes every header anew, and drops a program in front of the
// zip and a signature behind it. Here a change is a list of splices into the file's own bytes, so all else stays.
#include "zip/splice.h"

#include <zlib.h>

#include <algorithm>

#include "base/limits.h"

namespace lupatch::archive {
namespace {

constexpr uint64_t kStoredMethod = 0;
constexpr uint64_t kDeflatedMethod = 8;

Bytes deflated(ByteView content) {
    // A zlib stream is the deflated data between a header and a checksum, which a zip does not have.
    constexpr ptrdiff_t kHeaderSize = 2;
    constexpr ptrdiff_t kChecksumSize = 4;
    const auto contentSize = static_cast<uLong>(content.size());
    uLongf size = compressBound(contentSize);
    Bytes stream(size);
    if (compress(stream.data(), &size, content.data(), contentSize) != Z_OK) throw std::bad_alloc();
    stream.resize(size);
    return {stream.begin() + kHeaderSize, stream.end() - kChecksumSize};
}

/// Stretches of a file, each with the bytes that take its place.
class Splices {
public:
    void replace(uint64_t at, uint64_t size, Bytes bytes) { splices_[{at, size}] = std::move(bytes); }

    void set(const Field& field, uint64_t value) {
        Bytes bytes;
        appendU64le(bytes, value);
        bytes.resize(field.width);
        replace(field.at, field.width, std::move(bytes));
    }

    Bytes applyTo(const ByteSource& file) const {
        MemorySink out;
        out.bytes.reserve(static_cast<size_t>(file.size()));
        uint64_t done = 0;
        for (const auto& [stretch, bytes] : splices_) {
            const auto [at, size] = stretch;
            if (at < done) fail("the zip archive is damaged: its parts overlap");
            out.copy(file, done, at - done);
            out.write(bytes);
            done = at + size;
        }
        out.copy(file, done, file.size() - done);
        return std::move(out.bytes);
    }

private:
    /// By start and size, so that an empty stretch comes before a field that starts at the same place.
    std::map<std::pair<uint64_t, uint64_t>, Bytes> splices_;
};

/// Returns by how much the entry grows, modulo 2^64.
uint64_t spliceEntry(const ByteSource& file, const DirectoryEnd& end, const DirectoryEntry& entry, ByteView content,
                     Splices& splices) {
    const LocalEntry local = readLocalEntry(file, end, entry);
    const bool isStored = entry.method.value == kStoredMethod;
    Bytes data = isStored ? toBytes(content) : deflated(content);
    const uint64_t storedSize = data.size();
    const uint64_t checksum = crc32_z(0, content.data(), content.size());
    const auto describe = [&](const Description& description, bool keepZeros) {
        for (const auto& [field, value] : {std::pair(description.checksum, checksum),
                                           {description.storedSize, storedSize},
                                           {description.size, content.size()}}) {
            if (!keepZeros || field.value != 0) splices.set(field, value);
        }
    };
    describe(entry.description, false);
    describe(local.header, local.hasDescriptor);
    if (local.hasDescriptor) describe(readDescriptor(file, entry, local), false);
    for (const Field& method : {entry.method, local.method})
        splices.set(method, isStored ? kStoredMethod : kDeflatedMethod);

    splices.replace(local.dataAt, entry.description.storedSize.value, std::move(data));
    return storedSize - entry.description.storedSize.value;
}

void requireSeparateEntries(const std::vector<DirectoryEntry>& entries) {
    std::multimap<uint64_t, uint64_t> sizeByOffset;
    for (const DirectoryEntry& entry : entries)
        sizeByOffset.emplace(entry.offset.value, entry.description.storedSize.value);
    const auto overlap = [](const auto& first, const auto& next) { return next.first - first.first <= first.second; };
    if (std::ranges::adjacent_find(sizeByOffset, overlap) != sizeByOffset.end())
        fail("some of its entries share their bytes, so one cannot change alone. Extract it, and zip it again");
}

}  // namespace

Bytes spliceEntries(const ByteSource& file, const DirectoryEnd& end, const std::vector<DirectoryEntry>& entries,
                    const std::map<uint32_t, ByteView>& replacements) {
    requireSeparateEntries(entries);
    Splices splices;
    std::map<uint64_t, uint64_t> growthByOffset;
    for (const auto& replacement : replacements) {
        const DirectoryEntry& entry = entries.at(replacement.first);
        growthByOffset[entry.offset.value] = within(fmt::format("entry {}", replacement.first), [&] {
            return spliceEntry(file, end, entry, replacement.second, splices);
        });
    }

    // From here on, each growth includes those of the entries before it.
    uint64_t total = 0;
    for (auto& [offset, growth] : growthByOffset) {
        total += growth;
        growth = total;
    }
    const auto move = [&](const Field& offset) {
        const auto next = growthByOffset.lower_bound(offset.value);
        if (next != growthByOffset.begin()) splices.set(offset, offset.value + std::prev(next)->second);
    };
    for (const DirectoryEntry& entry : entries) move(entry.offset);
    for (const Field& offset : end.offsets) move(offset);
    Bytes spliced = splices.applyTo(file);
    limits::require(spliced.size(), limits::kArchiveBytes, "the archive's new size");
    return spliced;
}

}  // namespace lupatch::archive
