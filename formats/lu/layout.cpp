#include "lu/layout.h"

#include "base/limits.h"
#include "lu/image.h"
#include "lu/text_record.h"

namespace lupatch::lu {
namespace {

/// Records whose bytes overlap, and so move together. Nearly always just one.
struct Cluster {
    uint64_t start = 0;
    uint64_t end = 0;
    uint64_t alignment = 1;
    std::vector<uint32_t> members;
};

std::vector<uint32_t> recordsByOffset(const Container& container, bool withBytes) {
    std::vector<uint32_t> order;
    for (uint32_t i = 0; i < container.records.size(); ++i) {
        const Record& record = container.records[i];
        if (!record.isExternal() && record.hasBytes() == withBytes) order.push_back(i);
    }
    std::ranges::stable_sort(order, {}, [&](uint32_t i) { return container.records[i].offset; });
    return order;
}

std::vector<Cluster> findClusters(const Container& container) {
    std::vector<Cluster> clusters;
    for (const uint32_t index : recordsByOffset(container, true)) {
        const Record& record = container.records[index];
        if (clusters.empty() || record.offset >= clusters.back().end) clusters.push_back({record.offset});
        Cluster& cluster = clusters.back();
        cluster.end = std::max(cluster.end, record.end());
        if (record.offset == cluster.start) cluster.alignment = std::max(cluster.alignment, record.alignment());
        cluster.members.push_back(index);
    }
    return clusters;
}

class Placer {
public:
    Placer(const Container& container, const Replacements& replacements, const RecordListEdits& list)
        : container_(container), replacements_(replacements), list_(list), empties_(recordsByOffset(container, false)) {
        layout_.records = container.records;
    }

    Layout run() {
        for (const Cluster& cluster : findClusters(container_)) place(cluster);
        for (const NewRecord& record : list_.added) placeAdded(record);
        placeTail();
        dropRemoved();
        limits::require(layout_.imageSize, limits::kImageBytes, "the new image size");
        return std::move(layout_);
    }

private:
    void add(Piece::From from, uint64_t size, uint64_t oldAt = 0, ByteView bytes = {}) {
        if (size != 0) layout_.pieces.push_back({from, layout_.imageSize, size, oldAt, bytes});
        layout_.imageSize += size;
    }

    void crossGap(uint64_t oldStart, uint64_t alignment) {
        const bool moved = layout_.imageSize != oldEnd_;
        // A gap that is longer than the rules allow may hold something, so it travels along.
        const bool irregular = oldStart > alignUp(oldEnd_, alignment);
        if (!moved || irregular) add(Piece::From::OldImage, oldStart - oldEnd_, oldEnd_);
        if (moved) add(Piece::From::Gap, alignUp(layout_.imageSize, alignment) - layout_.imageSize);
    }

    const Bytes* replacementFor(const Cluster& cluster) const {
        const Bytes* found = nullptr;
        for (const uint32_t index : cluster.members) {
            const auto entry = replacements_.find(index);
            if (entry == replacements_.end()) continue;
            if (found && *found != entry->second) fail("record {} shares its bytes, but not its change", index);
            found = &entry->second;
        }
        if (!found) return nullptr;
        for (const uint32_t index : cluster.members) {
            const Record& record = container_.records[index];
            if (record.offset != cluster.start || record.end() != cluster.end) {
                fail("record {} overlaps part of a changed record, so neither can change alone", index);
            }
        }
        return found;
    }

    void place(const Cluster& cluster) {
        if (std::ranges::all_of(cluster.members, [&](uint32_t index) { return list_.removed.contains(index); }))
            return leaveOut(cluster);
        const uint64_t newEnd = layout_.imageSize;
        crossGap(cluster.start, cluster.alignment);
        const uint64_t start = layout_.imageSize;
        placeEmpties(cluster.end, newEnd, cluster.start, start);
        const Bytes* replacement = replacementFor(cluster);
        for (const uint32_t index : cluster.members) {
            Record& record = layout_.records[index];
            record.offset = static_cast<uint32_t>(record.offset - cluster.start + start);
            if (replacement) record.size = static_cast<uint32_t>(replacement->size());
        }
        if (replacement) {
            add(Piece::From::Replacement, replacement->size(), 0, *replacement);
        } else {
            add(Piece::From::OldImage, cluster.end - cluster.start, cluster.start);
        }
        oldEnd_ = cluster.end;
    }

    void leaveOut(const Cluster& cluster) {
        placeEmpties(cluster.end, layout_.imageSize, cluster.start, alignUp(layout_.imageSize, cluster.alignment));
        if (cluster.start > alignUp(oldEnd_, cluster.alignment)) crossGap(cluster.start, cluster.alignment);
        oldEnd_ = cluster.end;
    }

