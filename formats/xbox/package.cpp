#include "xbox/package.h"

#include <map>

#include "base/limits.h"
#include "xbox/entry_list.h"
#include "xbox/hash_tables.h"

namespace lupatch::xbox {
namespace {

constexpr size_t kRowBytes = 64;
constexpr size_t kRowNameBytes = 40;
constexpr uint8_t kNameLengthMask = 0x3F;
constexpr uint8_t kContiguousFlag = 0x40;
constexpr uint8_t kFolderFlag = 0x80;
constexpr uint16_t kRootAsParent = 0xFFFF;

/// A piece of 4 MiB is worth starting threads for, and a job of 128 KiB lets them share it evenly.
constexpr size_t kBlocksPerPiece = 1024;
constexpr size_t kBlocksPerJob = 32;

std::string displayNameFrom(ByteView field) {
    size_t length = 0;
    while (length < field.size() && (field[length] != 0 || field[length + 1] != 0)) length += 2;
    try {
        return printable(toUtf8(field.first(length), Encoding::Utf16Big));
    } catch (const Error&) {
        // The files are still worth having.
        return {};
    }
}

uint64_t blocksOf(const Entry& file) {
    return alignUp(file.size, kBlockBytes) / kBlockBytes;
}

class Package final : public FileSystem {
public:
    Package(const ByteSource& file, const PackageHeader& header)
        : file_(file), tables_(file, header), isClaimed_(header.dataBlocks) {
        const Entry fileTable{.size = uint64_t{header.fileTableBlocks} * kBlockBytes,
                              .start = header.fileTableStart,
                              .isContiguous = false};
        Rows rows = within("the file table", [&] { return readRows(fileTable); });
        for (auto& [number, row] : rows) addWithParents(rows, row);
        for (const Entry& entry : list_.entries()) within(entry.label(), [&] { claimBlocks(entry); });
    }

    const std::vector<Entry>& entries() const override { return list_.entries(); }

    void read(const Entry& file, const std::function<void(ByteView)>& take, const JobRunner& runJobs) override {
        readBlocks(file, take, runJobs);
    }

private:
    /// An entry of the file table.
    struct Row {
        Bytes name;
        uint16_t parent = kRootAsParent;
        Entry entry;
        bool isReached = false;
        /// Its place in the list, once it has one.
        std::optional<size_t> position;

        std::string label() const { return Entry{std::string(asText(name))}.label(); }
    };
    /// By their number in the table, in which some may be unused.
    using Rows = std::map<size_t, Row>;

    /// The chain of a contiguous file need not be filled in.
    uint32_t blockAfter(const Entry& file, uint32_t block) {
        const uint32_t next = tables_.recordOf(block).next;
        return file.isContiguous ? block + 1 : next;
    }

    /// Follows a file's chain before anything is read. No block may serve twice, which rules out loops, and keeps the
    /// files from adding up to more than the package.
    void claimBlocks(const Entry& file) {
        uint32_t block = file.start;
        for (uint64_t done = 0; done < blocksOf(file); ++done) {
            if (block >= isClaimed_.size()) {
                fail("it is damaged: its {} bytes need {} blocks, but its chain leads past the package's end after {}",
                     file.size, blocksOf(file), done);
            }
            if (isClaimed_[block]) fail("it is damaged: its chain loops, or overlaps another file, at block {}", block);
            if (tables_.positionOf(block) + kBlockBytes > file_.size())
                fail("its block {} lies past the file's end. The package is cut short; copy it again", block);
            isClaimed_[block] = true;
            block = blockAfter(file, block);
        }
    }

    /// Fills the buffer with these blocks, in one read for each run of neighbours.
    void fetch(const std::vector<uint64_t>& positions) {
        buffer_.resize(std::max(buffer_.size(), positions.size() * kBlockBytes));
        for (size_t first = 0, end = 0; first < positions.size(); first = end) {
            end = first + 1;
            while (end < positions.size() && positions[end] == positions[end - 1] + kBlockBytes) ++end;
            file_.readInto(positions[first],
                           std::span(buffer_).subspan(first * kBlockBytes, (end - first) * kBlockBytes));
        }
    }

