// The tables lie among the data. A table of level 0 covers 170 data blocks and comes just before them. A table of a
// higher level covers 170 tables of the level below. It comes just before the first of those, except that the first
// table of each level is only needed, and so only stored, once the level below has a second table. Where
// tables have two copies, those lie side by side.
#include "xbox/hash_tables.h"

#include "base/limits.h"

namespace lupatch::xbox {
namespace {

constexpr uint32_t kRecordsPerTable = 170;
constexpr size_t kHashRecordBytes = 24;
constexpr uint8_t kSecondCopyFlag = 0x40;
/// How many data blocks one table of each level covers.
constexpr std::array<uint32_t, 3> kBlocksCovered = {170, 170 * 170, 170 * 170 * 170};
/// 32 MiB of tables cover 5.7 GB of data. In a larger package with scattered blocks, some are read more than once.
constexpr uint32_t kMostKeptTables = 8192;

}  // namespace

HashTables::HashTables(const ByteSource& file, const PackageHeader& header)
    : file_(file),
      firstBlockAt_(header.firstBlockAt),
      tableCopies_(header.tableCopies),
      top_{.hash = header.topTableHash, .usesSecondCopy = header.usesSecondTopTable} {
    limits::require(header.dataBlocks, kBlocksCovered.back(), "the number of blocks");
    for (const uint32_t covered : kBlocksCovered) {
        kept_.emplace_back(std::min(header.dataBlocks / covered + 1, kMostKeptTables));
        if (header.dataBlocks <= covered) break;
    }
}

uint64_t HashTables::positionOf(uint32_t block) const {
    uint64_t tablesBefore = block / kBlocksCovered[0] + 1;
    if (block >= kBlocksCovered[0]) tablesBefore += block / kBlocksCovered[1] + 1;
    if (block >= kBlocksCovered[1]) tablesBefore += 1;
    return firstBlockAt_ + (block + tablesBefore * tableCopies_) * kBlockBytes;
}

Bytes HashTables::readTable(size_t level, uint32_t number) {
    const bool isFirstAboveLevel0 = level > 0 && number == 0;
    const uint32_t blockAfter = isFirstAboveLevel0 ? kBlocksCovered[level - 1] : number * kBlocksCovered[level];
    const BlockRecord record = level + 1 == kept_.size() ? top_ : recordIn(level + 1, number);
    uint64_t at = positionOf(blockAfter) - (level + 1) * tableCopies_ * kBlockBytes;
    if (tableCopies_ == 2 && record.usesSecondCopy) at += kBlockBytes;
    Bytes bytes = file_.read(at, kBlockBytes);
    if (sha1Of(bytes) != record.hash)
        fail("the hash table at byte {} does not match its SHA-1. The package is damaged; copy it again", at);
    return bytes;
}

BlockRecord HashTables::recordIn(size_t level, uint32_t item) {
    const uint32_t number = item / kRecordsPerTable;
    KeptTable& table = kept_[level][number % kept_[level].size()];
    if (table.bytes.empty() || table.number != number) table = {number, readTable(level, number)};
    Reader reader(table.bytes, "a hash table");
    reader.seek(item % kRecordsPerTable * kHashRecordBytes);
    BlockRecord record;
    std::ranges::copy(reader.take(record.hash.size()), record.hash.begin());
    record.usesSecondCopy = (reader.u8() & kSecondCopyFlag) != 0;
    record.next = reader.u24be();
    return record;
}

}  // namespace lupatch::xbox
