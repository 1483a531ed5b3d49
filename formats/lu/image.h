#pragma once

#include "lu/container.h"

namespace lupatch::lu {

/// A container's plain image, decoded one segment at a time. Reads in rising order decode each segment once.
class Image final : public ByteSource {
public:
    Image(const ByteSource& file, const Container& container) : file_(file), container_(container) {}

    const ByteSource& file() const { return file_; }
    const Container& container() const { return container_; }
    uint64_t size() const override { return container_.imageSize; }

    /// Says how many bytes of each segment will be read, so that decoding can stop there. A read past that still works.
    void expectOnly(std::vector<size_t> bytesOfEachSegment) { wanted_ = std::move(bytesOfEachSegment); }

private:
    void fill(uint64_t at, std::span<uint8_t> out) const override;
    ByteView decoded(size_t index, size_t needed) const;

    const ByteSource& file_;
    const Container& container_;
    std::vector<size_t> wanted_;
    mutable size_t cachedIndex_ = SIZE_MAX;
    mutable Bytes cached_;
};

}  // namespace lupatch::lu
