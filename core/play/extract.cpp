#include "play/extract.h"

#include "base/text.h"
#include "files/ports.h"
#include "files/wrong_input.h"
#include "mods/edition.h"
#include "play/extraction_folder.h"
#include "play/folder_edition.h"
#include "xbox/disc.h"
#include "xbox/identify.h"
#include "xbox/package.h"

namespace lupatch {
namespace {

constexpr uint32_t kSequelTitleId = 0x5841127D;
/// What a file or a folder is taken to cost beyond its bytes, both in room and in time.
constexpr uint64_t kBytesPerEntry = 4096;
constexpr std::string_view kDisarmedSuffix = ".blocked";
constexpr uint64_t kMegabyte = 1'000'000;

uint64_t megabytesBegun(uint64_t bytes) {
    return bytes / kMegabyte + 1;
}

std::string megabytesText(uint64_t bytes) {
    return fmt::format("{:.1f} MB", static_cast<double>(bytes) / kMegabyte);
}

ImageInfo infoOf(const ByteSource& file, const xbox::Identity& identity) {
    if (identity.medium != xbox::Medium::Package) return {};
    return {true, file.size() < xbox::kPackageFieldsEnd ? "" : xbox::readPackageHeader(file).displayName};
}

/// An image whose tree has been checked.
class OpenImage {
public:
    explicit OpenImage(const fs::path& path) : name_(pathText(path)) {
        if (Scope::of(path).file.empty()) {
            failOnFolder(path, scanFolder(fullPath(path)), "expected a disc image or a package, but this is a folder",
                         "If it holds the game's files, it can be opened as it is");
        }
        within(name_, [&] {
            const InputFile& file = file_.emplace(path);
            const xbox::Identity identity = xbox::identify(file);
            if (!identity.isReadable())
                fail("{}", mistakenFor(file).value_or("this is no Xbox disc image or package, or it is cut short"));
            info_ = infoOf(file, identity);
            fileSystem_ = info_.isPackage ? xbox::openPackage(file) : xbox::openDisc(file);
        });
    }

    const std::vector<xbox::Entry>& entries() const { return fileSystem_->entries(); }
    bool isSequelPackage() const {
        return info_.isPackage && xbox::readPackageHeader(*file_).titleId == kSequelTitleId;
    }

    ImageListing listing() const {
        ImageListing listing{info_};
        for (const xbox::Entry& entry : entries()) {
            if (!entry.isFolder) listing.files.push_back({entry.path, entry.size});
            listing.totalBytes += entry.size;
        }
        std::ranges::sort(listing.files, {}, &ImageFile::path);
        return listing;
    }

    /// Tells `advance` the size of each piece that it has written.
    void copyOut(const xbox::Entry& file, OutputFile& output, const std::function<void(uint64_t)>& advance) {
        within(name_ + ": " + file.label(), [&] {
            if (const std::optional<uint64_t> start = fileSystem_->plainStartOf(file)) {
                for (uint64_t done = 0; done < file.size; done += kBytesPerCopy) {
                    const uint64_t count = std::min(kBytesPerCopy, file.size - done);
                    output.copyFromFile(*file_, *start + done, count);
                    advance(count);
                }
                return;
            }
            const auto take = [&](ByteView piece) {
                output.write(piece);
                advance(piece.size());
            };
            const size_t threads = file.size < kLeastBytesForThreads ? 1 : threads_;
            fileSystem_->read(file, take,
                              [&](size_t count, const auto& job) { forEachIndex(count, {}, {}, job, threads); });
        });
    }

private:
    /// Small enough for a smooth bar and a prompt stop on a slow drive.
    static constexpr uint64_t kBytesPerCopy = 1 << 22;
    /// Below this, starting a thread takes longer than the work that it would share.
    static constexpr uint64_t kLeastBytesForThreads = 1 << 17;