    /// The file's blocks must have been claimed.
    void readBlocks(const Entry& file, const std::function<void(ByteView)>& take, const JobRunner& runJobs) {
        uint32_t block = file.start;
        for (uint64_t done = 0; done < blocksOf(file); done += kBlocksPerPiece) {
            const auto count = static_cast<size_t>(std::min<uint64_t>(blocksOf(file) - done, kBlocksPerPiece));
            std::vector<uint64_t> positions;
            std::vector<Sha1> hashes;
            for (size_t i = 0; i < count; ++i) {
                positions.push_back(tables_.positionOf(block));
                hashes.push_back(tables_.recordOf(block).hash);
                block = blockAfter(file, block);
            }
            fetch(positions);
            const ByteView piece = ByteView(buffer_).first(count * kBlockBytes);
            const auto checkBlocks = [&](size_t first) {
                for (size_t i = first; i < std::min(first + kBlocksPerJob, count); ++i) {
                    if (sha1Of(piece.subspan(i * kBlockBytes, kBlockBytes)) == hashes[i]) continue;
                    fail("the block at byte {} does not match its SHA-1. The package is damaged; copy it again",
                         positions[i]);
                }
            };
            // Hashing takes longer than writing, so the two go on side by side. Taking the piece is the first job.
            runJobs(1 + alignUp(count, kBlocksPerJob) / kBlocksPerJob, [&](size_t job) {
                if (job > 0) return checkBlocks((job - 1) * kBlocksPerJob);
                take(piece.first(std::min<uint64_t>(piece.size(), file.size - done * kBlockBytes)));
            });
        }
    }

    /// None for an unused row.
    static std::optional<Row> parseRow(ByteView bytes) {
        Reader reader(bytes, "an entry");
        const uint8_t flags = reader.seek(kRowNameBytes).u8();
        const size_t nameBytes = flags & kNameLengthMask;
        if (nameBytes == 0) return std::nullopt;
        Row row{toBytes(bytes.first(std::min(nameBytes, kRowNameBytes)))};
        if (nameBytes > kRowNameBytes) fail("{}: it is damaged: its name is longer than 40 bytes", row.label());
        row.entry.isFolder = (flags & kFolderFlag) != 0;
        row.entry.isContiguous = (flags & kContiguousFlag) != 0;
        row.entry.start = reader.seek(0x2F).u24le();
        row.parent = reader.u16be();
        row.entry.size = row.entry.isFolder ? 0 : reader.u32be();
        return row;
    }

    Rows readRows(const Entry& fileTable) {
        if (fileTable.size == 0) fail("it is damaged: it has no blocks");
        limits::require(fileTable.size / kRowBytes, limits::kDiscEntries, "the number of entries");
        claimBlocks(fileTable);
        MemorySink table;
        readBlocks(
            fileTable, [&](ByteView piece) { table.write(piece); }, runJobsInTurn);
        Rows rows;
        for (size_t number = 0; number < table.bytes.size() / kRowBytes; ++number) {
            if (std::optional<Row> row = parseRow(ByteView(table.bytes).subspan(number * kRowBytes, kRowBytes)))
                rows.emplace(number, std::move(*row));
        }
        return rows;
    }

    /// A folder may come later in the table than what it holds.
    void addWithParents(Rows& rows, Row& start) {
        std::vector<Row*> waiting;
        Row* row = &start;
        while (row && !row->position) {
            if (row->isReached) fail("{}: it is damaged: its folders loop, so that it lies in itself", row->label());
            row->isReached = true;
            waiting.push_back(row);
            if (row->parent == kRootAsParent) {
                row = nullptr;
                continue;
            }
            const auto parent = rows.find(row->parent);
            if (parent == rows.end() || !parent->second.entry.isFolder)
                fail("{}: it is damaged: the entry that should hold it is no folder", row->label());
            row = &parent->second;
        }
        EntryList::Parent parent = row ? row->position : std::nullopt;
        for (; !waiting.empty(); waiting.pop_back()) {
            parent = list_.add(parent, waiting.back()->name, waiting.back()->entry);
            waiting.back()->position = parent;
        }
    }

    const ByteSource& file_;
    HashTables tables_;
    std::vector<bool> isClaimed_;
    EntryList list_;
    Bytes buffer_;
};

}  // namespace

bool startsLikePackage(const ByteSource& file) {
    return file.hasAt(0, "LIVE") || file.hasAt(0, "PIRS") || file.hasAt(0, "CON ");
}

PackageHeader readPackageHeader(const ByteSource& file) {
    const Bytes bytes = file.read(0, kPackageFieldsEnd);
    Reader reader(bytes, "the package's header");
    PackageHeader header;
    header.firstBlockAt = alignUp(reader.seek(0x340).u32be(), kBlockBytes);
    header.titleId = reader.seek(0x360).u32be();
    const uint8_t tableFlags = reader.seek(0x37B).u8();
    header.tableCopies = (tableFlags & 1) != 0 ? 1 : 2;
    header.usesSecondTopTable = (tableFlags & 2) != 0;
    header.fileTableBlocks = reader.u16le();
    header.fileTableStart = reader.u24le();
    std::ranges::copy(reader.take(header.topTableHash.size()), header.topTableHash.begin());
    header.dataBlocks = reader.u32be();
    header.isGamesOnDemand = reader.seek(0x3A9).u32be() != 0;
    reader.seek(0x411);
    header.displayName = displayNameFrom(reader.take(reader.remaining()));
    return header;
}

std::unique_ptr<FileSystem> openPackage(const ByteSource& file) {
    return std::make_unique<Package>(file, readPackageHeader(file));
}

}  // namespace lupatch::xbox
