#include "support/xbox_writer.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "base/sha.h"

namespace lupatch::test {
namespace {

constexpr uint64_t kSector = 2048;
constexpr uint64_t kBlock = 4096;
constexpr uint32_t kPerTable = 170;
constexpr uint32_t kChainEnd = 0xFFFFFF;

void storeBig(Bytes& bytes, size_t at, uint64_t value, size_t width) {
    for (size_t i = 0; i < width; ++i) bytes.at(at + i) = static_cast<uint8_t>(value >> (8 * (width - 1 - i)));
}

void storeBytes(Bytes& bytes, size_t at, ByteView value) {
    std::ranges::copy(value, bytes.begin() + static_cast<ptrdiff_t>(at));
}

/// Padded with zeros past the item's end.
Bytes sliceOf(const ImageItem& item, uint64_t at, uint64_t count) {
    Bytes slice(count);
    const uint64_t end = std::min(item.size, at + count);
    for (uint64_t done = at; done < end;) {
        const ByteView rest = item.content.subspan(done % item.content.size());
        const ByteView part = rest.first(std::min<uint64_t>(rest.size(), end - done));
        storeBytes(slice, done - at, part);
        done += part.size();
    }
    return slice;
}

/// One folder of a disc.
struct DiscFolder {
    std::vector<size_t> items;
    /// The items in the order in which they are stored, with the offset of each and the items that it links to.
    struct Node {
        size_t item = 0;
        uint64_t offset = 0;
        std::array<uint64_t, 2> links{};
    };
    std::vector<Node> nodes;
    uint64_t size = 0;

    /// Lays out the tree of the items from `first` to before `last`, and returns its offset.
    uint64_t layOut(const ImageItems& all, size_t first, size_t last, bool unbalanced) {
        if (first == last) return 0;
        const size_t middle = unbalanced ? first : (first + last) / 2;
        const uint64_t length = alignUp(14 + all[items[middle]].name.size(), 4);
        if (size % kSector + length > kSector) size = alignUp(size, kSector);
        const size_t node = nodes.size();
        nodes.push_back({items[middle], size});
        size += length;
        const uint64_t left = layOut(all, first, middle, unbalanced);
        const uint64_t right = layOut(all, middle + 1, last, unbalanced);
        nodes[node].links = {left, right};
        return nodes[node].offset;
    }
};

/// Where a package's blocks and tables lie, found by going through them in order.
struct PackageLayout {
    std::vector<uint64_t> blocks;
    std::array<std::vector<uint64_t>, 3> tables;

