#include "lu/rewrite.h"

#include "base/text.h"
#include "lu/image.h"

namespace lupatch::lu {
namespace {

std::span<const Piece> piecesIn(const Layout& layout, uint64_t start, uint64_t end) {
    const auto first =
        std::ranges::partition_point(layout.pieces, [&](const Piece& piece) { return piece.at + piece.size <= start; });
    return {first, std::ranges::partition_point(layout.pieces, [&](const Piece& piece) { return piece.at < end; })};
}

bool liesWhereItWas(const Piece& piece) {
    return piece.from == Piece::From::OldImage && piece.at == piece.oldAt;
}

Bytes assembleSlice(std::span<const Piece> pieces, const Image& old, uint64_t start, uint64_t end) {
    Bytes slice(static_cast<size_t>(end - start), kGapByte);
    for (const Piece& piece : pieces) {
        const uint64_t from = std::max(start, piece.at);
        const auto count = static_cast<size_t>(std::min(end, piece.at + piece.size) - from);
        const auto target = std::span(slice).subspan(static_cast<size_t>(from - start), count);
        const auto skipped = static_cast<size_t>(from - piece.at);
        if (piece.from == Piece::From::OldImage) old.readInto(piece.oldAt + skipped, target);
        if (piece.from == Piece::From::Replacement)
            std::ranges::copy(piece.bytes.subspan(skipped, count), target.begin());
    }
    return slice;
}

bool sameBytes(const ByteSource& a, uint64_t inA, const ByteSource& b, uint64_t inB, uint64_t count) {
    bool same = true;
    Bytes other;
    a.stream(inA, count, [&](ByteView piece) {
        other.resize(piece.size());
        b.readInto(inB, other);
        same = same && asText(piece) == asText(other);
        inB += piece.size();
    });
    return same;
}

bool hasBytesAt(const ByteSource& source, uint64_t at, ByteView bytes) {
    bool same = true;
    source.stream(at, bytes.size(), [&](ByteView piece) {
        same = same && asText(piece) == asText(bytes.first(piece.size()));
        bytes = bytes.subspan(piece.size());
    });
    return same;
}

bool changesAnyRecord(const Image& old, const Replacements& replacements) {
    return std::ranges::any_of(replacements, [&](const auto& replacement) {
        const Record& record = old.container().records.at(replacement.first);
        const Bytes& bytes = replacement.second;
        return record.size != bytes.size() || !hasBytesAt(old, record.offset, bytes);
    });
}

/// Compares stretches of two images. Segments with the same stored bytes need no decoding.
class ImageComparer {
public:
    ImageComparer(const Image& old, const ByteSource& newFile, const Container& after)
        : old_(old), new_(newFile, after), window_(after.window) {
        const Container& before = old.container();
        for (size_t i = 0; i < std::min(before.segments.size(), after.segments.size()); ++i) {
            const Segment& a = before.segments[i];
            const Segment& b = after.segments[i];
            kept_.push_back(a.storedSize == b.storedSize && a.plainSize == b.plainSize &&
                            sameBytes(old.file(), a.fileOffset, newFile, b.fileOffset, a.storedSize));
        }
    }

    bool holds(const Record& record, ByteView bytes) const {
        return record.size == bytes.size() && hasBytesAt(new_, record.offset, bytes);
    }

