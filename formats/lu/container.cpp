#include "lu/container.h"

#include <bit>

#include "base/encoding.h"
#include "base/limits.h"
#include "base/text.h"
#include "lzx/lzx.h"

namespace lupatch::lu {
namespace {

// Places in an x36 header. Its pointers count from kPointerBase.
constexpr size_t kPointerBase = 0x20;
constexpr size_t kDependenciesPointer = 0x24;
constexpr size_t kSecondNamePointer = 0x2C;
constexpr size_t kPoolPointer = 0x34;
constexpr size_t kDescriptorPointer = 0x38;
constexpr size_t kDataPointer = 0x40;
constexpr size_t kX36FixedSize = 0x44;
constexpr size_t kLuhFixedSize = 16;
constexpr size_t kLuhPoolSize = 20;
constexpr uint32_t kPlainSliceSize = 1 << 20;

size_t recordStride(Format format) {
    return format == Format::Luh ? 39 : 24;
}

uint64_t follow(Reader& reader, uint64_t pointerAt) {
    return uint64_t{reader.seek(pointerAt).u32be()} + kPointerBase;
}

void readRecords(Container& container, uint32_t count) {
    limits::require(count, limits::kRecords, "the number of records");
    Reader reader(container.head, "the record table");
    for (uint32_t i = 0; i < count; ++i) {
        Record record;
        record.hash = reader.seek(container.recordTableAt + i * recordStride(container.format)).u32be();
        record.type = reader.u32be();
        reader.take(4);
        record.size = reader.u32be();
        record.offset = reader.u32be();
        record.flags = reader.u32be();
        if (record.hasBytes() && record.end() > container.imageSize) {
            fail("record {} ends at byte {}, past the image's {} bytes", i, record.end(), container.imageSize);
        }
        container.records.push_back(record);
    }
}

void readSegments(Container& container, uint32_t statedCount) {
    limits::require(container.imageSize, limits::kImageBytes, "the image size");
    // An empty image has no slices, so its header need not give their size.
    if (container.imageSize == 0 && container.window == 0) container.window = kPlainSliceSize;
    const uint32_t window = container.window;
    if (!std::has_single_bit(window) || window < lzx::kSmallestWindow || window > lzx::kLargestWindow) {
        fail("the window is {} bytes; expected a power of two from 32 KiB to 2 MiB", window);
    }
    const uint64_t count = alignUp(container.imageSize, window) / window;
    if (container.compressed && count != statedCount && container.imageSize != 0) {
        fail("the header lists {} segments, but an image of {} bytes has {}", statedCount, container.imageSize, count);
    }
    Reader sizes(container.head, "the list of segment sizes");
    for (uint64_t i = 0; i < count; ++i) {
        const auto plain = static_cast<uint32_t>(std::min<uint64_t>(window, container.imageSize - i * window));
        const uint32_t stored = container.compressed ? sizes.seek(container.segmentSizesAt + 4 * i).u32be() : plain;
        container.segments.push_back({container.dataEnd(), stored, plain});
    }
}

void readDependencies(Container& container) {
    Reader reader(container.head, "the header");
    const uint64_t at = follow(reader, kDependenciesPointer);
    const uint32_t length = reader.u32be();
    if (at + length > container.head.size()) return;
    for (const std::string_view name : split(asText(reader.seek(at).take(length)), '\0')) {
        if (!name.empty()) container.dependencies.push_back(printable(name));
    }
}

void readX36(const ByteSource& file, Container& container) {
    const Bytes fixed = file.read(0, kX36FixedSize);
    Reader fixedReader(fixed, "the header");
    const uint64_t dataAt = follow(fixedReader, kDataPointer);
    limits::require(dataAt, limits::kHeaderBytes, "the header size");
    container.head = file.read(0, dataAt);

    Reader reader(container.head, "the header");
    container.poolAt = reader.seek(follow(reader, kPoolPointer)).position();
    const uint32_t codec = reader.u32be();
    if (codec != 0 && codec != 2) fail("the codec is {}; expected 0 (plain) or 2 (LZX)", codec);
    container.imageSize = reader.u32be();
    const uint32_t window = reader.u32be();
    const uint32_t segmentCount = reader.u32be();
    const uint32_t listPointer = reader.u32be();
    const uint32_t listLength = reader.u32be();
    // With no list of segment sizes the data is the plain image, whatever the codec says.
    const bool holdsWholeImage = container.imageSize != 0 && dataAt + container.imageSize <= file.size();
    const bool hasList = listPointer != kNowhere && (listLength != 0 || !holdsWholeImage);
    container.compressed = codec == 2 && hasList;
    container.window = container.compressed ? window : kPlainSliceSize;
    container.segmentSizesAt = listPointer + kPointerBase;
    readSegments(container, segmentCount);

    container.recordTableAt = static_cast<size_t>(follow(reader, follow(reader, kDescriptorPointer)));
    readRecords(container, reader.u32be());
    readDependencies(container);
}

void readLuh(const ByteSource& file, Container& container) {
    const uint32_t recordCount = Reader(file.read(kLuhFixedSize - 4, 4), "the header").u32be();
    limits::require(recordCount, limits::kRecords, "the number of records");
    container.recordTableAt = kLuhFixedSize;
    container.poolAt = kLuhFixedSize + recordCount * recordStride(Format::Luh);
    container.segmentSizesAt = container.poolAt + kLuhPoolSize;

    const Bytes pool = file.read(container.poolAt, kLuhPoolSize);
    Reader reader(pool, "the header");
    container.imageSize = reader.u32be();
    container.window = reader.seek(12).u32be();
    const uint32_t segmentCount = reader.u32be();
    const uint64_t dataAt = container.segmentSizesAt + uint64_t{segmentCount} * 4;
    limits::require(dataAt, limits::kHeaderBytes, "the header size");
    container.head = file.read(0, dataAt);
    readSegments(container, segmentCount);
    readRecords(container, recordCount);
}

/// For a list in an x36 header that grows: moves every pointer to what lies behind it.
void movePointersBehind(const Container& container, size_t listEnd, uint32_t growth, Bytes& head) {
    Reader reader(container.head, "the header");
    const auto descriptorAt = static_cast<size_t>(follow(reader, kDescriptorPointer));
    for (const size_t at :
         {kDependenciesPointer, kSecondNamePointer, kPoolPointer, kDescriptorPointer, kDataPointer, descriptorAt}) {
        const uint32_t pointer = reader.seek(at).u32be();
        if (pointer != kNowhere && pointer + kPointerBase >= listEnd) storeU32be(head, at, pointer + growth);
    }
}

/// Makes the list of segment sizes longer or shorter.
void resizeSegmentList(const Container& container, size_t newCount, Bytes& head) {
    const size_t listEnd = container.segmentSizesAt + 4 * container.segments.size();
    const auto count = static_cast<uint32_t>(newCount);
    if (container.format == Format::Luh) {
        storeU32be(head, container.poolAt + 16, count);
    } else {
        movePointersBehind(container, listEnd, static_cast<uint32_t>(4 * (newCount - container.segments.size())), head);
        for (const size_t field : {12, 20}) storeU32be(head, container.poolAt + field, count);
    }
    const auto list = head.begin() + static_cast<ptrdiff_t>(container.segmentSizesAt);
    head.insert(head.erase(list, head.begin() + static_cast<ptrdiff_t>(listEnd)), 4 * newCount, 0);
}

}  // namespace

std::string_view formatName(Format format) {
    return format == Format::X36 ? "x36" : format == Format::Ps3 ? "ps3" : "LUH";
}

bool startsLikeContainer(ByteView start) {
    if (start.size() < 4) return false;
    const std::string_view tag = asText(start.subspan(1, 3));
    return tag == "x36" || tag == "ps3" || tag == "LUH";
}

Container readContainer(const ByteSource& file) {
    const Bytes start = file.read(0, 4);
    if (!startsLikeContainer(start)) fail("this is not a .lu container: it has no x36, ps3 or LUH tag");
    Container container;
    container.format = start[1] == 'x' ? Format::X36 : start[1] == 'p' ? Format::Ps3 : Format::Luh;
    if (container.format == Format::Luh) {
        readLuh(file, container);
    } else {
        readX36(file, container);
    }
    if (container.dataEnd() > file.size()) {
        fail(
            "the file is cut short: it has {} of its {} bytes, as after an unfinished download. Copy or download it "
            "again",
            file.size(), container.dataEnd());
    }
    return container;
}

Container withRecordList(Container container, const RecordListEdits& edits) {
    if (edits.empty()) return container;
    if (container.format == Format::Luh) fail("an LUH container cannot gain or lose a record");
    const size_t stride = recordStride(container.format);
    const size_t tableEnd = container.recordTableAt + container.records.size() * stride;
    Bytes table;
    for (uint32_t i = 0; i < container.records.size(); ++i) {
        if (!edits.removed.contains(i))
            append(table, ByteView(container.head).subspan(container.recordTableAt + i * stride, stride));
    }
    for (const NewRecord& record : edits.added) {
        for (const uint32_t field : {record.hash, record.type, kNowhere, 0U, 0U, record.flags})
            appendU32be(table, field);
    }
    limits::require(table.size() / stride, limits::kRecords, "the new number of records");

    const size_t newEnd = container.recordTableAt + table.size();
    Bytes head = container.head;
    Reader reader(container.head, "the header");
    storeU32be(head, static_cast<size_t>(follow(reader, kDescriptorPointer)) + 4,
               static_cast<uint32_t>(table.size() / stride));
    movePointersBehind(container, tableEnd, static_cast<uint32_t>(newEnd - tableEnd), head);
    if (container.compressed && container.segmentSizesAt >= tableEnd) {
        container.segmentSizesAt += newEnd - tableEnd;
        storeU32be(head, container.poolAt + 16, static_cast<uint32_t>(container.segmentSizesAt - kPointerBase));
    }
    if (container.poolAt >= tableEnd) container.poolAt += newEnd - tableEnd;

    container.head = toBytes(ByteView(head).first(container.recordTableAt));
    append(container.head, table);
    append(container.head, ByteView(head).subspan(tableEnd));
    return container;
}

Bytes rewriteHead(const Container& container, const std::vector<Record>& records, uint32_t imageSize,
                  const std::vector<uint32_t>& storedSizes) {
    Bytes head = container.head;
    for (size_t i = 0; i < records.size(); ++i) {
        const size_t at = container.recordTableAt + i * recordStride(container.format);
        storeU32be(head, at + 12, records[i].size);
        storeU32be(head, at + 16, records[i].offset);
    }
    if (container.format != Format::Luh) {
        storeU32be(head, container.poolAt + 4, imageSize);
    } else if (imageSize != container.imageSize) {
        for (const size_t field : {0, 8}) storeU32be(head, container.poolAt + field, imageSize);
    }
    if (!container.compressed) return head;
    if (storedSizes.size() != container.segments.size()) resizeSegmentList(container, storedSizes.size(), head);
    for (size_t i = 0; i < storedSizes.size(); ++i) storeU32be(head, container.segmentSizesAt + 4 * i, storedSizes[i]);
    return head;
}

}  // namespace lupatch::lu