    void placeAdded(const NewRecord& added) {
        Record record{added.hash, added.type, static_cast<uint32_t>(added.bytes.size()), 0, added.flags};
        add(Piece::From::Gap, alignUp(layout_.imageSize, record.alignment()) - layout_.imageSize);
        record.offset = static_cast<uint32_t>(layout_.imageSize);
        add(Piece::From::Replacement, added.bytes.size(), 0, added.bytes);
        layout_.records.push_back(record);
    }

    void dropRemoved() {
        std::vector<Record> kept;
        for (uint32_t i = 0; i < layout_.records.size(); ++i) {
            if (!list_.removed.contains(i)) kept.push_back(layout_.records[i]);
        }
        layout_.records = std::move(kept);
    }

    /// An empty record takes no room. It stays with the record that starts there, or else behind the one before.
    void placeEmpties(uint64_t before, uint64_t newEnd, uint64_t oldStart, uint64_t newStart) {
        for (; nextEmpty_ < empties_.size(); ++nextEmpty_) {
            Record& record = layout_.records[empties_[nextEmpty_]];
            if (record.offset >= before) return;
            if (newEnd == oldEnd_) continue;
            if (record.offset == alignUp(oldEnd_, record.alignment()) && record.offset != oldStart) {
                record.offset = static_cast<uint32_t>(alignUp(newEnd, record.alignment()));
            } else if (record.offset >= oldStart) {
                record.offset = static_cast<uint32_t>(record.offset - oldStart + newStart);
            } else {
                record.offset = static_cast<uint32_t>(record.offset - oldEnd_ + newEnd);
            }
        }
    }

    void placeTail() {
        const Record* last = empties_.empty() ? nullptr : &container_.records[empties_.back()];
        const bool padsToEmptyRecord =
            last && last->offset == container_.imageSize && last->offset == alignUp(oldEnd_, last->alignment());
        placeEmpties(UINT64_MAX, layout_.imageSize, UINT64_MAX, 0);
        if (padsToEmptyRecord) {
            crossGap(container_.imageSize, last->alignment());
        } else {
            add(Piece::From::OldImage, container_.imageSize - oldEnd_, oldEnd_);
        }
    }

    const Container& container_;
    const Replacements& replacements_;
    const RecordListEdits& list_;
    std::vector<uint32_t> empties_;
    size_t nextEmpty_ = 0;
    uint64_t oldEnd_ = 0;
    Layout layout_;
};

}  // namespace

Layout layOut(const Container& container, const Replacements& replacements, const RecordListEdits& list) {
    for (const auto& [index, bytes] : replacements) {
        const Record& record = container.records.at(index);
        if (!record.hasBytes()) fail("record {} has no bytes in this container, so it cannot be replaced", index);
        // A script of another size is known to hang the game. Nothing is known of text, which gets a warning.
        if (container.format == Format::Luh && bytes.size() != record.size && !holdsText(record)) {
            fail("record {} must keep its {} bytes in an LUH container, but has {}", index, record.size, bytes.size());
        }
    }
    return Placer(container, replacements, list).run();
}

std::vector<std::string> findLayoutFaults(const ByteSource& file, const Container& container) {
    std::vector<std::string> faults;
    if (container.dataEnd() != file.size()) {
        faults.push_back(fmt::format("{} bytes follow the last segment", file.size() - container.dataEnd()));
    }
    const Image image(file, container);
    const auto decodeOnly = [](ByteView /*piece*/) {};
    uint64_t end = 0;
    for (const Cluster& cluster : findClusters(container)) {
        bool cleanGap = true;
        image.stream(end, cluster.start - end, [&](ByteView gap) {
            cleanGap = cleanGap && std::ranges::all_of(gap, [](uint8_t byte) { return byte == kGapByte; });
        });
        image.stream(cluster.start, cluster.end - cluster.start, decodeOnly);
        const uint64_t expected = alignUp(end, cluster.alignment);
        end = cluster.end;
        if (container.format == Format::Luh) continue;  // its records never move, and their rules are not known
        if (cluster.start != expected) {
            faults.push_back(fmt::format("record {} starts at {:#x}, not at its first aligned place {:#x}",
                                         cluster.members[0], cluster.start, expected));
        } else if (!cleanGap) {
            faults.push_back(fmt::format("the gap before record {} is not filled with 0xBF", cluster.members[0]));
        }
    }
    image.stream(end, image.size() - end, decodeOnly);
    return faults;
}

}  // namespace lupatch::lu
