#include "base/hash.h"

#include <zlib.h>

// The analyser follows the inlined code into paths that xxHash rules out with assumptions of its own.
#ifdef __clang_analyzer__
#define XXH_STATIC_LINKING_ONLY
#else
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

#include "base/text.h"

namespace lupatch {
namespace {

Digest spellDigest(XXH128_hash_t hash) {
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace

uint32_t nameHash(std::string_view name) {
    const std::string lower = lowerCase(name);
    return static_cast<uint32_t>(crc32_z(0, asBytes(lower).data(), lower.size()));
}

Digest digestOf(ByteView bytes) {
    return spellDigest(XXH3_128bits(bytes.data(), bytes.size()));
}

Digest digestOf(const ByteSource& source) {
    XXH3_state_t state{};
    XXH3_128bits_reset(&state);
    source.stream(0, source.size(), [&](ByteView piece) { XXH3_128bits_update(&state, piece.data(), piece.size()); });
    return spellDigest(XXH3_128bits_digest(&state));
}

uint64_t shortHashOf(ByteView bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

bool isDigest(std::string_view text) {
    return text.size() == 32 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace lupatch
