// Who owns what in libzip: a source made from a buffer borrows it, so the buffer must outlive the source. An archive
// takes over its source, and an entry's source, only where the call succeeds. zip_close frees the archive only where it
// succeeds. libzip never writes to an archive that has borrowed bytes: version 1.7 then frees them as its own.
#include "zip/archive.h"

#include <zip.h>

#include <ctime>

#include "base/encoding.h"
#include "base/limits.h"
#include "base/text.h"
#include "zip/splice.h"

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
    zip_source_keep(source.get());  // The archive took over our reference, so the handle needs another.
    return archive;
}

void requireDone(zip_t* archive, int64_t result) {
    if (result < 0) fail("the zip archive cannot be written: {}", zip_strerror(archive));
}

/// `content` must stay until the archive is closed.
zip_uint64_t addEntry(zip_t* archive, const std::string& name, ByteView content) {
    SourceHandle source = sourceOf(content);
    const int64_t index = zip_file_add(archive, name.c_str(), source.get(), ZIP_FL_ENC_UTF_8);
    requireDone(archive, index);
    std::ignore = source.release();
    return static_cast<zip_uint64_t>(index);
}

Bytes contentOf(const SourceHandle& source) {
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

Archive::Archive(Bytes bytes) : bytes_(std::move(bytes)) {
    const MemorySource file(bytes_);
    const std::optional<DirectoryEnd> end = findDirectoryEnd(file);
    if (!end) fail("the zip archive is damaged or cut short (it has no directory). Copy or download it again");
    end_ = *end;
    directory_ = readDirectory(file, end_);
    // libzip counts offsets from the start of what it is given.
    archive_ = openArchive(sourceOf(Reader(bytes_, "the zip archive").seek(end_.base).take(end_.endsAt - end_.base)),
                           ZIP_RDONLY);
    const auto count = static_cast<uint64_t>(zip_get_num_entries(archive_.get(), 0));
    if (count != directory_.size()) fail("the zip archive is damaged: its directory can be read in two ways");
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

ByteView Archive::storedBytes(size_t index) const {
    const DirectoryEntry& entry = directory_.at(index);
    const LocalEntry local = readLocalEntry(MemorySource(bytes_), end_, entry);
    return Reader(bytes_, "the zip archive").seek(local.dataAt).take(entry.description.storedSize.value);
}

Bytes Archive::with(const std::map<uint32_t, Bytes>& replacements) const {
    std::map<uint32_t, ByteView> changed;
    for (const auto& [index, content] : replacements) {
        if (entries_.at(index).size != content.size() || read(index, content.size()) != content)
            changed.emplace(index, content);
    }
    return spliceEntries(bytes_, end_, directory_, changed);
}

Bytes buildArchive(const std::map<std::string, Bytes>& files) {
    // Zip keeps local time, so one local noon is the same bytes in every time zone.
    std::tm noon{};
    noon.tm_year = 100;
    noon.tm_mday = 1;
    noon.tm_hour = 12;
    noon.tm_isdst = -1;

    const SourceHandle source = sourceOf({});
    ArchiveHandle archive = openArchive(source, ZIP_TRUNCATE);
    for (const auto& [name, content] : files) {
        const zip_uint64_t index = addEntry(archive.get(), name, content);
        requireDone(archive.get(), zip_set_file_compression(archive.get(), index, ZIP_CM_STORE, 0));
        requireDone(archive.get(), zip_file_set_mtime(archive.get(), index, std::mktime(&noon), 0));
    }
    requireDone(archive.get(), zip_close(archive.get()));
    std::ignore = archive.release();
    return contentOf(source);
}

}  // namespace lupatch::archive
