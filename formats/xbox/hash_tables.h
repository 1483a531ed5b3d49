// A package's tree of hash tables, which says of each data block what its SHA-1 is and which block follows it.
#pragma once

#include "xbox/package.h"

namespace lupatch::xbox {

constexpr size_t kBlockBytes = 4096;

struct BlockRecord {
    Sha1 hash{};
    uint32_t next = 0;
    /// In the record of a table that has two copies: which of them counts.
    bool usesSecondCopy = false;
};

class HashTables {
public:
    HashTables(const ByteSource& file, const PackageHeader& header);

    /// The byte of the file at which a data block starts.
    uint64_t positionOf(uint32_t block) const;
    /// The block must be one of the package's. Its table is checked against the tables above it, up to the header.
    BlockRecord recordOf(uint32_t block) { return recordIn(0, block); }

private:
    struct KeptTable {
        uint32_t number = 0;
        Bytes bytes;
    };

    /// At level 0 the item is a data block, and above that it is a table of the level below.
    BlockRecord recordIn(size_t level, uint32_t item);
    Bytes readTable(size_t level, uint32_t number);

    const ByteSource& file_;
    uint64_t firstBlockAt_;
    uint64_t tableCopies_;
    /// What the header says of the top table.
    BlockRecord top_;
    /// The checked tables of each level that the package has. A table's number decides its slot.
    std::vector<std::vector<KeptTable>> kept_;
};

}  // namespace lupatch::xbox