    PackageLayout(uint64_t at, uint32_t count, uint32_t tableCopies) {
        const auto place = [&](std::vector<uint64_t>& list) {
            list.push_back(at);
            at += &list == &blocks ? kBlock : tableCopies * kBlock;
        };
        for (uint32_t block = 0; block < count; ++block) {
            if (block == kPerTable * kPerTable) place(tables[2]);
            if (block == kPerTable || (block > 0 && block % (kPerTable * kPerTable) == 0)) place(tables[1]);
            if (block % kPerTable == 0) place(tables[0]);
            place(blocks);
        }
    }
};

/// Returns the hash of the top table.
Sha1 putHashTables(const PackageLayout& layout, std::vector<Sha1> hashes, const std::vector<uint32_t>& next,
                   const PutBytes& put, const PackageForm& form) {
    const auto usesSecondCopy = [&](size_t table) {
        return form.tableCopies == 2 && (table % 2 == 0) == form.usesSecondTopTable;
    };
    for (size_t level = 0; level < layout.tables.size() && !layout.tables[level].empty(); ++level) {
        std::vector<Sha1> ofTables;
        for (const uint64_t at : layout.tables[level]) {
            Bytes table(kBlock);
            const size_t first = ofTables.size() * kPerTable;
            for (size_t i = first; i < std::min(first + kPerTable, hashes.size()); ++i) {
                storeBytes(table, (i - first) * 24, hashes[i]);
                if (level == 0) storeBig(table, (i - first) * 24 + 20, 0x80000000 | next[i], 4);
                if (level > 0 && usesSecondCopy(i)) table[(i - first) * 24 + 20] = 0x40;
            }
            put(usesSecondCopy(ofTables.size()) ? at + kBlock : at, table);
            ofTables.push_back(sha1Of(table));
        }
        hashes = ofTables;
    }
    return hashes.at(0);
}

}  // namespace

void storeLittle(Bytes& bytes, size_t at, uint64_t value, size_t width) {
    for (size_t i = 0; i < width; ++i) bytes.at(at + i) = static_cast<uint8_t>(value >> (8 * i));
}

ImageItem fileItem(std::string name, ByteView content, int parent) {
    return {std::move(name), parent, false, content, content.size()};
}

ImageItem folderItem(std::string name, int parent) {
    return {std::move(name), parent, true};
}

ImageItems itemsOf(const std::map<std::string, Bytes>& files) {
    ImageItems items;
    std::map<std::string, int> folders;
    for (const auto& [path, content] : files) {
        int parent = -1;
        size_t from = 0;
        for (size_t slash = path.find('/'); slash != std::string::npos; slash = path.find('/', from)) {
            const auto [folder, isNew] = folders.try_emplace(path.substr(0, slash), static_cast<int>(items.size()));
            if (isNew) items.push_back(folderItem(path.substr(from, slash - from), parent));
            parent = folder->second;
            from = slash + 1;
        }
        items.push_back(fileItem(path.substr(from), content, parent));
    }
    return items;
}

PutBytes putInto(Bytes& image) {
    return [&image](uint64_t at, ByteView bytes) {
        image.resize(std::max<size_t>(image.size(), at + bytes.size()));
        storeBytes(image, at, bytes);
    };
}

std::vector<uint64_t> writeDisc(const ImageItems& items, const PutBytes& put, const DiscForm& form) {
    // The root is number 0 in these three, and each item is one further than its position.
    std::vector<DiscFolder> folders(items.size() + 1);
    std::vector<uint64_t> sectors(folders.size());
    std::vector<uint64_t> sizes(folders.size());
    for (size_t i = 0; i < items.size(); ++i) folders[items[i].parent + 1].items.push_back(i);
    uint64_t nextSector = 33;
    for (size_t i = 0; i < folders.size(); ++i) {
        folders[i].layOut(items, 0, folders[i].items.size(), form.unbalanced);
        const bool isFolder = i == 0 || items[i - 1].isFolder;
        sizes[i] = isFolder ? alignUp(std::max<uint64_t>(folders[i].size, 1), kSector) : items[i - 1].size;
        sectors[i] = nextSector;
        nextSector += alignUp(sizes[i], kSector) / kSector;
    }

    Bytes volume(kSector);
    storeBytes(volume, 0, asBytes("MICROSOFT*XBOX*MEDIA"));
    storeLittle(volume, 20, sectors[0], 4);
    storeLittle(volume, 24, sizes[0], 4);
    put(form.start + 32 * kSector, volume);
    if (form.start != 0) put(16 * kSector, asBytes("\1CD001"));

    std::vector<uint64_t> entryAt(items.size());
    for (size_t i = 0; i < folders.size(); ++i) {
        const uint64_t at = form.start + sectors[i] * kSector;
        if (i > 0 && !items[i - 1].isFolder) {
            constexpr uint64_t kStep = 1 << 20;
            for (uint64_t done = 0; done < sizes[i]; done += kStep)
                put(at + done, sliceOf(items[i - 1], done, std::min(kStep, sizes[i] - done)));
            continue;
        }
        Bytes table(sizes[i], 0xFF);
        for (const auto& [item, offset, links] : folders[i].nodes) {
            storeLittle(table, offset, links[0] / 4, 2);
            storeLittle(table, offset + 2, links[1] / 4, 2);
            storeLittle(table, offset + 4, sectors[item + 1], 4);
            storeLittle(table, offset + 8, sizes[item + 1], 4);
            table[offset + 12] = items[item].isFolder ? 0x10 : 0x20;
            table[offset + 13] = static_cast<uint8_t>(items[item].name.size());
            storeBytes(table, offset + 14, asBytes(items[item].name));
            entryAt[item] = at + offset;
        }
        put(at, table);
    }
    return entryAt;
}

Bytes discOf(const ImageItems& items, const DiscForm& form) {
    Bytes image;
    writeDisc(items, putInto(image), form);
    return image;
}

void writePackage(const ImageItems& items, const PutBytes& put, const PackageForm& form) {
    const auto blocksFor = [](uint64_t size) { return static_cast<uint32_t>(alignUp(size, kBlock) / kBlock); };
    Bytes fileTable(alignUp(std::max<size_t>(items.size(), 1) * 64, kBlock));
    uint32_t count = blocksFor(fileTable.size());
    for (const ImageItem& item : items) count += blocksFor(item.size);
    count = std::max(count, form.leastBlocks);
    std::vector<uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    if (form.scattered) std::shuffle(order.begin(), order.end(), std::mt19937(count));

    std::vector<uint32_t> next(count, kChainEnd);
    size_t used = 0;
    const auto allot = [&](uint64_t size, bool chains) {
        const std::span<const uint32_t> blocks = std::span(order).subspan(used, blocksFor(size));
        used += blocks.size();
        for (size_t i = 1; chains && i < blocks.size(); ++i) next[blocks[i - 1]] = blocks[i];
        return blocks;
    };
    const PackageLayout layout(alignUp(form.headerBytes, kBlock), count, form.tableCopies);
    std::vector<Sha1> hashes(count);
    const auto putBlocks = [&](const ImageItem& item, std::span<const uint32_t> blocks) {
        for (size_t i = 0; i < blocks.size(); ++i) {
            const Bytes block = sliceOf(item, i * kBlock, kBlock);
            put(layout.blocks[blocks[i]], block);
            hashes[blocks[i]] = sha1Of(block);
        }
    };

    const std::span<const uint32_t> tableBlocks = allot(fileTable.size(), true);
    for (size_t i = 0; i < items.size(); ++i) {
        const ImageItem& item = items[i];
        const std::span<const uint32_t> blocks = allot(item.size, form.scattered);
        putBlocks(item, blocks);
        const size_t row = i * 64;
        storeBytes(fileTable, row, asBytes(item.name));
        storeBig(fileTable, row + 0x28, item.name.size() | (item.isFolder ? 0x80 : 0) | (form.scattered ? 0 : 0x40), 1);
        for (const size_t at : {0x29, 0x2C}) storeLittle(fileTable, row + at, blocks.size(), 3);
        storeLittle(fileTable, row + 0x2F, blocks.empty() ? kChainEnd : blocks[0], 3);
        storeBig(fileTable, row + 0x32, item.parent, 2);
        storeBig(fileTable, row + 0x34, item.size, 4);
    }
    form.tamper(fileTable, next);
    putBlocks(fileItem({}, fileTable), tableBlocks);

    Bytes header(alignUp(form.headerBytes, kBlock));
    storeBytes(header, 0, asBytes(form.mark));
    storeBig(header, 0x340, form.headerBytes, 4);
    storeBig(header, 0x360, form.titleId, 4);
    header[0x37B] = (form.tableCopies == 1 ? 1 : 0) | (form.usesSecondTopTable ? 2 : 0);
    storeLittle(header, 0x37C, tableBlocks.size(), 2);
    storeLittle(header, 0x37E, tableBlocks[0], 3);
    storeBytes(header, 0x381, putHashTables(layout, hashes, next, put, form));
    storeBig(header, 0x395, count, 4);
    size_t at = 0x411;
    for (const char16_t unit : std::u16string_view(u"Test 熊")) {
        storeBig(header, at, unit, 2);
        at += 2;
    }
    put(0, header);
}

Bytes packageOf(const ImageItems& items, const PackageForm& form) {
    Bytes image;
    writePackage(items, putInto(image), form);
    return image;
}

}  // namespace lupatch::test
