// Writes disc images and packages, sound or damaged. It shares no code with the product, which writes neither.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "base/bytes.h"

namespace lupatch::test {

struct ImageItem {
    /// Any bytes.
    std::string name;
    /// The position of its folder among the items, or -1 for the root.
    int parent = -1;
    bool isFolder = false;
    /// It is repeated to make up the size, and must outlive the item.
    ByteView content;
    uint64_t size = 0;
};

using ImageItems = std::vector<ImageItem>;

ImageItem fileItem(std::string name, ByteView content, int parent = -1);
ImageItem folderItem(std::string name, int parent = -1);
/// The files, which must outlive the items, and the folders in their paths.
ImageItems itemsOf(const std::map<std::string, Bytes>& files);

/// Stores bytes at a place in the image. What is never stored is zeros.
using PutBytes = std::function<void(uint64_t at, ByteView bytes)>;
PutBytes putInto(Bytes& image);

struct DiscForm {
    uint64_t start = 0;
    /// Each folder's tree is then one long branch.
    bool unbalanced = false;
};

/// Returns where each item's entry lies.
std::vector<uint64_t> writeDisc(const ImageItems& items, const PutBytes& put, const DiscForm& form = {});
Bytes discOf(const ImageItems& items, const DiscForm& form = {});

struct PackageForm {
    std::string mark = "LIVE";
    uint32_t headerBytes = 0xAD0E;
    uint32_t titleId = 0;
    /// If there are more than the files need, the rest are unused.
    uint32_t leastBlocks = 0;
    /// Otherwise the files are flagged as contiguous, and their chains are left empty.
    bool scattered = true;
    /// With two, every other hash table counts in its second copy, and the copy that does not count is zeros.
    uint32_t tableCopies = 1;
    bool usesSecondTopTable = false;
    /// Called before the hashes are made, with the file table and each block's successor.
    std::function<void(Bytes& fileTable, std::vector<uint32_t>& next)> tamper = [](auto&, auto&) {};
};

void writePackage(const ImageItems& items, const PutBytes& put, const PackageForm& form = {});
Bytes packageOf(const ImageItems& items, const PackageForm& form = {});

/// Stores a little-endian number over what is there.
void storeLittle(Bytes& bytes, size_t at, uint64_t value, size_t width);

}  // namespace lupatch::test
