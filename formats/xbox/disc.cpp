// Each folder is a table of entries that form a binary tree. The trees are walked with lists of our own, because one
// can be a single branch of thousands of entries. Every entry is reached once in a sound image, so one that is reached
// again shows a loop, whether within a tree or from a folder back to one above it.
#include "xbox/disc.h"

#include <unordered_set>

#include "xbox/entry_list.h"

namespace lupatch::xbox {
namespace {

constexpr uint64_t kSectorBytes = 2048;
constexpr uint64_t kVolumeAt = 32 * kSectorBytes;
/// A rebuilt image, the three layouts of a whole disc, which begin with a video partition, and two with a short header.
constexpr std::array<uint64_t, 6> kDiscStarts = {0, 0xFD90000, 0x2080000, 0x18300000, 0xFB20, 0x20600};

/// An entry without its name.
constexpr uint64_t kNodeBytes = 14;
constexpr uint64_t kLinkUnit = 4;
constexpr uint16_t kUnusedLink = 0xFFFF;
constexpr uint8_t kFolderAttribute = 0x10;

/// Files with equal content may share their sectors, but a few entries must not fill the disk with copies.
constexpr uint64_t kMostOutputPerByte = 2;

class Disc final : public FileSystem {
public:
    Disc(const ByteSource& image, uint64_t start) : image_(image), start_(start) {
        const Bytes volume = image.read(start + kVolumeAt + kDiscMark.size(), 8);
        Reader reader(volume, "the volume's description");
        const uint32_t sector = reader.u32le();
        unread_.push_back({std::nullopt, positionOf(sector), reader.u32le()});
        while (!unread_.empty()) {
            const Folder folder = unread_.back();
            unread_.pop_back();
            readFolder(folder);
        }
    }

    const std::vector<Entry>& entries() const override { return list_.entries(); }

    std::optional<uint64_t> plainStartOf(const Entry& file) const override { return positionOf(file.start); }

    void read(const Entry& file, const std::function<void(ByteView)>& take, const JobRunner& /*runJobs*/) override {
        image_.stream(positionOf(file.start), file.size, take);
    }

private:
    struct Folder {
        EntryList::Parent position;
        uint64_t at = 0;
        uint64_t size = 0;
    };

    struct Node {
        std::array<uint16_t, 2> links{};
        uint32_t sector = 0;
        uint32_t size = 0;
        bool isFolder = false;
        Bytes name;
    };

    uint64_t positionOf(uint32_t sector) const { return start_ + sector * kSectorBytes; }

    void requireInImage(uint64_t at, uint64_t size) const {
        if (size == 0 || at + size <= image_.size()) return;
        fail("it ends at byte {}, past the image's end at {}. The image is cut short or damaged; copy it again",
             at + size, image_.size());
    }

    /// None for unused space.
    std::optional<Node> readNode(const Folder& folder, uint64_t offset) const {
        // A folder's size need not count the unused rest of its last sector.
        const uint64_t room = alignUp(folder.size, kSectorBytes);
        if (offset + kNodeBytes > room) fail("it is damaged: its tree leads outside its table");
        const Bytes bytes = image_.read(folder.at + offset, kNodeBytes);
        if (std::ranges::all_of(bytes, [](uint8_t byte) { return byte == 0xFF; })) return std::nullopt;
        Reader reader(bytes, "an entry");
        Node node{{reader.u16le(), reader.u16le()}, reader.u32le(), reader.u32le()};
        node.isFolder = (reader.u8() & kFolderAttribute) != 0;
        const uint8_t nameBytes = reader.u8();
        if (offset + kNodeBytes + nameBytes > room) fail("it is damaged: a name runs past the end of its table");
        node.name = image_.read(folder.at + offset + kNodeBytes, nameBytes);
        return node;
    }

    void readFolder(const Folder& folder) {
        if (folder.size == 0) return;
        const std::string label = folder.position ? entries()[*folder.position].label() : "the root folder";
        within(label, [&] { requireInImage(folder.at, folder.size); });
        for (std::vector<uint64_t> offsets = {0}; !offsets.empty();) {
            const uint64_t offset = offsets.back();
            offsets.pop_back();
            const std::optional<Node> node = within(label, [&] { return readNode(folder, offset); });
            if (!node && offset == 0) return;
            if (!node) fail("{}: it is damaged: its tree leads into unused space", label);
            if (!reached_.insert(folder.at + offset).second) {
                fail("{}: it is damaged: its tree loops, and leads to \"{}\" a second time", label,
                     printable(asText(node->name)));
            }
            addNode(folder, *node);
            for (const uint16_t link : node->links) {
                if (link != 0 && link != kUnusedLink) offsets.push_back(link * kLinkUnit);
            }
        }
    }

    void addNode(const Folder& folder, const Node& node) {
        const Entry entry{.isFolder = node.isFolder, .size = node.isFolder ? 0 : node.size, .start = node.sector};
        const size_t position = list_.add(folder.position, node.name, entry);
        if (node.isFolder) {
            unread_.push_back({position, positionOf(node.sector), node.size});
            return;
        }
        within(entries()[position].label(), [&] {
            requireInImage(positionOf(node.sector), node.size);
            outputBytes_ += node.size;
            if (outputBytes_ > kMostOutputPerByte * (image_.size() - start_))
                fail("it overlaps other files, and together they are more than twice as large as the image");
        });
    }

    const ByteSource& image_;
    uint64_t start_;
    EntryList list_;
    std::vector<Folder> unread_;
    /// Where in the image each entry lies.
    std::unordered_set<uint64_t> reached_;
    uint64_t outputBytes_ = 0;
};

}  // namespace

std::optional<uint64_t> findDiscStart(const ByteSource& image) {
    for (const uint64_t start : kDiscStarts) {
        if (image.hasAt(start + kVolumeAt, kDiscMark)) return start;
    }
    return std::nullopt;
}

std::unique_ptr<FileSystem> openDisc(const ByteSource& image) {
    const std::optional<uint64_t> start = findDiscStart(image);
    if (!start) fail("it has no Xbox file system");
    return std::make_unique<Disc>(image, *start);
}

}  // namespace lupatch::xbox
