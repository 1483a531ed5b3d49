#include "support/mspack_lzx.h"

#include <mspack.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "base/error.h"

namespace lupatch::test {
namespace {

void appendCabinetWords(Bytes& out, std::initializer_list<size_t> words) {
    for (const size_t word : words) {
        out.push_back(static_cast<uint8_t>(word));
        out.push_back(static_cast<uint8_t>(word >> 8));
    }
}

void appendCabinetLongs(Bytes& out, std::initializer_list<size_t> values) {
    for (const size_t value : values) appendU32le(out, static_cast<uint32_t>(value));
}

/// A file system in which every file reads as the cabinet, and every write goes to `extracted`.
struct MspackMemory : mspack_system {
    struct File {
        MspackMemory* memory;
        size_t position = 0;
    };

    static File& fileOf(mspack_file* handle) { return *reinterpret_cast<File*>(handle); }

    explicit MspackMemory(ByteView bytes) : mspack_system{}, cabinet(bytes) {
        open = [](mspack_system* self, const char*, int) {
            return reinterpret_cast<mspack_file*>(new File{static_cast<MspackMemory*>(self)});
        };
        close = [](mspack_file* handle) { delete &fileOf(handle); };
        read = [](mspack_file* handle, void* buffer, int wanted) {
            File& file = fileOf(handle);
            const ByteView rest = file.memory->cabinet.subspan(file.position);
            const size_t count = std::min(rest.size(), static_cast<size_t>(wanted));
            std::copy_n(rest.data(), count, static_cast<uint8_t*>(buffer));
            file.position += count;
            return static_cast<int>(count);
        };
        write = [](mspack_file* handle, void* buffer, int count) {
            append(fileOf(handle).memory->extracted, {static_cast<uint8_t*>(buffer), static_cast<size_t>(count)});
            return count;
        };
        seek = [](mspack_file* handle, off_t offset, int mode) {
            File& file = fileOf(handle);
            const size_t size = file.memory->cabinet.size();
            const size_t base = mode == MSPACK_SYS_SEEK_START ? 0 : mode == MSPACK_SYS_SEEK_CUR ? file.position : size;
            const size_t target = base + static_cast<size_t>(offset);
            if (target > size) return -1;
            file.position = target;
            return 0;
        };
        tell = [](mspack_file* handle) { return static_cast<off_t>(fileOf(handle).position); };
        message = ignoreMessage;
        alloc = [](mspack_system*, size_t size) { return std::malloc(size); };
        free = [](void* block) { std::free(block); };
        copy = [](void* from, void* to, size_t size) { std::memcpy(to, from, size); };
    }

    static void ignoreMessage(mspack_file*, const char*, ...) {}

    ByteView cabinet;
    Bytes extracted;
};

}  // namespace

// This reads the frame headers itself, so that it shares no mistake with the codec.
Bytes lzxCabinet(ByteView stream, uint32_t window, size_t plainSize) {
    Reader reader(stream, "the stream for libmspack");
    Bytes blocks;
    size_t blockCount = 0;
    for (size_t left = plainSize; left > 0; ++blockCount) {
        const size_t first = reader.u8();
        const size_t plain = first == 0xFF ? reader.u16be() : 32768;
        const size_t stored = first == 0xFF ? reader.u16be() : first << 8 | reader.u8();
        if (plain == 0 || plain > left) fail("a frame holds {} bytes where {} are left", plain, left);
        appendCabinetLongs(blocks, {0});  // no checksum
        appendCabinetWords(blocks, {stored, plain});
        append(blocks, reader.take(stored));
        left -= plain;
    }

    constexpr size_t kFileEntryAt = 36 + 8;              // after the header and one folder
    constexpr size_t kBlocksAt = kFileEntryAt + 16 + 2;  // after one file with a name of one letter
    constexpr size_t kVersion = 0x0103;
    constexpr size_t kLzxMethod = 3;
    Bytes cabinet = toBytes("MSCF");
    appendCabinetLongs(cabinet, {0, kBlocksAt + blocks.size(), 0, kFileEntryAt, 0});
    appendCabinetWords(cabinet, {kVersion, 1, 1, 0, 0, 0});  // one folder, one file, no flags, not in a set
    appendCabinetLongs(cabinet, {kBlocksAt});
    appendCabinetWords(cabinet, {blockCount, kLzxMethod | static_cast<size_t>(std::countr_zero(window)) << 8});
    appendCabinetLongs(cabinet, {plainSize, 0});
    appendCabinetWords(cabinet, {0, 0, 0, 0, 'x'});  // folder, date, time, attributes, name
    append(cabinet, blocks);
    return cabinet;
}

Bytes mspackExtract(ByteView cabinet) {
    MspackMemory memory(cabinet);
    const std::unique_ptr<mscab_decompressor, decltype(&mspack_destroy_cab_decompressor)> library(
        mspack_create_cab_decompressor(&memory), mspack_destroy_cab_decompressor);
    if (!library) fail("libmspack does not start");
    mscabd_cabinet* const opened = library->open(library.get(), "cabinet");
    if (opened == nullptr) fail("libmspack rejects the cabinet with error {}", library->last_error(library.get()));

    memory.extracted.reserve(opened->files->length);
    const int status = library->extract(library.get(), opened->files, "file");
    library->close(library.get(), opened);
    if (status != MSPACK_ERR_OK) fail("libmspack rejects the stream with error {}", status);
    return std::move(memory.extracted);
}

}  // namespace lupatch::test
