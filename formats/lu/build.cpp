#include "lu/build.h"

#include "base/hash.h"
#include "lu/script_record.h"

namespace lupatch::lu {
namespace {

void appendWords(Bytes& out, std::initializer_list<size_t> words) {
    for (const size_t word : words) appendU32be(out, static_cast<uint32_t>(word));
}

void appendRecordTable(Bytes& out, const std::vector<Record>& records, size_t unknownBytes) {
    for (const Record& record : records) {
        appendWords(out, {record.hash, record.type, kNowhere, record.size, record.offset, record.flags});
        out.resize(out.size() + unknownBytes);
    }
}

}  // namespace

NewRecord newScript(std::string_view name, ByteView payload) {
    const std::string path = fmt::format(R"(z:\samples\scripts\{}.lua)", name);
    return {nameHash(name), kScriptType, kScriptFlags, buildScriptRecord(path, payload, asBytes("sample trailer.."))};
}

std::vector<NewRecord> newStrings(const Strings& strings) {
    std::vector<NewRecord> records;
    for (const auto& [hash, words] : strings)
        records.push_back({hash, kStringType, kScriptFlags, buildStringRecord(hash, words)});
    return records;
}

NewRecord newStringTable(std::string_view name, const Strings& strings) {
    return {nameHash(name), kStringTableType, kScriptFlags, buildStringTable(strings)};
}

Bytes assembleContainer(const std::vector<Record>& records, uint32_t imageSize, const std::vector<ByteView>& segments,
                        const BuildOptions& options) {
    Bytes out;
    const auto appendSizes = [&] {
        for (const ByteView segment : segments) appendWords(out, {segment.size()});
    };
    if (options.format == Format::Luh) {
        append(out, asBytes("\x05LUH"));
        appendWords(out, {0x900, 0, records.size()});
        appendRecordTable(out, records, 15);
        appendWords(out, {imageSize, 1, imageSize, options.window, segments.size()});
        appendSizes();
    } else {
        const bool ps3 = options.format == Format::Ps3;
        constexpr size_t kPool = 0x24;
        constexpr size_t kSizes = kPool + 24;
        const size_t descriptor = kSizes + (options.compressed ? 4 * segments.size() : 0);
        const size_t table = descriptor + 12;
        append(out, asBytes(ps3 ? "\x01ps3" : "\x03x36"));
        appendWords(out, {0x04100000, 0x276686F2, ps3 ? 6U : 4U, 4});
        out.resize(out.size() + 3);
        append(out, asBytes("--\nITCRAP"));
        appendWords(out, {kNowhere, kNowhere, 0, kNowhere, 0, kPool, descriptor, 0, table + 24 * records.size()});
        if (options.compressed) {
            appendWords(out, {2, imageSize, options.window, segments.size(), kSizes, segments.size()});
            appendSizes();
        } else {
            appendWords(out, {0, imageSize, 0, 1, kNowhere, 0});
        }
        appendWords(out, {table, records.size(), 0xBFBFBFBF});
        appendRecordTable(out, records, 0);
    }
    for (const ByteView segment : segments) append(out, segment);
    return out;
}

Bytes buildContainer(const std::vector<NewRecord>& records, const BuildOptions& options) {
    Bytes image;
    std::vector<Record> table;
    for (const NewRecord& given : records) {
        Record record{given.hash, given.type, static_cast<uint32_t>(given.bytes.size()), 0, given.flags};
        const auto offset = static_cast<uint32_t>(alignUp(image.size(), record.alignment()));
        record.offset = record.isExternal() ? kNowhere : offset;
        if (record.hasBytes()) {
            image.resize(offset, kGapByte);
            append(image, given.bytes);
        }
        table.push_back(record);
    }
    std::vector<Bytes> segments;
    for (size_t at = 0; at < image.size(); at += options.window) {
        const ByteView slice = ByteView(image).subspan(at, std::min<size_t>(options.window, image.size() - at));
        const Compression compression = options.compressed ? Compression(options.level) : std::nullopt;
        segments.push_back(storeSlice(toBytes(slice), options.window, compression));
    }
    return assembleContainer(table, static_cast<uint32_t>(image.size()), {segments.begin(), segments.end()}, options);
}

}  // namespace lupatch::lu
