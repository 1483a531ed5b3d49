// Large files are read and written in pieces, through these two interfaces.
#pragma once

#include <algorithm>

#include "base/bytes.h"
#include "base/error.h"

namespace lupatch {

class ByteSource {
public:
    virtual ~ByteSource() = default;
    virtual uint64_t size() const = 0;

    Bytes read(uint64_t at, uint64_t count) const {
        requireRange(at, count);
        Bytes bytes(static_cast<size_t>(count));
        fill(at, bytes);
        return bytes;
    }

    void readInto(uint64_t at, std::span<uint8_t> out) const {
        requireRange(at, out.size());
        fill(at, out);
    }

    /// False too where the file ends sooner.
    bool hasAt(uint64_t at, std::string_view mark) const {
        return at <= size() && mark.size() <= size() - at && asText(read(at, mark.size())) == mark;
    }

    /// Hands the range to `take` in pieces that fit the processor's cache.
    template <class Take>
    void stream(uint64_t at, uint64_t count, Take&& take) const {
        constexpr uint64_t kPiece = 1 << 17;
        Bytes buffer(static_cast<size_t>(std::min(count, kPiece)));
        for (uint64_t done = 0; done < count; done += kPiece) {
            const auto piece = std::span(buffer).first(static_cast<size_t>(std::min(kPiece, count - done)));
            readInto(at + done, piece);
            take(ByteView(piece));
        }
    }

protected:
    virtual void fill(uint64_t at, std::span<uint8_t> out) const = 0;

private:
    void requireRange(uint64_t at, uint64_t count) const {
        if (at <= size() && count <= size() - at) return;
        fail("the file is cut short: it has {} bytes and needs at least {}. Copy or download it again", size(),
             at + count);
    }
};

class ByteSink {
public:
    virtual ~ByteSink() = default;
    virtual void write(ByteView bytes) = 0;
    /// Replaces bytes that were written before.
    virtual void overwrite(uint64_t at, ByteView bytes) = 0;

    void copy(const ByteSource& from, uint64_t at, uint64_t count) {
        from.stream(at, count, [this](ByteView piece) { write(piece); });
    }
};

class MemorySource final : public ByteSource {
public:
    explicit MemorySource(ByteView bytes) : bytes_(bytes) {}
    uint64_t size() const override { return bytes_.size(); }

private:
    void fill(uint64_t at, std::span<uint8_t> out) const override {
        std::ranges::copy(bytes_.subspan(static_cast<size_t>(at), out.size()), out.begin());
    }

    ByteView bytes_;
};

class MemorySink final : public ByteSink {
public:
    void write(ByteView piece) override { append(bytes, piece); }
    void overwrite(uint64_t at, ByteView piece) override {
        std::ranges::copy(piece, bytes.begin() + static_cast<ptrdiff_t>(at));
    }

    Bytes bytes;
};

}  // namespace lupatch