    bool isUnchanged(const Record& before, const Record& after) const {
        if (before.size != after.size) return false;
        if (before.offset != after.offset) return sameBytes(old_, before.offset, new_, after.offset, after.size);
        for (uint64_t at = after.offset; at < after.end();) {
            const auto index = static_cast<size_t>(at / window_);
            const uint64_t count = std::min(after.end(), (index + 1) * window_) - at;
            if (!kept_[index] && !sameBytes(old_, at, new_, at, count)) return false;
            at += count;
        }
        return true;
    }

private:
    const Image& old_;
    Image new_;
    uint64_t window_;
    std::vector<bool> kept_;
};

}  // namespace

Bytes storeSlice(Bytes slice, uint32_t window, Compression compression) {
    if (!compression) return slice;
    Bytes stream = lzx::encode(slice, window, *compression);
    return stream.size() < slice.size() ? std::move(stream) : std::move(slice);
}

std::vector<std::string> findUntriedForms(const Container& container, const Replacements& replacements,
                                          Compression compression, const RecordListEdits& list) {
    std::vector<std::string> warnings;
    const uint64_t segments =
        alignUp(layOut(container, replacements, list).imageSize, container.window) / container.window;
    if (container.compressed && segments != container.segments.size()) {
        warnings.push_back(fmt::format("it now has {} in place of {}, which is untried in the game",
                                       counted(segments, "segment"), container.segments.size()));
    }
    if (container.format == Format::Luh && compression && !replacements.empty()) {
        warnings.emplace_back(
            "compressing a changed LUH container is untried in the game; it is known to load only without compression");
    }
    return warnings;
}

void rewrite(const Image& old, const Replacements& replacements, Compression compression, ByteSink& out,
             const RecordListEdits& list) {
    const ByteSource& file = old.file();
    const Container& container = old.container();
    const Layout layout = layOut(container, replacements, list);
    const Container relisted = withRecordList(container, list);
    const auto imageSize = static_cast<uint32_t>(layout.imageSize);
    const uint64_t window = container.window;
    std::vector<uint32_t> storedSizes(static_cast<size_t>(alignUp(imageSize, window) / window));
    out.write(rewriteHead(relisted, layout.records, imageSize, storedSizes));
    // The sequel is known to load a changed LUH container only where none of its slices is compressed.
    const bool storesAllAsIs = container.format == Format::Luh && !compression && changesAnyRecord(old, replacements);

    for (size_t i = 0; i < storedSizes.size(); ++i) {
        const uint64_t start = i * window;
        const uint64_t end = std::min(start + window, layout.imageSize);
        const auto pieces = piecesIn(layout, start, end);
        const bool sameSize = i < container.segments.size() && container.segments[i].plainSize == end - start;
        const bool isStoredAnew = storesAllAsIs || !sameSize;
        if (isStoredAnew || !std::ranges::all_of(pieces, liesWhereItWas)) {
            Bytes slice = assembleSlice(pieces, old, start, end);
            if (isStoredAnew || !hasBytesAt(old, start, slice)) {
                const Bytes stored =
                    storeSlice(std::move(slice), container.window, container.compressed ? compression : std::nullopt);
                storedSizes[i] = static_cast<uint32_t>(stored.size());
                out.write(stored);
                continue;
            }
        }
        storedSizes[i] = container.segments[i].storedSize;
        out.copy(file, container.segments[i].fileOffset, storedSizes[i]);
    }
    out.copy(file, container.dataEnd(), file.size() - container.dataEnd());
    out.overwrite(0, rewriteHead(relisted, layout.records, imageSize, storedSizes));
}

void confirmRewrite(const Image& old, const Replacements& replacements, const ByteSource& written,
                    const RecordListEdits& list) {
    const Container& container = old.container();
    const Container after = readContainer(written);
    std::vector<Record> kept;
    for (uint32_t i = 0; i < container.records.size(); ++i) {
        if (!list.removed.contains(i)) kept.push_back(container.records[i]);
    }
    if (after.format != container.format || after.compressed != container.compressed ||
        after.window != container.window || after.records.size() != kept.size() + list.added.size()) {
        fail("the header changed");
    }
    // Records that share their bytes share their replacement, so go by place.
    std::map<uint32_t, const Bytes*> replacedAt;
    for (const auto& [index, bytes] : replacements) replacedAt[container.records[index].offset] = &bytes;

    std::multimap<std::pair<uint32_t, uint32_t>, size_t> byPlace;
    for (size_t i = 0; i < kept.size(); ++i) {
        byPlace.emplace(std::pair(after.records[i].offset, after.records[i].size), i);
    }
    const ImageComparer images(old, written, after);
    const Record* previous = nullptr;
    for (const auto& [place, i] : byPlace) {
        const Record& was = kept[i];
        const Record& is = after.records[i];
        if (was.hash != is.hash || was.type != is.type || was.flags != is.flags) fail("record {} lost its identity", i);
        if (!was.hasBytes() || (previous && previous->offset == was.offset && previous->size == was.size)) continue;
        previous = &was;
        const auto replaced = replacedAt.find(was.offset);
        if (replaced == replacedAt.end() ? !images.isUnchanged(was, is) : !images.holds(is, *replaced->second)) {
            fail("record {} does not hold the planned bytes", i);
        }
    }
    for (size_t i = 0; i < list.added.size(); ++i) {
        const NewRecord& added = list.added[i];
        const Record& is = after.records[kept.size() + i];
        if (is.hash != added.hash || is.type != added.type || is.flags != added.flags || !images.holds(is, added.bytes))
            fail("the new record {:08x} is not as planned", added.hash);
    }
}

}  // namespace lupatch::lu
