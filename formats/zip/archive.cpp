#include "zip/archive.h"

#include <zip.h>

#include <ctime>
#include <functional>

#include "base/encoding.h"
#include "base/limits.h"
#include "base/text.h"

namespace lupatch::archive {
namespace {

using SourceHandle = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;
using ArchiveHandle = std::unique_ptr<zip_t, decltype(&zip_discard)>;

SourceHandle sourceOf(ByteView bytes) {
    SourceHandle source(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free);
    if (!source) throw std::bad_alloc();
    return source;
}

ArchiveHandle openArchive(const SourceHandle& source, int flags) {
    zip_error_t error;
    zip_error_init(&error);
    ArchiveHandle archive(zip_open_from_source(source.get(), flags, &error), zip_discard);
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    if (!archive) fail("the zip archive is damaged or cut short ({}). Copy or download it again", cause);
    zip_source_keep(source.get());  // the archive now holds a reference of its own
    return archive;
}

void requireDone(zip_t* archive, int64_t result) {
    if (result < 0) fail("the zip archive cannot be written: {}", zip_strerror(archive));
}

/// `put` hands the source to libzip, which owns it from then on.
zip_uint64_t putContent(zip_t* archive, ByteView content, const std::function<int64_t(zip_source_t*)>& put) {
    SourceHandle source = sourceOf(content);
    const int64_t index = put(source.get());
    requireDone(archive, index);
    std::ignore = source.release();
    return static_cast<zip_uint64_t>(index);
}

Bytes changedArchive(ByteView bytes, const std::function<void(zip_t*)>& change) {
    const SourceHandle source = sourceOf(bytes);
    ArchiveHandle archive = openArchive(source, bytes.empty() ? ZIP_TRUNCATE : 0);
    change(archive.get());
    requireDone(archive.get(), zip_close(archive.get()));
    std::ignore = archive.release();

    zip_stat_t status;
    if (zip_source_stat(source.get(), &status) != 0 || zip_source_open(source.get()) != 0)
        fail("the zip archive cannot be read back");
    Bytes out(static_cast<size_t>(status.size));
    const zip_int64_t count = zip_source_read(source.get(), out.data(), out.size());
    zip_source_close(source.get());
    if (count != static_cast<zip_int64_t>(out.size())) fail("the zip archive cannot be read back");
    return out;
}

}  // namespace

bool startsLikeArchive(ByteView start) {
    return asText(start).starts_with("PK\x03\x04") || asText(start).starts_with("PK\x05\x06");
}

Archive::Archive(Bytes bytes) : bytes_(std::move(bytes)), archive_(openArchive(sourceOf(bytes_), ZIP_RDONLY)) {
    const auto count = static_cast<uint64_t>(zip_get_num_entries(archive_.get(), 0));
    limits::require(count, limits::kArchiveEntries, "the number of entries");
    for (uint64_t i = 0; i < count; ++i) {
        zip_stat_t status;
        if (zip_stat_index(archive_.get(), i, 0, &status) != 0)
            fail("entry {} is damaged: {}", i, zip_strerror(archive_.get()));
        if (!staysInside(status.name))
            fail("its entry '{}' leads outside the archive's folder, so the archive is refused",
                 printable(status.name));
        entries_.push_back({status.name, status.size, status.comp_size, status.crc});
    }
}

Bytes Archive::read(size_t index, uint64_t limit) const {
    return within(printable(entries_.at(index).name), [&] {
        limits::require(entries_[index].size, limit, "its size");
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive_.get(), index, 0),
                                                                      zip_fclose);
        if (!file) fail("cannot be unpacked: {}", zip_strerror(archive_.get()));
        Bytes content(static_cast<size_t>(entries_[index].size));
        uint8_t more = 0;
        // Only reading past the end makes libzip compare the checksum.
        if (zip_fread(file.get(), content.data(), content.size()) != static_cast<zip_int64_t>(content.size()) ||
            zip_fread(file.get(), &more, 1) != 0) {
            fail("it is damaged: it does not have its stated size and checksum");
        }
        return content;
    });
}

Bytes Archive::with(const std::map<uint32_t, Bytes>& replacements) const {
    return changedArchive(bytes_, [&](zip_t* archive) {
        for (const auto& replacement : replacements) {
            const uint32_t index = replacement.first;
            zip_stat_t status;
            zip_uint8_t system = 0;
            zip_uint32_t attributes = 0;
            requireDone(archive, zip_stat_index(archive, index, 0, &status));
            requireDone(archive, zip_file_get_external_attributes(archive, index, 0, &system, &attributes));
            putContent(archive, replacement.second,
                       [&](zip_source_t* source) { return zip_file_replace(archive, index, source, 0); });
            requireDone(archive, zip_set_file_compression(archive, index, status.comp_method, 0));
            requireDone(archive, zip_file_set_mtime(archive, index, status.mtime, 0));
            requireDone(archive, zip_file_set_external_attributes(archive, index, 0, system, attributes));
        }
    });
}

Bytes buildArchive(const std::map<std::string, Bytes>& files) {
    // Zip keeps local time, so one local noon is the same bytes in every time zone.
    std::tm noon{};
    noon.tm_year = 100;
    noon.tm_mday = 1;
    noon.tm_hour = 12;
    noon.tm_isdst = -1;
    return changedArchive({}, [&](zip_t* archive) {
        for (const auto& file : files) {
            const zip_uint64_t index = putContent(archive, file.second, [&](zip_source_t* source) {
                return zip_file_add(archive, file.first.c_str(), source, ZIP_FL_ENC_UTF_8);
            });
            requireDone(archive, zip_set_file_compression(archive, index, ZIP_CM_STORE, 0));
            requireDone(archive, zip_file_set_mtime(archive, index, std::mktime(&noon), 0));
        }
    });
}

}  // namespace lupatch::archive
