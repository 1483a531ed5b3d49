#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace lupatch {

using Bytes = std::vector<uint8_t>;
using ByteView = std::span<const uint8_t>;

inline std::string_view asText(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline ByteView asBytes(std::string_view text) {
    return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

inline Bytes toBytes(ByteView bytes) {
    return {bytes.begin(), bytes.end()};
}

inline Bytes toBytes(std::string_view text) {
    return toBytes(asBytes(text));
}

/// The first multiple of `alignment` that is at least `offset`.
constexpr uint64_t alignUp(uint64_t offset, uint64_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

/// The bounds-checked reader that untrusted bytes go through. `subject` names them in errors and must outlive it.
class Reader {
public:
    Reader(ByteView bytes, std::string_view subject) : bytes_(bytes), subject_(subject) {}

    size_t position() const { return position_; }
    size_t remaining() const { return bytes_.size() - position_; }

    Reader& seek(uint64_t position);
    ByteView take(uint64_t count) {
        if (count > remaining()) cutShort(count);
        position_ += static_cast<size_t>(count);
        return bytes_.subspan(position_ - static_cast<size_t>(count), static_cast<size_t>(count));
    }

    uint8_t u8() { return take(1)[0]; }
    uint16_t u16be() { return static_cast<uint16_t>(big(2)); }
    uint16_t u16le() { return static_cast<uint16_t>(little(2)); }
    uint32_t u24be() { return static_cast<uint32_t>(big(3)); }
    uint32_t u24le() { return static_cast<uint32_t>(little(3)); }
    uint32_t u32be() { return static_cast<uint32_t>(big(4)); }
    uint32_t u32le() { return static_cast<uint32_t>(little(4)); }
    uint64_t u64le() { return little(8); }

private:
    [[noreturn]] void cutShort(uint64_t wanted) const;

    uint64_t big(size_t width) {
        uint64_t value = 0;
        for (const uint8_t byte : take(width)) value = value << 8 | byte;
        return value;
    }

    uint64_t little(size_t width) {
        const ByteView bytes = take(width);
        uint64_t value = 0;
        for (size_t i = 0; i < width; ++i) value |= uint64_t{bytes[i]} << (8 * i);
        return value;
    }

    ByteView bytes_;
    std::string_view subject_;
    size_t position_ = 0;
};

void append(Bytes& out, ByteView bytes);
void appendU16be(Bytes& out, uint16_t value);
void appendU32be(Bytes& out, uint32_t value);
void appendU32le(Bytes& out, uint32_t value);
void appendU64le(Bytes& out, uint64_t value);
void storeU32be(Bytes& out, size_t at, uint32_t value);

}  // namespace lupatch
