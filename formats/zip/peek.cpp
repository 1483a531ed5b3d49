#include "zip/peek.h"

#include <zlib.h>

namespace lupatch::archive {

Bytes peekAtEntry(const ByteSource& file, const DirectoryEnd& end, const DirectoryEntry& entry, size_t count) {
    constexpr uint64_t kStoredMethod = 0;
    const uint64_t dataAt = readLocalEntry(file, end, entry).dataAt;
    const uint64_t storedSize = entry.description.storedSize.value;
    if (entry.method.value == kStoredMethod) return file.read(dataAt, std::min<uint64_t>(storedSize, count));
    if (entry.method.value != Z_DEFLATED) return {};

    // Deflating never makes data twice as long.
    Bytes deflated = file.read(dataAt, std::min<uint64_t>(storedSize, 2 * count));
    Bytes start(count);
    z_stream stream{};
    stream.next_in = deflated.data();
    stream.avail_in = static_cast<uInt>(deflated.size());
    stream.next_out = start.data();
    stream.avail_out = static_cast<uInt>(start.size());
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) return {};
    inflate(&stream, Z_SYNC_FLUSH);
    start.resize(stream.total_out);
    inflateEnd(&stream);
    return start;
}

}  // namespace lupatch::archive
