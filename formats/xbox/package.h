// STFS, the file system of Xbox 360 packages. docs/reference/formats.md has the layout.
#pragma once

#include <memory>

#include "base/sha.h"
#include "xbox/file_system.h"

namespace lupatch::xbox {

/// Where the last field of the header that lupatch reads ends.
constexpr uint64_t kPackageFieldsEnd = 0x491;

struct PackageHeader {
    uint64_t firstBlockAt = 0;
    uint32_t titleId = 0;
    /// Made safe to show.
    std::string displayName;
    /// A package that a console can write to has two copies of each hash table, of which one counts.
    uint32_t tableCopies = 1;
    bool usesSecondTopTable = false;
    bool isGamesOnDemand = false;
    uint32_t fileTableBlocks = 0;
    uint32_t fileTableStart = 0;
    Sha1 topTableHash{};
    uint32_t dataBlocks = 0;
};

bool startsLikePackage(const ByteSource& file);
PackageHeader readPackageHeader(const ByteSource& file);

/// Every hash table and block is checked against its SHA-1 when it is read. The header's signature is not checked.
std::unique_ptr<FileSystem> openPackage(const ByteSource& file);

}  // namespace lupatch::xbox