    size_t threads_ = threadCount();
    std::string name_;
    std::optional<InputFile> file_;
    ImageInfo info_;
    std::unique_ptr<xbox::FileSystem> fileSystem_;
};

/// The path under which an entry is written. An image must not bring along a program that would be started as a port,
/// nor a history, which can write files too.
std::string disarmedPathOf(const xbox::Entry& entry) {
    std::vector<std::string> parts;
    for (const std::string_view part : split(entry.path, '/')) {
        const std::string name = lowerCase(part);
        const bool isOurs = name == kHistoryFolderName || name.starts_with(kExtractionPrefix);
        parts.push_back(std::string(part).append(isOurs ? kDisarmedSuffix : ""));
    }
    if (!entry.isFolder && portNamed(parts.back())) parts.back() += kDisarmedSuffix;
    return join(parts, "/");
}

void warnOfDisarmed(const OpenImage& image, const Feedback& feedback) {
    std::vector<std::string> names;
    for (const xbox::Entry& entry : image.entries()) {
        const std::string path = disarmedPathOf(entry);
        if (path != entry.path && path.ends_with(kDisarmedSuffix)) names.push_back(printable(path));
    }
    if (names.empty()) return;
    feedback.warn(
        fmt::format("an image may not bring a port's program or a history, so lupatch wrote {}", listSome(names)));
}

void requireRoom(const OpenImage& image, const fs::path& target, const fs::path& hidden, Disk& disk) {
    uint64_t needed = 0;
    for (const xbox::Entry& entry : image.entries())
        needed += entry.isFolder ? kBytesPerEntry : alignUp(entry.size, kBytesPerEntry);
    const std::optional<uint64_t> room = disk.freeSpace(hidden);
    if (!room || *room >= needed) return;
    fail(
        "{}: there is not enough free space: the files need {}, and the drive has {}. Make room, or name a folder on "
        "another drive",
        pathText(target), megabytesText(needed), megabytesText(*room));
}

/// Folders keep their order. Files follow in that of the image, which spares a disc drive its seeks, but the game's
/// program is last, so that what a kill leaves cannot be started.
std::vector<const xbox::Entry*> writingOrder(const OpenImage& image) {
    std::vector<const xbox::Entry*> order;
    for (const xbox::Entry& entry : image.entries()) order.push_back(&entry);
    std::ranges::stable_sort(order, {}, [](const xbox::Entry* entry) -> uint64_t {
        if (entry->isFolder) return 0;
        return isXboxProgramName(entry->path) ? UINT64_MAX : uint64_t{entry->start} + 1;
    });
    return order;
}

void writeEntries(OpenImage& image, const fs::path& folder, const Feedback& feedback, Disk& disk) {
    uint64_t total = 0;
    for (const xbox::Entry& entry : image.entries()) total += kBytesPerEntry + entry.size;
    uint64_t done = 0;
    const auto advance = [&](uint64_t bytes) {
        done += bytes;
        feedback.progress("Extracting megabyte", megabytesBegun(done), megabytesBegun(total));
    };
    advance(0);
    for (const xbox::Entry* entry : writingOrder(image)) {
        const fs::path path = below(folder, disarmedPathOf(*entry));
        // Windows also gives each file a short name, and knows the letter case of more alphabets than we do.
        if (pathExists(path)) fail("{}: on this drive, its name is that of another entry", entry->label());
        if (entry->isFolder) {
            disk.makeFolder(path);
        } else {
            image.copyOut(*entry, *disk.create(path, {}), advance);
        }
        advance(kBytesPerEntry);
    }
}

bool isAllIn(const OpenImage& image, const fs::path& folder) {
    return std::ranges::all_of(image.entries(), [&](const xbox::Entry& entry) {
        const std::optional<FileStamp> stamp = stampOf(below(folder, disarmedPathOf(entry)));
        return stamp && (entry.isFolder || stamp->size == entry.size);
    });
}

}  // namespace

std::string ImageListing::amountText() const {
    return fmt::format("{} ({})", counted(files.size(), "file"), megabytesText(totalBytes));
}

ImageListing listImage(const fs::path& image) {
    return OpenImage(image).listing();
}

Extraction extractImage(const fs::path& image, const fs::path& folder, const Feedback& feedback, Disk& disk) {
    OpenImage open(image);
    if (folder.empty()) fail("the folder to extract into has no name");
    const fs::path target = fullPath(folder);
    if (!ExtractionFolder::finishInterrupted(target, disk) || !isAllIn(open, target)) {
        ExtractionFolder output(target, feedback, disk);
        requireRoom(open, target, output.hidden(), disk);
        writeEntries(open, output.hidden(), feedback, disk);
        output.publish();
    }
    warnOfDisarmed(open, feedback);

    Extraction result{open.listing(), target};
    result.edition = editionOfFolder(target);
    if (result.edition.empty() && open.isSequelPackage()) result.edition = "pip";
    result.title = titleOfEdition(result.edition);
    result.hasProgram = findXboxPrograms(target).size() == 1;
    return result;
}

}  // namespace lupatch
