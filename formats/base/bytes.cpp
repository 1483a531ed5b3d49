#include "base/bytes.h"

#include "base/error.h"

namespace lupatch {

Reader& Reader::seek(uint64_t position) {
    if (position > bytes_.size()) {
        fail("{} has {} bytes, but something in it points to byte {}", subject_, bytes_.size(), position);
    }
    position_ = static_cast<size_t>(position);
    return *this;
}

void Reader::cutShort(uint64_t wanted) const {
    fail("{} is cut short: it needs {} bytes at byte {}, and {} are left", subject_, wanted, position_, remaining());
}

void append(Bytes& out, ByteView bytes) {
    out.insert(out.end(), bytes.begin(), bytes.end());
}

void appendU16be(Bytes& out, uint16_t value) {
    out.push_back(static_cast<uint8_t>(value >> 8));
    out.push_back(static_cast<uint8_t>(value));
}

void appendU32be(Bytes& out, uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) out.push_back(static_cast<uint8_t>(value >> shift));
}

void appendU32le(Bytes& out, uint32_t value) {
    for (int shift = 0; shift < 32; shift += 8) out.push_back(static_cast<uint8_t>(value >> shift));
}

void appendU64le(Bytes& out, uint64_t value) {
    for (int shift = 0; shift < 64; shift += 8) out.push_back(static_cast<uint8_t>(value >> shift));
}

void storeU32be(Bytes& out, size_t at, uint32_t value) {
    for (size_t i = 0; i < 4; ++i) out.at(at + i) = static_cast<uint8_t>(value >> (24 - 8 * i));
}

}  // namespace lupatch
