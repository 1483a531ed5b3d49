#include "support/zip_writer.h"

#include <zlib.h>

#include <algorithm>

namespace lupatch::test {
namespace {

constexpr uint64_t kInZip64 = 0xFFFFFFFF;

std::string littleEndian(size_t width, std::initializer_list<uint64_t> numbers) {
    std::string bytes;
    for (const uint64_t number : numbers) {
        for (size_t i = 0; i < width; ++i) bytes += static_cast<char>(number >> (8 * i));
    }
    return bytes;
}

std::string extraField(uint64_t id, const std::string& data) {
    return data.empty() ? "" : littleEndian(2, {id, data.size()}) + data;
}

std::string rawDeflate(std::string content) {
    z_stream stream{};
    deflateInit2_(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY, ZLIB_VERSION,
                  sizeof stream);
    std::string out(deflateBound(&stream, static_cast<uLong>(content.size())), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(content.data());
    stream.avail_in = static_cast<uInt>(content.size());
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = static_cast<uInt>(out.size());
    deflate(&stream, Z_FINISH);
    out.resize(stream.total_out);
    deflateEnd(&stream);
    return out;
}

/// Appends the entry to the file, and returns its record for the directory.
std::string appendZipEntry(std::string& file, const ZipEntry& entry, uint64_t offset) {
    const std::string data = entry.deflated ? rawDeflate(entry.content) : entry.content;
    const uint64_t checksum = crc32_z(0, asBytes(entry.content).data(), entry.content.size());
    const uint64_t size = entry.content.size();
    const bool streamed = entry.descriptor != ZipEntry::Descriptor::None;
    const auto known = [&](uint64_t number) { return streamed ? 0 : number; };
    const auto narrow = [&](uint64_t number) { return entry.zip64 ? kInZip64 : number; };
    const auto extras = [&](std::initializer_list<uint64_t> wide) {
        return extraField(0xCAFE, entry.extra) + extraField(1, entry.zip64 ? littleEndian(8, wide) : "");
    };
    const std::string common = littleEndian(2, {45, streamed ? 8U : 0U, entry.deflated ? 8U : 0U, 0x6000, 0x2821});

    const std::string localExtra = extras({known(size), known(data.size())});
    file += "PK\x03\x04" + common + littleEndian(4, {known(checksum), narrow(known(data.size())), narrow(known(size))});
    file += littleEndian(2, {entry.name.size(), localExtra.size()}) + entry.name + localExtra + data;
    if (entry.descriptor == ZipEntry::Descriptor::Marked) file += "PK\x07\x08";
    if (streamed) file += littleEndian(4, {checksum}) + littleEndian(entry.zip64 ? 8 : 4, {data.size(), size});

    const std::string extra = extras({size, data.size(), offset});
    return "PK\x01\x02" + littleEndian(2, {45}) + common +
           littleEndian(4, {checksum, narrow(data.size()), narrow(size)}) +
           littleEndian(2, {entry.name.size(), extra.size(), entry.comment.size(), 0, 0}) +
           littleEndian(4, {0x20, narrow(offset)}) + entry.name + extra + entry.comment;
}

}  // namespace

Bytes writeZip(const std::vector<ZipEntry>& entries, const ZipForm& form) {
    std::string file = form.program;
    const auto offset = [&] { return file.size() - (form.offsetsCountProgram ? 0 : form.program.size()); };
    std::vector<std::string> records;
    for (const ZipEntry& entry : entries) records.push_back(appendZipEntry(file, entry, offset()));
    if (form.reversedDirectory) std::ranges::reverse(records);

    const uint64_t directoryAt = offset();
    for (const std::string& record : records) file += record;
    const uint64_t directorySize = offset() - directoryAt;
    if (form.zip64) {
        file += "PK\x06\x06" + littleEndian(8, {44}) + littleEndian(2, {45, 45}) +
                littleEndian(8, {0, entries.size(), entries.size(), directorySize, directoryAt});
        file +=
            "PK\x06\x07" + littleEndian(4, {0}) + littleEndian(8, {directoryAt + directorySize}) + littleEndian(4, {1});
    }
    const uint64_t count = form.zip64 ? 0xFFFF : entries.size();
    file += "PK\x05\x06" + littleEndian(2, {0, 0, count, count}) +
            littleEndian(4, {directorySize, form.zip64 ? kInZip64 : directoryAt}) +
            littleEndian(2, {form.comment.size()}) + form.comment + form.trailer;
    return toBytes(file);
}

}  // namespace lupatch::test
