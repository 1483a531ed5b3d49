// Who owns what in libzip: a source made from a buffer borrows it, so the buffer must outlive the source. An archive
// takes over its source, and an entry's source, only where the call succeeds. zip_close frees the archive only where it
// succeeds. libzip never writes to an archive that has borrowed bytes: version 1.7 then frees them as its own.
#include "zip/archive.h"

#include <zip.h>

#include <cerrno>
#include <ctime>

#include "base/encoding.h"
#include "base/limits.h"
#include "base/text.h"
#include "zip/splice.h"

namespace lupatch::archive {
namespace {

using SourceHandle = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;
using ArchiveHandle = std::unique_ptr<zip_t, decltype(&zip_discard)>;
using EntryHandle = std::unique_ptr<zip_file_t, decltype(&zip_fclose)>;

/// Shows libzip a stretch of a file as if it were the whole.
class FileStretch {
public:
    static SourceHandle asSource(const ByteSource& file, uint64_t start, uint64_t size) {
        auto stretch = std::make_unique<FileStretch>(file, start, size);
        SourceHandle source(zip_source_function_create(serve, stretch.get(), nullptr), zip_source_free);
        if (!source) throw std::bad_alloc();
        std::ignore = stretch.release();
        return source;
    }

    FileStretch(const ByteSource& file, uint64_t start, uint64_t size) : file_(file), start_(start), size_(size) {}

private:
    static zip_int64_t serve(void* state, void* data, zip_uint64_t length, zip_source_cmd_t command) {
        FileStretch& self = *static_cast<FileStretch*>(state);
        switch (command) {
            case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
            case ZIP_SOURCE_READ: return self.read({static_cast<uint8_t*>(data), static_cast<size_t>(length)});
            case ZIP_SOURCE_TELL: return static_cast<zip_int64_t>(self.position_);
            case ZIP_SOURCE_ERROR: return zip_error_to_data(&self.error_, data, length);
            case ZIP_SOURCE_SEEK: return self.seek(data, length);
            case ZIP_SOURCE_STAT:
                static_cast<zip_stat_t*>(data)->size = self.size_;
                static_cast<zip_stat_t*>(data)->valid |= ZIP_STAT_SIZE;
                return 0;
            case ZIP_SOURCE_FREE: delete &self; return 0;
            default: return 0;
        }
    }

    zip_int64_t seek(void* request, zip_uint64_t length) {
        const zip_int64_t target = zip_source_seek_compute_offset(position_, size_, request, length, &error_);
        if (target < 0) return -1;
        position_ = static_cast<uint64_t>(target);
        return 0;
    }

    zip_int64_t read(std::span<uint8_t> out) {
        const auto count = static_cast<size_t>(std::min<uint64_t>(out.size(), size_ - position_));
        try {
            file_.readInto(start_ + position_, out.first(count));
        } catch (const Error&) {
            // An exception must not pass through libzip, which is C.
            zip_error_set(&error_, ZIP_ER_READ, EIO);
            return -1;
        }
        position_ += count;
        return static_cast<zip_int64_t>(count);
    }

    const ByteSource& file_;
    uint64_t start_;
    uint64_t size_;
    uint64_t position_ = 0;
    zip_error_t error_{};
};

Bytes startOfEntry(zip_t* archive, size_t index, uint64_t count, zip_flags_t flags) {
    const EntryHandle entry(zip_fopen_index(archive, index, flags), zip_fclose);
    if (!entry) return {};
    Bytes start(static_cast<size_t>(count));
    start.resize(static_cast<size_t>(std::max<zip_int64_t>(zip_fread(entry.get(), start.data(), start.size()), 0)));
    return start;
}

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

Archive::Archive(Bytes bytes) : bytes_(std::move(bytes)), file_(memory_) {
    open();
}

Archive::Archive(const ByteSource& file) : file_(file) {
    open();
}

void Archive::open() {
    const std::optional<DirectoryEnd> end = findDirectoryEnd(file_);
    if (!end) fail("the zip archive is damaged or cut short (it has no directory). Copy or download it again");
    end_ = *end;
    directory_ = readDirectory(file_, end_);
    // libzip counts offsets from the start of what it is given.
    archive_ = openArchive(FileStretch::asSource(file_, end_.base, end_.endsAt - end_.base), ZIP_RDONLY);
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
        const EntryHandle file(zip_fopen_index(archive_.get(), index, 0), zip_fclose);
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

Bytes Archive::peek(size_t index, size_t count) const {
    return startOfEntry(archive_.get(), index, std::min<uint64_t>(entries_.at(index).size, count), 0);
}

Bytes Archive::storedBytes(size_t index) const {
    const uint64_t size = std::min(entries_.at(index).storedSize, file_.size());
    return startOfEntry(archive_.get(), index, size, ZIP_FL_COMPRESSED | ZIP_FL_ENCRYPTED);
}

Bytes Archive::with(const std::map<uint32_t, Bytes>& replacements) const {
    std::map<uint32_t, ByteView> changed;
    for (const auto& [index, content] : replacements) {
        if (entries_.at(index).size != content.size() || read(index, content.size()) != content)
            changed.emplace(index, content);
    }
    return spliceEntries(file_, end_, directory_, changed);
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
