#include "xbox/identify.h"

#include "base/encoding.h"
#include "base/text.h"
#include "lu/container.h"
#include "xbox/disc.h"
#include "xbox/package.h"
#include "zip/archive.h"

namespace lupatch::xbox {
namespace {

using namespace std::string_view_literals;

Medium mediumOfPackage(const ByteSource& file) {
    // Reading it will say that it is cut short.
    if (file.size() < kPackageFieldsEnd) return Medium::Package;
    return readPackageHeader(file).isGamesOnDemand ? Medium::GamesOnDemand : Medium::Package;
}

bool isPs3Disc(const ByteSource& file) {
    if (file.hasAt(0x800, "PlayStation3") || file.hasAt(0x8028, "PS3VOLUME")) return true;
    // A rebuilt image may have lost both marks, but its root folder still comes early.
    constexpr uint64_t kBytesToSearch = 1 << 20;
    const Bytes start = file.read(0, std::min(file.size(), kBytesToSearch));
    return asText(start).find("PS3_GAME") != std::string_view::npos;
}

bool isOtherArchive(const ByteSource& file) {
    // RAR, 7z, gzip, xz and Zstandard; then bzip2 and tar.
    constexpr std::array kMarks = {"Rar!"sv, "7z\xBC\xAF"sv, "\x1F\x8B\x08"sv, "\xFD\x37zXZ"sv, "\x28\xB5\x2F\xFD"sv};
    return std::ranges::any_of(kMarks, [&](std::string_view mark) { return file.hasAt(0, mark); }) ||
           (file.hasAt(0, "BZh") && file.hasAt(4, "1AY&SY")) || file.hasAt(257, "ustar\0"sv) ||
           file.hasAt(257, "ustar  \0"sv);
}

Medium mediumOfImage(const ByteSource& file) {
    const Bytes start = file.read(0, std::min(file.size(), kPackageFieldsEnd));
    if (lu::startsLikeContainer(start)) return Medium::Other;
    // A script may begin with a word such as LIVES, but it has no zero byte.
    if (startsLikePackage(file) && std::ranges::count(start, 0) != 0) return mediumOfPackage(file);
    if (findDiscStart(file)) return Medium::Disc;
    // The first data file of Games on Demand has two hash tables before the disc's sector 32, or before its sector 0.
    if (file.hasAt(0x2000, kDiscMark) || file.hasAt(0x12000, kDiscMark)) return Medium::GamesOnDemand;
    if (file.hasAt(0x8001, "CD001")) return isPs3Disc(file) ? Medium::Ps3Disc : Medium::OtherDisc;
    if (file.hasAt(0, "\x7FPKG")) return Medium::Ps3Package;
    return Medium::Other;
}

/// Empty if there is none, and for a zip with Lua scripts, which is a game in itself.
std::string imageInZip(const ByteSource& file) {
    // Games on Demand has a few dozen files. A zip with many more holds something else, and is not worth the time.
    constexpr uint64_t kMostEntries = 200;
    // Enough to reach every mark but that of a full disc, which begins as an ISO 9660 volume.
    constexpr size_t kBytesToPeek = 0x31000;
    const std::optional<archive::DirectoryEnd> end = archive::findDirectoryEnd(file);
    if (!end || end->entryCount > kMostEntries) return {};
    const archive::Archive zipped(file);
    const std::vector<archive::Archive::Entry>& entries = zipped.entries();
    const auto isScript = [](const archive::Archive::Entry& entry) {
        const std::string name = lowerCase(entry.name);
        return name.ends_with(".lua") || name.ends_with(".luac");
    };
    if (entries.size() > kMostEntries || std::ranges::any_of(entries, isScript)) return {};
    for (size_t i = 0; i < entries.size(); ++i) {
        const std::string& name = entries[i].name;
        if (lowerCase(name).ends_with(".iso")) return printable(name);
        const Bytes start = zipped.peek(i, kBytesToPeek);
        if (mediumOfImage(MemorySource(start)) != Medium::Other) return printable(name);
    }
    return {};
}

}  // namespace

std::string Identity::description() const {
    switch (medium) {
        case Medium::Disc: return "this is an Xbox disc image (ISO)";
        case Medium::Package: return "this is an Xbox 360 package";
        case Medium::GamesOnDemand:
            return "this is part of a Games on Demand package (SVOD), which lupatch does not read. Convert it to a "
                   "disc image, for example with God2Iso, and extract that";
        case Medium::Ps3Disc:
            return "this is a PS3 disc image, which lupatch does not read or decrypt. Open a folder with the game's "
                   "decrypted files";
        case Medium::Ps3Package:
            return "this is a PS3 package, which lupatch does not read or decrypt. Open the installed game's folder";
        case Medium::OtherDisc:
            return "this is a disc image (ISO) with no Xbox file system. If it is of an Xbox disc, it is cut short, "
                   "damaged, or only the disc's video part. Copy it again";
        case Medium::ZipWithImage:
            return fmt::format(
                "this is a zip archive that holds a disc image or package, {}. Unzip it first, and then extract that",
                inner);
        case Medium::OtherArchive:
            return "this is a RAR, 7z or other archive that lupatch does not read. Unpack it first, and then open or "
                   "extract what it holds";
        case Medium::Other: break;
    }
    return {};
}

Identity identify(const ByteSource& file) {
    if (file.hasAt(0, "PK\x03\x04")) {
        try {
            const std::string inner = imageInZip(file);
            return {inner.empty() ? Medium::Other : Medium::ZipWithImage, inner};
        } catch (const Error&) {
            // Whoever opens it as a zip reports the damage.
            return {};
        }
    }
    const Medium medium = mediumOfImage(file);
    return {medium == Medium::Other && isOtherArchive(file) ? Medium::OtherArchive : medium};
}

}  // namespace lupatch::xbox
