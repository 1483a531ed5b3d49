#include "lu/image.h"

#include "lzx/lzx.h"

namespace lupatch::lu {

void Image::fill(uint64_t at, std::span<uint8_t> out) const {
    while (!out.empty()) {
        const auto index = static_cast<size_t>(at / container_.window);
        const auto start = static_cast<size_t>(at % container_.window);
        const Segment& segment = container_.segments[index];
        const size_t count = std::min(out.size(), segment.plainSize - start);
        if (segment.isStoredAsIs()) {
            file_.readInto(segment.fileOffset + start, out.first(count));
        } else {
            std::copy_n(decoded(index, start + count).subspan(start, count).data(), count, out.data());
        }
        at += count;
        out = out.subspan(count);
    }
}

ByteView Image::decoded(size_t index, size_t needed) const {
    if (index == cachedIndex_ && cached_.size() >= needed) return cached_;
    const Segment& segment = container_.segments[index];
    cached_ = within(fmt::format("segment {} is damaged", index), [&] {
        // No encoder doubles its input, and the bound keeps a false size from asking for gigabytes.
        if (segment.storedSize > 2 * uint64_t{container_.window}) fail("it is far longer than its slice");
        const bool isExpected = !wanted_.empty() && needed <= wanted_[index];
        const size_t wanted = isExpected ? wanted_[index] : SIZE_MAX;
        return lzx::decode(file_.read(segment.fileOffset, segment.storedSize), container_.window, segment.plainSize,
                           wanted);
    });
    cachedIndex_ = index;
    return cached_;
}

}  // namespace lupatch::lu
